/* The common forms of single- and double-precision arithmetic. */
#include "sim/exec/handlers/lanewise.h"
#include "sim/exec/scalar/host_float.h"

/* A NaN loses to a number, and -0 is less than +0. */
ALWAYS_INLINE float minimum(float a, float b)
{
    float least = ((a < b) | (b != b)) ? a : b;
    return a == b ? f32_from_bits(f32_bits(a) | f32_bits(b)) : least;
}

ALWAYS_INLINE float maximum(float a, float b)
{
    float greatest = ((a > b) | (b != b)) ? a : b;
    return a == b ? f32_from_bits(f32_bits(a) & f32_bits(b)) : greatest;
}

ALWAYS_INLINE double minimum_f64(double a, double b)
{
    double least = ((a < b) | (b != b)) ? a : b;
    return a == b ? f64_from_bits(f64_bits(a) | f64_bits(b)) : least;
}

ALWAYS_INLINE double maximum_f64(double a, double b)
{
    double greatest = ((a > b) | (b != b)) ? a : b;
    return a == b ? f64_from_bits(f64_bits(a) & f64_bits(b)) : greatest;
}

/* An inexact sum that is rounded to odd lies strictly between two floats. */
ALWAYS_INLINE float fused_down(float a, float b, float c)
{
    double sum = -sum_to_odd(-(double)a * b, -(double)c); /* negated twice, so that x - x is -0 */
    float nearest = (float)sum;
    uint32_t bits = f32_bits(nearest), step = bits & F32_SIGN ? 1 : -1U;
    return f32_from_bits(bits + (nearest > sum ? step : 0));
}

/* Defines NAME_f32 and NAME_ftz from an expression of x, y and z. */
#define SINGLE(name, count, expression)                                                    \
    ALWAYS_INLINE float name##_single(float x, UNUSED float y, UNUSED float z)             \
    {                                                                                      \
        return canonical(expression);                                                      \
    }                                                                                      \
    LANEWISE(name##_f32, float, float, float, float, count, NEVER, name##_single(a, b, c)) \
    LANEWISE(name##_ftz, float, float, float, float, count, has_smallest_normal,           \
             flush(name##_single(flush(a), flush(b), flush(c))))

#define DOUBLE(name, count, expression) \
    LANEWISE(name##_f64, double, double, double, double, count, has_nan_f64, expression)

// clang-format off
SINGLE(add, 2, x + y)
SINGLE(sub, 2, x - y)
SINGLE(mul, 2, x * y)
SINGLE(div, 2, x / y)
SINGLE(fma, 3, fused(x, y, z))
SINGLE(fma_down, 3, fused_down(x, y, z))
SINGLE(rcp, 1, 1 / x)
SINGLE(sqrt, 1, __builtin_sqrtf(x))
SINGLE(abs, 1, __builtin_fabsf(x))
SINGLE(neg, 1, -x)
SINGLE(min, 2, minimum(x, y))
SINGLE(max, 2, maximum(x, y))
BINARY(copysign_f32, float, float, float, __builtin_copysignf(b, a))

DOUBLE(add, 2, a + b)
DOUBLE(sub, 2, a - b)
DOUBLE(mul, 2, a * b)
DOUBLE(div, 2, a / b)
DOUBLE(fma, 3, __builtin_fma(a, b, c))
DOUBLE(rcp, 1, 1 / a)
DOUBLE(sqrt, 1, __builtin_sqrt(a))
DOUBLE(abs, 1, __builtin_fabs(a))
DOUBLE(neg, 1, -a)
DOUBLE(min, 2, minimum_f64(a, b))
DOUBLE(max, 2, maximum_f64(a, b))
BINARY(copysign_f64, double, double, double, __builtin_copysign(b, a))

#define FLOAT_FORMS(name, opcode)                               \
    FORM(name##_f32, opcode, OF(F32)),                          \
    FORM(name##_ftz, opcode, OF(F32), .flags = FLAG_FTZ),       \
    FORM(name##_f64, opcode, OF(F64))

const struct vector_form IN_BUILD(float_forms)[] = {
    FLOAT_FORMS(add, ADD),
    FLOAT_FORMS(sub, SUB),
    FLOAT_FORMS(mul, MUL),
    FLOAT_FORMS(div, DIV),
    FLOAT_FORMS(fma, FMA),
    FLOAT_FORMS(fma, MAD),
    FLOAT_FORMS(rcp, RCP),
    FLOAT_FORMS(sqrt, SQRT),
    FLOAT_FORMS(abs, ABS),
    FLOAT_FORMS(neg, NEG),
    FLOAT_FORMS(min, MIN),
    FLOAT_FORMS(max, MAX),
    FORM(fma_down_f32, FMA, OF(F32), .rounding = ROUND_RM), /* in expf */
    FORM(fma_down_ftz, FMA, OF(F32), .flags = FLAG_FTZ, .rounding = ROUND_RM),
    FORM(copysign_f32, COPYSIGN, OF(F32)),
    FORM(copysign_f64, COPYSIGN, OF(F64)),
    {0},
};
// clang-format on
