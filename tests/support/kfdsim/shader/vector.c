/* The vector unit. */
#include "shader/wave.h"

static bool writes_carry(unsigned kind)
{
    return (kind >= ADD_CO && kind <= SUBB) || kind == MAD64;
}

/* mask_out is the scalar register that receives carries or comparison results. */
static void run_valu(struct wave *w, const struct opcode *op, unsigned dst, const unsigned src[3],
                     unsigned mask_out)
{
    unsigned kind = op->operation & OPERATION_MASK;
    uint64_t exec = lane_mask(w, EXEC), flags_out = 0;
    if (kind == FIRST_LANE) {
        set_scalar(w, dst, 32, operand(w, src[0], 32, first_lane(exec)));
        return;
    }
    bool swap = (op->operation & REVERSED) || kind == SELECT;
    bool masked = kind == SELECT || kind == ADDC || kind == SUBB;
    uint64_t flags_in = masked ? lane_mask(w, src[2]) : 0;
    unsigned bits = kind == MAD64 ? 32 : op->bits;
    unsigned third = op->operation & ACCUMULATES ? VGPR + dst : src[2];
    if (src[0] == LITERAL || src[1] == LITERAL || src[2] == LITERAL)
        operand(w, LITERAL, 32, 0); /* counts towards the length even with no lane active */

    for (uint64_t left = lane_mask(w, EXEC); left; left &= left - 1) {
        unsigned lane = first_lane(left);
        bool flag = flags_in >> lane & 1;
        uint64_t r =
            compute(op, operand(w, src[swap], bits, lane), operand(w, src[!swap], bits, lane),
                    operand(w, third, op->bits, lane), &flag);
        flags_out |= (uint64_t)flag << lane;
        for (unsigned i = 0; kind < EQ && i < op->bits / 32; i++)
            w->v[dst + i][lane] = (uint32_t)(r >> 32 * i);
    }
    if (op->operation & TO_EXEC)
        set_scalar(w, EXEC, w->lanes, flags_out);
    if (writes_carry(kind) || (kind >= EQ && (!(op->operation & TO_EXEC) || w->family == GFX9)))
        set_scalar(w, mask_out, w->lanes, flags_out);
}

/* VOP1, VOP2 and VOPC: the one-word vector encodings. */
void run_vop(struct wave *w, uint32_t word)
{
    unsigned src[3] = {bit_field(word, 8, 0), VGPR + bit_field(word, 16, 9), VCC};
    unsigned code = 0x100 + bit_field(word, 30, 25);
    if (bit_field(word, 30, 25) == 0x3e)
        code = bit_field(word, 24, 17);
    else if (bit_field(word, 30, 25) == 0x3f)
        code = (w->family == GFX9 ? 0x140 : 0x180) + bit_field(word, 16, 9);
    run_valu(w, decode(w, VALU, code, 1), bit_field(word, 24, 17), src, VCC);
}

void run_vop3(struct wave *w, uint32_t word)
{
    const struct opcode *op = decode(w, VALU, bit_field(word, 25, 16), 2);
    uint32_t second = code_word(w, 1);
    unsigned src[3] = {bit_field(second, 8, 0), bit_field(second, 17, 9),
                       bit_field(second, 26, 18)};
    bool carry = writes_carry(op->operation & OPERATION_MASK);
    if (bit_field(second, 31, 27) || bit_field(word, 15, carry ? 15 : 8))
        unsupported(w, "modifier");
    run_valu(w, op, bit_field(word, 7, 0), src,
             carry ? bit_field(word, 14, 8) : bit_field(word, 7, 0));
}

/* One half of a packed operation. Bit n of `high` chooses the upper half of source n. */
static uint32_t packed_half(struct wave *w, const struct opcode *op, uint32_t sources,
                            unsigned high, unsigned lane)
{
    uint64_t value[3];
    for (unsigned n = 0; n < 3; n++)
        value[n] = operand(w, bit_field(sources, 9 * n + 8, 9 * n), op->bits, lane) >>
                   (high >> n & 1) * op->bits / 2;
    return (op->bits == 32 ? fma_half : fma_single)(value[0], value[1], value[2]);
}

/* VOP3P: two operations on the halves of 32-bit or 64-bit registers. */
void run_packed(struct wave *w, uint32_t word)
{
    const struct opcode *op = decode(w, VOP3P, bit_field(word, 22, 16), 2);
    uint32_t second = code_word(w, 1);
    unsigned dst = bit_field(word, 7, 0), low_from = bit_field(word, 13, 11);
    unsigned high_from = bit_field(word, 14, 14) << 2 | bit_field(second, 28, 27);
    if (bit_field(word, 10, 8) || bit_field(word, 15, 15) || bit_field(second, 31, 29))
        unsupported(w, "modifier");
    for (uint64_t left = lane_mask(w, EXEC); left; left &= left - 1) {
        unsigned lane = first_lane(left);
        uint32_t low, high;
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

static uint32_t dual_half(struct wave *w, unsigned code, uint32_t operands, unsigned dst,
                          unsigned lane)
{
    uint32_t a = (uint32_t)operand(w, bit_field(operands, 8, 0), 32, lane);
    uint32_t b = w->v[bit_field(operands, 16, 9)][lane];
    switch (code) {
    case 0:
        return fma_single(a, b, w->v[dst][lane]);
    case 8:
        return a;
    case 9:
        return lane_mask(w, VCC) >> lane & 1 ? b : a;
    case 16:
        return a + b;
    case 17:
        return b << (a & 31);
    case 18:
        return a & b;
    default:
        unsupported(w, "dual instruction");
    }
}

/* VOPD (gfx11 and later): two operations, both reading before either writes. */
void run_dual(struct wave *w, uint32_t word)
{
    uint32_t second = code_word(w, 1);
    uint64_t exec = lane_mask(w, EXEC);
    unsigned x_dst = bit_field(second, 31, 24),
             y_dst = bit_field(second, 23, 17) << 1 | (~x_dst & 1);
    w->words = w->literal_word = 2;
    for (unsigned lane = 0; lane < w->lanes; lane++) {
        uint32_t x = dual_half(w, bit_field(word, 25, 22), word, x_dst, lane);
        uint32_t y = dual_half(w, bit_field(word, 21, 17), second, y_dst, lane);
        if (exec >> lane & 1) {
            w->v[x_dst][lane] = x;
            w->v[y_dst][lane] = y;
        }
    }
}
