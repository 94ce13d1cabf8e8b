/* The .approx instructions in each precision. All of them go through the single-precision unit. */
#include "sim/exec/scalar/lane.h"
#include "sim/exec/scalar/sfu.h"

static float approximate_f32(const struct instruction *instruction, float a, float b)
{
    bool flushes = instruction->flags & FLAG_FTZ;
    switch (instruction->opcode) {
    case OP_DIV:
        return approximate_div(a, b, flushes, instruction->flags & FLAG_FULL);
    case OP_RCP:
        return approximate_rcp(a, flushes);
    case OP_SQRT:
        return approximate_sqrt(a, flushes);
    case OP_RSQRT:
        return approximate_rsqrt(a, flushes);
    case OP_SIN:
        return approximate_sin(a);
    case OP_COS:
        return approximate_cos(a);
    case OP_LG2:
        return approximate_lg2(a, flushes);
    case OP_EX2:
        return approximate_ex2(a, flushes);
    default:
        return sfu_tanh(a);
    }
}

/* rcp or rsqrt from the upper 32 bits of a double to the upper 32 bits of the result. */
static double approximate_upper_word(enum opcode opcode, double a)
{
    const uint64_t upper = UINT64_MAX << 32;
    double x = f64_from_bits(f64_bits(a) & upper);
    int exponent = (int)(f64_bits(x) >> 52 & 0x7FF) - 1023;
    if (exponent == -1023)
        return copysign(INFINITY, x);
    if (x != x || (opcode == OP_RSQRT && x < 0))
        return f64_from_bits((uint64_t)F32_NAN << 32);
    if (fabs(x) == INFINITY || (opcode == OP_RCP && fabs(x) > 0x1p1022))
        return copysign(0, x);
    double result = opcode == OP_RCP
                        ? ldexp(sfu_reciprocal((float)ldexp(x, -exponent)), -exponent)
                        : ldexp(sfu_inverse_root((float)ldexp(x, -(exponent & ~1))), -(exponent >> 1));
    return f64_from_bits(f64_bits(result) & upper);
}

/* Without .ftz, the estimate is refined by one step of the third order. */
static double refined_inverse_root(double x)
{
    const uint64_t quiet_nan = UINT64_C(0x7FF8) << 48;
    if (x == 0)
        return copysign(INFINITY, x);
    if (!(x > 0))
        return f64_from_bits((x < 0 ? f64_bits(-0.0) : f64_bits(x)) | quiet_nan);
    if (x == INFINITY)
        return 0;
    if (x < 0x1p-1022)
        return refined_inverse_root(x * 0x1p54) * 0x1p27;
    double estimate = approximate_upper_word(OP_RSQRT, x);
    double error = fma(x, -(estimate * estimate), 1);
    return fma(fma(error, 0.375, 0.5), estimate * error, estimate);
}

static uint64_t approximate_element(const struct instruction *instruction, enum ptx_type type,
                                    const uint64_t *source)
{
    if (type == TYPE_F32)
        return f32_bits(approximate_f32(instruction, f32_from_bits((uint32_t)source[0]),
                                        f32_from_bits((uint32_t)source[1])));
    if (type == TYPE_F64) {
        double x = f64_from_bits(source[0]);
        return f64_bits(instruction->flags & FLAG_FTZ ? approximate_upper_word(instruction->opcode, x)
                                                      : refined_inverse_root(x));
    }
    float result = approximate_f32(instruction, (float)float_to_double(type, source[0]), 0);
    struct real x = float_read(f32_bits(result), TYPE_F32, 0);
    bool overflows = type == TYPE_F16 && result >= 0x1p16F;
    return float_write(x, type, overflows ? ROUND_RN : ROUND_RZ, 0);
}

void lane_approximate(struct lane *lane)
{
    for_each_element(lane, approximate_element);
}
