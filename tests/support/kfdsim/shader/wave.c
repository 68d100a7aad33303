/* Decoding, and a wave's registers. */
#include "shader/wave.h"

#include <inttypes.h>

static const struct opcode opcodes[] = {
#include "shader/opcodes.inc"
};

enum operation kind_of(const struct opcode *op)
{
    return op->operation & OPERATION_MASK;
}

uint32_t bit_field(uint32_t word, unsigned high, unsigned low)
{
    return word >> low & ((2u << (high - low)) - 1);
}

int64_t sign_extend(uint32_t value, unsigned bits)
{
    uint32_t sign = 1u << (bits - 1);
    return (int64_t)(value & (sign - 1)) - (int64_t)(value & sign);
}

uint32_t code_word(const struct wave *w, unsigned index)
{
    return *(uint32_t *)gpu_access(w->gpu, w->pc + sizeof(uint32_t) * index, 4);
}

_Noreturn void unsupported(const struct wave *w, const char *what)
{
    unsigned v = w->gpu->version;
    fatal("unsupported %s on gfx%u%x%x at 0x%" PRIx64 ": %08X %08X", what, v / 10000, v / 100 % 100,
          v % 100, w->pc, code_word(w, 0), code_word(w, 1));
}

const struct opcode *decode(struct wave *w, enum format format, unsigned code, unsigned words)
{
    w->words = w->literal_word = words;
    for (const struct opcode *op = opcodes; op < opcodes + COUNT(opcodes); op++)
        if (op->format == format && op->code[w->family] == (int)code)
            return op;
    unsupported(w, "instruction");
}

bool is_null_register(const struct wave *w, unsigned reg)
{
    return w->family != GFX9 && reg == (w->family == GFX10 ? 125 : 124);
}

uint64_t operand(struct wave *w, unsigned reg, unsigned bits, unsigned lane)
{
    uint64_t mask = bits == 64 ? UINT64_MAX : UINT32_MAX;
    if (reg >= VGPR)
        return ((uint64_t)w->v[reg - VGPR + 1][lane] << 32 | w->v[reg - VGPR][lane]) & mask;
    if (is_null_register(w, reg))
        return 0;
    if (reg < 128)
        return ((uint64_t)w->s[reg + 1] << 32 | w->s[reg]) & mask;
    if (reg <= 192)
        return reg - 128;
    if (reg <= 208)
        return (UINT64_C(192) - reg) & mask;
    if (reg >= 240 && reg <= 247 && bits == 32)
        return from_float((reg & 1 ? -0.5f : 0.5f) * (float)(1 << (reg - 240) / 2));
    if (reg == 248 && bits == 32)
        return 0x3e22f983; /* 1 / (2 pi) */
    if (reg == PRIVATE_BASE && bits == 64)
        return (uint64_t)PRIVATE_APERTURE << 32;
    if (reg == SCC)
        return w->scc;
    if (reg != LITERAL)
        unsupported(w, "operand");
    w->words = w->literal_word + 1;
    return code_word(w, w->literal_word);
}

void set_scalar(struct wave *w, unsigned reg, unsigned bits, uint64_t value)
{
    if (reg >= 128)
        unsupported(w, "destination");
    if (is_null_register(w, reg))
        return;
    w->s[reg] = (uint32_t)value;
    if (bits == 64)
        w->s[reg + 1] = (uint32_t)(value >> 32);
}

uint64_t lane_mask(struct wave *w, unsigned reg)
{
    return operand(w, reg, w->lanes, 0);
}

unsigned first_lane(uint64_t mask)
{
    return mask ? (unsigned)__builtin_ctzll(mask) : 0;
}
