/* What each operation on integers computes. */
#include "shader/wave.h"

static uint64_t with_carry(uint64_t result, bool *carry)
{
    *carry = result >> 32 & 1;
    return result;
}

static uint64_t signed_product(uint64_t a, uint64_t b)
{
    return (uint64_t)((int64_t)(int32_t)a * (int32_t)b);
}

static bool is_less(const struct opcode *op, uint64_t a, uint64_t b)
{
    /* Flipping the sign bits makes an unsigned comparison signed. */
    uint64_t sign = op->operation & SIGNED ? UINT64_C(1) << (op->bits - 1) : 0;
    return (a ^ sign) < (b ^ sign);
}

static uint64_t compute_arithmetic(const struct opcode *op, uint64_t a, uint64_t b, uint64_t c,
                                   bool *flag)
{
    switch (kind_of(op)) {
    case MOV:
        return a;
    case SELECT:
        return *flag ? a : b;
    case ADD:
        return a + b;
    case SUB:
        return a - b;
    case ADD_CO:
        return with_carry(a + b, flag);
    case SUB_CO:
        return with_carry(a - b, flag);
    case ADDC:
        return with_carry(a + b + *flag, flag);
    case SUBB:
        return with_carry(a - b - *flag, flag);
    case ADD3:
        return a + b + c;
    case ABS:
        *flag = a;
        return a >> 31 ? -a : a;
    case MUL:
        return a * b;
    case MUL_HI:
        return a * b >> 32;
    case MUL_HI_SIGNED:
        return signed_product(a, b) >> 32;
    case MUL_I24:
        return (uint64_t)(sign_extend((uint32_t)a, 24) * sign_extend((uint32_t)b, 24));
    case MUL_U24:
        return (a & 0xffffff) * (b & 0xffffff);
    case MAD64:
        if (op->operation & SIGNED_FACTORS)
            return signed_product(a, b) + c;
        *flag = a * b + c < c;
        return a * b + c;
    case MAD_I24:
        return (uint64_t)(sign_extend((uint32_t)a, 24) * sign_extend((uint32_t)b, 24)) + c;
    case MAD_U24:
        return (a & 0xffffff) * (b & 0xffffff) + c;
    case DOT4:
        for (unsigned i = 0; i < 32; i += 8)
            c += (uint64_t)((int8_t)(a >> i) * (int8_t)(b >> i));
        return c;
    case MIN:
        *flag = is_less(op, a, b);
        return *flag ? a : b;
    case MAX:
        return is_less(op, a, b) ? b : a;
    case MIN3:
        a = a < b ? a : b;
        return a < c ? a : c;
    default:
        fatal("operation %#x is in the wrong group", op->operation);
    }
}

/* Each byte of `choice` picks one of eight bytes, one of four signs, zero, or all ones. */
static uint32_t permute(uint64_t bytes, uint64_t choice)
{
    uint32_t result = 0;
    for (unsigned i = 0; i < 32; i += 8) {
        unsigned n = choice >> i & 0xff;
        uint32_t byte = n > 12 ? 0xff : 0;
        if (n < 8)
            byte = bytes >> 8 * n & 0xff;
        else if (n < 12)
            byte = bytes >> (16 * (n - 8) + 15) & 1 ? 0xff : 0;
        result |= byte << i;
    }
    return result;
}

static uint64_t compute_bits(const struct opcode *op, uint64_t a, uint64_t b, uint64_t c,
                             bool *flag)
{
    unsigned shift = op->bits - 1;
    switch (kind_of(op)) {
    case AND:
        return a & b;
    case OR:
        return a | b;
    case XOR:
        return a ^ b;
    case ANDN2:
        return a & ~b;
    case ORN2:
        return a | ~b;
    case SHL:
        return a << (b & shift);
    case SHR:
        return a >> (b & shift);
    case ASHR:
        return (uint64_t)sign_extend((uint32_t)a, 32) >> (b & shift);
    case BFE_PACKED:
        return a >> (b & 31) & ((UINT64_C(1) << (b >> 16 & 63)) - 1);
    case NOT:
        *flag = a != UINT32_MAX;
        return ~a;
    case COUNT_ONES:
        *flag = a;
        return (uint64_t)__builtin_popcountll(a);
    case FIRST_ONE:
        return a ? (uint64_t)__builtin_ctzll(a) : UINT32_MAX;
    case LEADING_ZEROS:
        return a ? (uint64_t)__builtin_clz((uint32_t)a) : UINT32_MAX;
    case LANES_BELOW: /* c is the lane */
        return (uint64_t)__builtin_popcountll(a & ((UINT64_C(1) << c) - 1)) + b;
    case SHL_ADD:
        return (a << (b & shift)) + c;
    case SHL_OR:
        return a << (b & shift) | c;
    case ADD_SHL:
        return (a + b) << (c & shift);
    case XOR_ADD:
        return (a ^ b) + c;
    case XOR3:
        return a ^ b ^ c;
    case AND_OR:
        return (a & b) | c;
    case BFE:
        return a >> (b & 31) & ((UINT64_C(1) << (c & 31)) - 1);
    case BFI:
        return (a & b) | (~a & c);
    case ALIGN_BIT:
        return (a << 32 | b) >> (c & 31);
    case PERMUTE:
        return permute(a << 32 | b, c);
    case PACK:
        return (a & 0xffff) | b << 16;
    default:
        fatal("operation %#x is in the wrong group", op->operation);
    }
}

static bool compare_integers(const struct opcode *op, uint64_t a, uint64_t b)
{
    switch (kind_of(op)) {
    case EQ:
        return a == b;
    case NE:
        return a != b;
    case LT:
        return is_less(op, a, b);
    case LE:
        return !is_less(op, b, a);
    case GT:
        return is_less(op, b, a);
    case GE:
        return !is_less(op, a, b);
    case BIT_CLEAR:
        return !(a >> (b & 31) & 1);
    case BIT_SET:
        return a >> (b & 31) & 1;
    default:
        fatal("operation %#x is in the wrong group", op->operation);
    }
}

uint64_t compute(const struct opcode *op, uint64_t a, uint64_t b, uint64_t c, bool *flag)
{
    enum operation kind = kind_of(op);
    if (kind >= FIRST_COMPARISON) {
        *flag = op->operation & FLOAT ? compare_reals(op, a, b) : compare_integers(op, a, b);
        return *flag;
    }
    if (kind >= FIRST_ON_REALS)
        return compute_real(op, a, b, c, flag);
    if (kind >= FIRST_ON_BITS)
        return compute_bits(op, a, b, c, flag);
    return compute_arithmetic(op, a, b, c, flag);
}
