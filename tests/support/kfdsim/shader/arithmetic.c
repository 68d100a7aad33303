/* What each operation computes. */
#include "shader/wave.h"

#include <math.h>
#include <string.h>

static float to_float(uint64_t bits)
{
    uint32_t word = (uint32_t)bits;
    float value;
    memcpy(&value, &word, sizeof value);
    return value;
}

uint32_t fma_single(uint64_t a, uint64_t b, uint64_t c)
{
    float value = fmaf(to_float(a), to_float(b), to_float(c));
    uint32_t word;
    memcpy(&word, &value, sizeof word);
    return word;
}

static double from_half(uint64_t bits)
{
    int exponent = (int)(bits >> 10 & 31), fraction = (int)(bits & 1023);
    double size = exponent == 31 ? (fraction ? NAN : INFINITY)
                  : exponent     ? ldexp(1024 + fraction, exponent - 25)
                                 : ldexp(fraction, -24);
    return bits >> 15 & 1 ? -size : size;
}

static uint32_t to_half(double value)
{
    uint32_t sign = signbit(value) ? 0x8000 : 0;
    double size = fabs(value);
    if (isnan(value))
        return 0x7e00;
    if (size >= 65520)
        return sign | 0x7c00;
    int exponent = size < 0x1p-14 ? -14 : ilogb(size);
    /* The leading one, and any carry from rounding, add to the exponent field. */
    return sign | (uint32_t)((exponent + 14) * 1024 + lrint(ldexp(size, 10 - exponent)));
}

uint32_t fma_half(uint64_t a, uint64_t b, uint64_t c)
{
    return to_half(fma(from_half(a), from_half(b), from_half(c)));
}

uint64_t compute(const struct opcode *op, uint64_t a, uint64_t b, uint64_t c, bool *flag)
{
    unsigned shift = op->bits - 1;
    uint64_t r;
    if (op->operation & SIGNED) { /* biasing makes an unsigned comparison signed */
        a ^= UINT64_C(1) << shift;
        b ^= UINT64_C(1) << shift;
    }
    switch (op->operation & OPERATION_MASK) {
    case MOV:
        return a;
    case SELECT:
        return *flag ? a : b;
    case ADD:
        return a + b;
    case SUB:
        return a - b;
    case ADD_CO:
        r = a + b;
        break;
    case SUB_CO:
        r = a - b;
        break;
    case ADDC:
        r = a + b + *flag;
        break;
    case SUBB:
        r = a - b - *flag;
        break;
    case MUL:
        return a * b;
    case MUL_HI:
        return a * b >> 32;
    case MAD64:
        r = a * b + c;
        *flag = r < c;
        return r;
    case MAD_I24:
        return (uint64_t)(sign_extend((uint32_t)a, 24) * sign_extend((uint32_t)b, 24)) + c;
    case MAD_U24:
        return (a & 0xffffff) * (b & 0xffffff) + c;
    case FMA:
        return fma_single(a, b, c);
    case MIN:
        *flag = a < b;
        return *flag ? a : b;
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
    case SHL_ADD:
        return (a << (b & shift)) + c;
    case SHL_OR:
        return a << (b & shift) | c;
    case ADD_SHL:
        return (a + b) << (c & shift);
    case ADD3:
        return a + b + c;
    case XOR_ADD:
        return (a ^ b) + c;
    case BFE:
        return a >> (b & 31) & ((UINT64_C(1) << (c & 31)) - 1);
    case EQ:
        return *flag = a == b;
    case NE:
        return *flag = a != b;
    case LT:
        return *flag = a < b;
    case LE:
        return *flag = a <= b;
    case GT:
        return *flag = a > b;
    case GE:
        return *flag = a >= b;
    default:
        fatal("operation %u has no arithmetic", op->operation);
    }
    *flag = r >> 32 & 1;
    return r;
}
