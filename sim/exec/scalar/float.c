/* Correctly rounded arithmetic in half, single and double precision. */
#include "sim/exec/scalar/lane.h"

static const struct real one = {.significand = 1};

struct real float_read(uint64_t bits, enum ptx_type type, uint32_t flags)
{
    struct float_format format = float_format_of(type);
    struct real x = real_unpack(bits, format);
    if (flags & FLAG_FTZ && x.kind == REAL_FINITE && !(x.significand >> format.fraction_bits))
        x.significand = 0;
    return x;
}

uint64_t float_write(struct real x, enum ptx_type type, enum rounding rounding, uint32_t flags)
{
    struct float_format format = float_format_of(type);
    uint64_t sign = float_sign(format);
    if (x.kind == REAL_NAN && flags & FLAG_SAT)
        return 0;
    if (x.kind == REAL_NAN)
        return type == TYPE_F64 ? real_round(x, format, rounding) : sign - 1;
    if (x.is_negative && flags & (FLAG_SAT | FLAG_RELU))
        return 0;
    if (flags & FLAG_FTZ && real_is_tiny(x, format, rounding))
        x.significand = 0;
    uint64_t bits = real_round(x, format, rounding);
    if (flags & FLAG_SATFINITE && real_unpack(bits, format).kind != REAL_FINITE)
        bits--;
    return flags & FLAG_SAT ? MIN(bits, real_round(one, format, rounding)) : bits;
}

/* The sign of a NaN never changes. */
static struct real with_sign(struct real x, bool is_negative)
{
    if (x.kind != REAL_NAN)
        x.is_negative = is_negative;
    return x;
}

/* Of two numbers in one format, with -0 below +0. */
static bool is_below(struct real x, struct real y)
{
    if (x.is_negative != y.is_negative)
        return x.is_negative;
    if (x.kind != y.kind)
        return (x.kind < y.kind) != x.is_negative;
    if (x.exponent != y.exponent)
        return (x.exponent < y.exponent) != x.is_negative;
    return (x.significand < y.significand) != x.is_negative;
}

static struct real extremum(const struct instruction *instruction, struct real a, struct real b)
{
    bool combines_signs = instruction->flags & FLAG_XORSIGN_ABS, sign = a.is_negative != b.is_negative;
    if (combines_signs)
        a.is_negative = b.is_negative = false;
    bool takes_b;
    if (a.kind == REAL_NAN || b.kind == REAL_NAN)
        takes_b = instruction->flags & FLAG_NAN ? b.kind == REAL_NAN : a.kind == REAL_NAN;
    else
        takes_b = is_below(b, a) == (instruction->opcode == OP_MIN);
    struct real result = takes_b ? b : a;
    return combines_signs ? with_sign(result, sign) : result;
}

/* The order of the operands decides which of several NaNs the result carries. */
static struct real exact_result(const struct instruction *instruction, struct real a, struct real b,
                                struct real c)
{
    switch (instruction->opcode) {
    case OP_ADD:
        return real_add(b, a, instruction->rounding);
    case OP_SUB:
        return real_add(with_sign(b, !b.is_negative), a, instruction->rounding);
    case OP_MUL:
        return real_multiply(b, a);
    case OP_FMA:
    case OP_MAD:
        if (c.kind == REAL_NAN && b.kind != REAL_NAN)
            return c;
        return real_add(real_multiply(b, a), c, instruction->rounding);
    case OP_DIV:
        return real_divide(a, b);
    case OP_RCP:
        return real_divide(one, a);
    case OP_SQRT:
        return real_square_root(a);
    case OP_ABS:
        return with_sign(a, false);
    case OP_NEG:
        return with_sign(a, !a.is_negative);
    default:
        return extremum(instruction, a, b);
    }
}

static uint64_t float_element(const struct instruction *instruction, enum ptx_type type,
                              const uint64_t *source)
{
    if (instruction->opcode == OP_COPYSIGN) {
        uint64_t sign = float_sign(float_format_of(type));
        return (source[0] & sign) | (source[1] & ~sign);
    }
    uint32_t flags = instruction->flags;
    struct real result = exact_result(instruction, float_read(source[0], type, flags),
                                      float_read(source[1], type, flags), float_read(source[2], type, flags));
    return float_write(result, type, instruction->rounding, flags);
}

void lane_float(struct lane *lane)
{
    for_each_element(lane, float_element);
}
