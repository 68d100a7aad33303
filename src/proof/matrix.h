/* The CPU's side of c = transpose(a) * b in kernels/bench.hip. The inputs are small random
 * integers, so that every sum is exact even in FP16 and no tolerance is needed. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    bool halves; /* each word holds FP16 numbers of two separate products, not one FP32 number */
    unsigned size;
    size_t bytes; /* of each matrix */
    uint32_t *a, *b, *c;
    uint64_t *weights, *row_sums;
} Product;

/* Set `halves` first. Replaces any earlier matrices, and is false without the memory. */
bool product_make(Product *product, unsigned size);
/* Checks every element of c in quadratic time, by Freivalds' method: each row's randomly weighted
 * sum must equal that of the true product. */
bool product_is_right(const Product *product);
void product_free(Product *product);

/* The FP16 form of a number from -2 to 2. */
uint16_t half_of(int input);
/* What an FP16 number is, if it is whole. Else a value that no product here gives. */
int64_t half_value(uint16_t bits);
