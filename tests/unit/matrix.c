#include "unit.h"

#include "proof/matrix.h"

enum { SIZE = 16 };

static int input_value(const Product *product, uint32_t word, unsigned lane)
{
    float single;
    memcpy(&single, &word, sizeof single);
    uint32_t half = word >> 16 * lane & 0xffff;
    int size = (half & 0x7fff) == 0x4000 ? 2 : (half & 0x7fff) == 0x3c00;
    return !product->halves ? (int)single : half & 0x8000 ? -size : size;
}

static uint32_t encode(const Product *product, int value)
{
    float single = (float)value;
    uint32_t word;
    memcpy(&word, &single, sizeof word);
    if (!product->halves || !value)
        return word;
    return (word >> 16 & 0x8000) | (((word & 0x7fffffff) >> 13) - ((127 - 15) << 10));
}

static void multiply(Product *product)
{
    for (unsigned i = 0; i < SIZE * SIZE; i++) {
        for (unsigned lane = 0; lane <= product->halves; lane++) {
            int sum = 0;
            for (unsigned k = 0; k < SIZE; k++)
                sum += input_value(product, product->a[k * SIZE + i / SIZE], lane) *
                       input_value(product, product->b[k * SIZE + i % SIZE], lane);
            product->c[i] |= encode(product, sum) << 16 * lane;
        }
    }
}

/* Flipping the sign of a zero is the one change that leaves the value as it was. */
static void every_wrong_bit_is_noticed(bool halves)
{
    Product product = {.halves = halves};
    assert_true(product_make(&product, SIZE));
    multiply(&product);
    assert_true(product_is_right(&product));
    for (unsigned i = 0; i < SIZE * SIZE; i++) {
        for (unsigned bit = 0; bit < 32; bit++) {
            uint32_t number = halves ? product.c[i] >> (bit & 16) & 0xffff : product.c[i];
            bool is_sign_of_zero = !number && (halves ? bit % 16 == 15 : bit == 31);
            product.c[i] ^= 1U << bit;
            assert_int_equal(product_is_right(&product), is_sign_of_zero);
            product.c[i] ^= 1U << bit;
        }
    }
    product_free(&product);
}

static void in_fp32(void **state)
{
    every_wrong_bit_is_noticed(false);
}

static void in_fp16(void **state)
{
    every_wrong_bit_is_noticed(true);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(in_fp32), cmocka_unit_test(in_fp16)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
