/* The vector unit. */
#include "shader/wave.h"

#include <math.h>

static bool writes_carry(unsigned kind)
{
    return (kind >= ADD_CO && kind <= SUBB) || kind == MAD64 || kind == DIV_SCALE;
}

/* A byte or a half of a register. A zeroed one is the whole. */
struct part {
    unsigned shift, bits;
};

/* What VOP3 and SDWA do to operands. Bit n of a mask is about source n. */
struct modifiers {
    unsigned absolute, negate;
    bool clamp;
    struct part source[3], result;
};

static struct part selected_part(unsigned selector)
{
    if (selector < 4)
        return (struct part){8 * selector, 8};
    return selector < 6 ? (struct part){16 * (selector - 4), 16} : (struct part){0, 0};
}

static uint64_t low_bits(uint64_t value, unsigned bits)
{
    return value & ((UINT64_C(1) << bits) - 1);
}

static uint64_t source(struct wave *w, const unsigned src[3], const struct modifiers *m, unsigned n,
                       unsigned bits, unsigned lane)
{
    uint64_t value = operand(w, src[n], bits, lane), sign = UINT64_C(1) << (bits - 1);
    if (m->source[n].bits)
        value = low_bits(value >> m->source[n].shift, m->source[n].bits);
    if (m->absolute >> n & 1)
        value &= ~sign;
    return m->negate >> n & 1 ? value ^ sign : value;
}

/* The width of the first two sources, where the table gives that of the result. */
static unsigned source_bits(const struct opcode *op)
{
    if (kind_of(op) == MAD64 || kind_of(op) == TO_DOUBLE)
        return 32;
    return kind_of(op) == EXPONENT_64 ? 64 : op->bits;
}

/* mask_out is the scalar register that receives carries or comparison results. */
static void run_valu(struct wave *w, const struct opcode *op, unsigned dst, const unsigned src[3],
                     unsigned mask_out, const struct modifiers *m)
{
    unsigned kind = kind_of(op);
    uint64_t exec = lane_mask(w, EXEC), flags_out = 0;
    if (kind == FIRST_LANE) {
        set_scalar(w, dst, 32, operand(w, src[0], 32, first_lane(exec)));
        return;
    }
    bool swap = (op->operation & REVERSED) || kind == SELECT;
    bool masked = kind == SELECT || kind == ADDC || kind == SUBB;
    uint64_t flags_in = masked ? lane_mask(w, src[2]) : 0;
    unsigned bits = source_bits(op);
    unsigned from[3] = {src[0], src[1], op->operation & ACCUMULATES ? VGPR + dst : src[2]};
    if (src[0] == LITERAL || src[1] == LITERAL || src[2] == LITERAL)
        operand(w, LITERAL, 32, 0); /* counts towards the length even with no lane active */

    for (uint64_t left = lane_mask(w, EXEC); left; left &= left - 1) {
        unsigned lane = first_lane(left);
        bool flag = flags_in >> lane & 1;
        uint64_t r =
            compute(op, source(w, from, m, swap, bits, lane), source(w, from, m, !swap, bits, lane),
                    kind == LANES_BELOW ? lane : source(w, from, m, 2, op->bits, lane), &flag);
        if (m->clamp)
            r = from_float(fminf(fmaxf(to_float(r), 0), 1));
        if (m->result.bits)
            r = low_bits(r, m->result.bits) << m->result.shift;
        flags_out |= (uint64_t)flag << lane;
        if (op->operation & HALF && w->family != GFX9)
            r |= w->v[dst][lane] & 0xffff0000;
        for (unsigned i = 0; kind < FIRST_COMPARISON && i < op->bits / 32; i++)
            w->v[dst + i][lane] = (uint32_t)(r >> 32 * i);
    }
    if (op->operation & TO_EXEC)
        set_scalar(w, EXEC, w->lanes, flags_out);
    if (writes_carry(kind) ||
        (kind >= FIRST_COMPARISON && (!(op->operation & TO_EXEC) || w->family == GFX9)))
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
    const struct opcode *op = decode(w, VALU, code, 1);
    if (op->operation & HALF && w->family >= GFX11 && bit_field(word, 24, 24))
        unsupported(w, "upper half");
    struct modifiers m = {0};
    if (op->operation & (LITERAL_ADDEND | LITERAL_FACTOR)) {
        src[2] = src[1];
        src[op->operation & LITERAL_ADDEND ? 2 : 1] = LITERAL;
    }
    if (src[0] == SDWA && w->family <= GFX10) {
        uint32_t second = code_word(w, 1);
        const uint32_t other_than_selectors = 0xb8b8f800;
        if (code < 0x100 || second & other_than_selectors)
            unsupported(w, "modifier");
        w->words = 2;
        src[0] = VGPR + bit_field(second, 7, 0);
        m.source[0] = selected_part(bit_field(second, 18, 16));
        m.source[1] = selected_part(bit_field(second, 26, 24));
        m.result = selected_part(bit_field(second, 10, 8));
    }
    run_valu(w, op, bit_field(word, 24, 17), src, VCC, &m);
}

void run_vop3(struct wave *w, uint32_t word)
{
    const struct opcode *op = decode(w, VALU, bit_field(word, 25, 16), 2);
    uint32_t second = code_word(w, 1);
    unsigned src[3] = {bit_field(second, 8, 0), bit_field(second, 17, 9),
                       bit_field(second, 26, 18)};
    bool carry = writes_carry(kind_of(op));
    struct modifiers m = {.absolute = carry ? 0 : bit_field(word, 10, 8),
                          .negate = bit_field(second, 31, 29),
                          .clamp = bit_field(word, 15, 15)};
    if (bit_field(second, 28, 27) || (!carry && bit_field(word, 14, 11)) ||
        (m.clamp && op->operation != DIV_FIXUP) || (op->operation & HALF && m.absolute | m.negate))
        unsupported(w, "modifier");
    run_valu(w, op, bit_field(word, 7, 0), src,
             carry ? bit_field(word, 14, 8) : bit_field(word, 7, 0), &m);
}

static uint32_t dual_half(struct wave *w, unsigned code, uint32_t operands, unsigned dst,
                          unsigned lane)
{
    uint32_t a = (uint32_t)operand(w, bit_field(operands, 8, 0), 32, lane);
    uint32_t b = w->v[bit_field(operands, 16, 9)][lane];
    switch (code) {
    case 0:
        return fma_single(a, b, w->v[dst][lane]);
    case 3:
        return from_float(to_float(a) * to_float(b));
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
