/* VOP3P: two operations on the halves of 32-bit or 64-bit registers. */
#include "shader/wave.h"

/* One half of a packed operation. Bit n of `high` chooses the upper half of source n. */
static uint32_t packed_half(struct wave *w, const struct opcode *op, uint32_t sources,
                            unsigned high, unsigned lane)
{
    uint64_t value[3];
    for (unsigned n = 0; n < 3; n++)
        value[n] = operand(w, bit_field(sources, 9 * n + 8, 9 * n), op->bits, lane) >>
                   (high >> n & 1) * op->bits / 2;
    if (op->operation != FMA)
        return (uint32_t)compute(op, value[0], value[1], 0, &(bool){false});
    return (op->bits == 32 ? fma_half : fma_single)(value[0], value[1], value[2]);
}

/* Bit n of `half` makes source n one of half precision, and bit n of `high` chooses which half. */
static uint32_t mixed_fma(struct wave *w, uint32_t sources, unsigned half, unsigned high,
                          unsigned lane)
{
    uint64_t value[3];
    for (unsigned n = 0; n < 3; n++) {
        value[n] = operand(w, bit_field(sources, 9 * n + 8, 9 * n), 32, lane);
        if (half >> n & 1)
            value[n] = from_float((float)from_half(value[n] >> 16 * (high >> n & 1)));
    }
    return fma_single(value[0], value[1], value[2]);
}

static void write_mixed(const struct opcode *op, uint32_t *reg, uint32_t single)
{
    if (op->operation & LOW_HALF)
        *reg = (*reg & 0xffff0000) | to_half(to_float(single));
    else if (op->operation & HIGH_HALF)
        *reg = (*reg & 0xffff) | to_half(to_float(single)) << 16;
    else
        *reg = single;
}

void run_packed(struct wave *w, uint32_t word)
{
    const struct opcode *op = decode(w, VOP3P, bit_field(word, 22, 16), 2);
    if (op->operation >= FROM_ACCUMULATOR && op->operation <= WMMA) {
        run_matrix(w, op, word);
        return;
    }
    uint32_t second = code_word(w, 1);
    unsigned dst = bit_field(word, 7, 0), low_from = bit_field(word, 13, 11);
    unsigned high_from = bit_field(word, 14, 14) << 2 | bit_field(second, 28, 27);
    if (bit_field(word, 10, 8) || bit_field(word, 15, 15) || bit_field(second, 31, 29))
        unsupported(w, "modifier");
    for (uint64_t left = lane_mask(w, EXEC); left; left &= left - 1) {
        unsigned lane = first_lane(left);
        uint32_t low, high;
        if (kind_of(op) == FMA_MIX) {
            write_mixed(op, &w->v[dst][lane], mixed_fma(w, second, high_from, low_from, lane));
            continue;
        }
        if (op->operation == DOT2) {
            w->v[dst][lane] =
                (uint32_t)compute(op, operand(w, bit_field(second, 8, 0), 32, lane),
                                  operand(w, bit_field(second, 17, 9), 32, lane),
                                  operand(w, bit_field(second, 26, 18), 32, lane), &(bool){false});
            continue;
        }
        if (op->operation == MOV) {
            low = (uint32_t)(operand(w, bit_field(second, 8, 0), 64, lane) >> 32 * (low_from & 1));
            high =
                (uint32_t)(operand(w, bit_field(second, 17, 9), 64, lane) >> 16 * (low_from & 2));
        } else {
            low = packed_half(w, op, second, low_from, lane);
            high = packed_half(w, op, second, high_from, lane);
        }
        w->v[dst][lane] = op->bits == 32 ? high << 16 | low : low;
        if (op->bits == 64)
            w->v[dst + 1][lane] = high;
    }
}
