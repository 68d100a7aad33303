#include "proof/matrix.h"

#include "proof/gpu_work.h"

#include <stdlib.h>
#include <string.h>

enum { LARGEST_INPUT = 2, INPUT_CHOICES = 2 * LARGEST_INPUT + 1 };
/* What stands for a number that is no small integer, and so is certainly wrong. */
enum { NO_INTEGER = 0x7fffffff };

/* -2 to 2. */
static const uint32_t singles[INPUT_CHOICES] = {0xc0000000, 0xbf800000, 0, 0x3f800000, 0x40000000};
static const uint32_t halves[INPUT_CHOICES] = {0xc000, 0xbc00, 0, 0x3c00, 0x4000};

static int64_t exact_integer(uint32_t bits, unsigned exponent_bits, unsigned fraction_bits)
{
    uint32_t one = 1U << fraction_bits, sign = one << exponent_bits, size = bits & (sign - 1);
    uint32_t exponent = (size >> fraction_bits) - ((1U << (exponent_bits - 1)) - 1);
    if (!size)
        return 0;
    if (exponent > fraction_bits)
        return NO_INTEGER;
    uint32_t digits = one | (size & (one - 1)), whole = digits >> (fraction_bits - exponent);
    if (whole << (fraction_bits - exponent) != digits)
        return NO_INTEGER;
    return bits & sign ? -(int64_t)whole : whole;
}

uint16_t half_of(int input)
{
    return (uint16_t)halves[input + LARGEST_INPUT];
}

int64_t half_value(uint16_t bits)
{
    return exact_integer(bits, 5, 10);
}

/* Modulo 2^64, like all the sums here. */
static uint64_t element(const Product *product, uint32_t word, size_t lane)
{
    return (uint64_t)(product->halves ? half_value((uint16_t)(word >> 16 * lane))
                                      : exact_integer(word, 8, 23));
}

static size_t lanes(const Product *product)
{
    return product->halves ? 2 : 1;
}

static uint64_t weighted_sum(const Product *product, const uint32_t *matrix, size_t row,
                             size_t lane)
{
    uint64_t sum = 0;
    for (size_t column = 0; column < product->size; column++)
        sum +=
            element(product, matrix[row * product->size + column], lane) * product->weights[column];
    return sum;
}

static uint32_t random_word(const Product *product, uint64_t *random)
{
    uint64_t bits = random_next(random);
    uint32_t first = (uint32_t)bits % INPUT_CHOICES,
             second = (uint32_t)(bits >> 32) % INPUT_CHOICES;
    return product->halves ? halves[first] | halves[second] << 16 : singles[first];
}

bool product_make(Product *product, unsigned size)
{
    size_t count = (size_t)size * size;
    uint64_t random = random_seed();
    product_free(product);
    product->size = size;
    product->bytes = count * sizeof *product->a;
    product->a = calloc(3, product->bytes);
    product->weights = calloc(3 * (size_t)size, sizeof *product->weights);
    if (!product->a || !product->weights)
        return false;
    product->b = product->a + count;
    product->c = product->b + count;
    product->row_sums = product->weights + size;

    for (size_t i = 0; i < 2 * count; i++)
        product->a[i] = random_word(product, &random);
    for (size_t i = 0; i < size; i++)
        product->weights[i] = random_next(&random) | 1;
    for (size_t lane = 0; lane < lanes(product); lane++) {
        for (size_t k = 0; k < size; k++) {
            uint64_t of_b = weighted_sum(product, product->b, k, lane);
            for (size_t row = 0; row < size; row++)
                product->row_sums[lane * size + row] +=
                    element(product, product->a[k * size + row], lane) * of_b;
        }
    }
    return true;
}

bool product_is_right(const Product *product)
{
    for (size_t lane = 0; lane < lanes(product); lane++)
        for (size_t row = 0; row < product->size; row++)
            if (weighted_sum(product, product->c, row, lane) !=
                product->row_sums[lane * product->size + row])
                return false;
    return true;
}

void product_free(Product *product)
{
    free(product->a);
    free(product->weights);
    *product = (Product){.halves = product->halves};
}
