/* What each operation on floating-point numbers computes. Results are rounded as the host rounds
 * them, where a GPU's reciprocals, roots and logarithms may differ in the last bit. */
#include "shader/wave.h"

#include <math.h>
#include <string.h>

float to_float(uint64_t bits)
{
    uint32_t word = (uint32_t)bits;
    float value;
    memcpy(&value, &word, sizeof value);
    return value;
}

uint32_t from_float(float value)
{
    uint32_t word;
    memcpy(&word, &value, sizeof word);
    return word;
}

uint32_t fma_single(uint64_t a, uint64_t b, uint64_t c)
{
    return from_float(fmaf(to_float(a), to_float(b), to_float(c)));
}

double from_half(uint64_t bits)
{
    int exponent = (int)(bits >> 10 & 31), fraction = (int)(bits & 1023);
    double size = exponent == 31 ? (fraction ? NAN : INFINITY)
                  : exponent     ? ldexp(1024 + fraction, exponent - 25)
                                 : ldexp(fraction, -24);
    return bits >> 15 & 1 ? -size : size;
}

uint32_t to_half(double value)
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

static double real(const struct opcode *op, uint64_t bits)
{
    return op->operation & HALF ? from_half(bits) : to_float(bits);
}

static uint32_t rounded(const struct opcode *op, double value)
{
    return op->operation & HALF ? to_half(value) : from_float((float)value);
}

/* Which bit of v_cmp_class's mask the number answers to: the NaNs, then from -inf to +inf. */
static unsigned class_of(uint64_t bits)
{
    float x = to_float(bits);
    if (isnan(x))
        return bits >> 22 & 1;
    unsigned size = isinf(x) ? 3 : isnormal(x) ? 2 : x != 0;
    return signbit(x) ? 5 - size : 6 + size;
}

bool compare_reals(const struct opcode *op, uint64_t a, uint64_t b)
{
    double x = real(op, a), y = real(op, b);
    switch (kind_of(op)) {
    case EQ:
        return x == y;
    case NE:
        return x != y;
    case LT:
        return x < y;
    case LE:
        return x <= y;
    case GT:
        return x > y;
    case GE:
        return x >= y;
    case NOT_GT:
        return !(x > y);
    case NOT_LT:
        return !(x < y);
    case ORDERED:
        return !isunordered(x, y);
    case CLASS:
        return b >> class_of(a) & 1;
    default:
        fatal("operation %#x is in the wrong group", op->operation);
    }
}

uint64_t compute_real(const struct opcode *op, uint64_t a, uint64_t b, uint64_t c, bool *flag)
{
    float x = to_float(a), y = to_float(b), z = to_float(c);
    double wide;
    int exponent = 0;
    switch (kind_of(op)) {
    case FADD:
        return rounded(op, real(op, a) + real(op, b));
    case FSUB:
        return from_float(x - y);
    case FMUL:
        return rounded(op, real(op, a) * real(op, b));
    case FMA:
        return (op->operation & HALF ? fma_half : fma_single)(a, b, c);
    case DOT2:
        return rounded(op, from_half(a) * from_half(b) + from_half(a >> 16) * from_half(b >> 16) +
                               to_float(c));
    case FMIN:
        return from_float(fminf(x, y));
    case FMAX:
        return from_float(fmaxf(x, y));
    case FMAX3:
        return from_float(fmaxf(fmaxf(x, y), z));
    case DIV_SCALE: /* never scales, since the last step of the sequence divides afresh */
        *flag = false;
        return a;
    case DIV_FIXUP:
        return from_float(z / y);
    case RECIPROCAL:
        return from_float(1 / to_float(a));
    case RSQ:
        return from_float(1 / sqrtf(x));
    case EXP2:
        return from_float(exp2f(x));
    case LOG2:
        return from_float(log2f(x));
    case LDEXP:
        return from_float(ldexpf(x, (int32_t)b));
    case ROUND:
        return from_float(rintf(x));
    case TRUNCATE:
        return from_float(truncf(x));
    case MANTISSA:
        return from_float(frexpf(x, &exponent));
    case EXPONENT_64:
        memcpy(&wide, &a, sizeof wide);
        frexp(wide, &exponent);
        return (uint32_t)exponent;
    case TO_DOUBLE:
        wide = x;
        memcpy(&a, &wide, sizeof a);
        return a;
    case TO_HALF:
        return to_half(to_float(a));
    case FROM_HALF:
        return from_float((float)from_half(a));
    case TO_U32:
        return (uint32_t)fmin(fmax(to_float(a), 0), UINT32_MAX);
    case FROM_U32:
        return from_float((float)a);
    case TO_I32:
        return isnan(x) ? 0 : (uint32_t)(int32_t)fmin(fmax(x, INT32_MIN), INT32_MAX);
    case FROM_I32:
        return from_float((float)(int32_t)a);
    default:
        fatal("operation %#x is in the wrong group", op->operation);
    }
}
