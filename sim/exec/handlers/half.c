/* The common forms of f16 and bf16, computed in single precision. */
#include "sim/exec/handlers/lanewise.h"
#include "sim/exec/scalar/host_float.h"

/* Drops the low `count` bits, rounding to nearest and ties to even. */
ALWAYS_INLINE uint32_t round_off(uint32_t bits, unsigned count)
{
    return (bits + (1U << (count - 1)) - 1 + (bits >> count & 1)) >> count;
}

ALWAYS_INLINE uint32_t to_f16(float value)
{
    float magnitude = __builtin_fabsf(value);
    uint32_t normal = MIN(round_off(f32_bits(magnitude) - (112U << 23), 13), F16_INFINITY);
    uint32_t subnormal = f32_bits(magnitude + 0.5F) - f32_bits(0.5F); /* the sum's last place is 2^-24 */
    uint32_t bits = (magnitude < 0x1p-14F ? subnormal : normal) | (f32_bits(value) >> 16 & 0x8000);
    return value != value ? HALF_NAN : bits;
}

ALWAYS_INLINE float from_bf16(uint32_t bits)
{
    return f32_from_bits(bits << 16);
}

ALWAYS_INLINE uint32_t to_bf16(float value)
{
    return value != value ? HALF_NAN : round_off(f32_bits(value), 16);
}

/* a * b + c rounded to odd, which can be rounded again to half precision. */
ALWAYS_INLINE float fused_to_odd(float a, float b, float c)
{
    double sum = sum_to_odd((double)a * b, c);
    float nearest = (float)sum;
    uint32_t was_rounded_up = __builtin_fabs(nearest) > __builtin_fabs(sum);
    uint32_t is_inexact = __builtin_fabs(nearest - sum) > 0;
    return f32_from_bits((f32_bits(nearest) - was_rounded_up) | is_inexact);
}

/* Defines NAME_FORMAT and NAME_FORMATx2 from an expression of x, y and z. */
#define HALF(name, format, count, expression)                                           \
    ALWAYS_INLINE uint32_t name##_one_##format(uint32_t a, uint32_t b, uint32_t c)      \
    {                                                                                   \
        UNUSED float x = from_##format(a), y = from_##format(b), z = from_##format(c);  \
        return to_##format(expression);                                                 \
    }                                                                                   \
    LANEWISE(name##_##format, uint32_t, uint32_t, uint32_t, uint32_t, count, NEVER,     \
             name##_one_##format(a, b, c))                                              \
    LANEWISE(name##_##format##x2, uint32_t, uint32_t, uint32_t, uint32_t, count, NEVER, \
             name##_one_##format(a, b, c) | name##_one_##format(a >> 16, b >> 16, c >> 16) << 16)

// clang-format off
HALF(add, f16, 2, x + y)
HALF(sub, f16, 2, x - y)
HALF(mul, f16, 2, x * y)
HALF(fma, f16, 3, fused_to_odd(x, y, z))
HALF(add, bf16, 2, x + y)
HALF(sub, bf16, 2, x - y)
HALF(mul, bf16, 2, fused_to_odd(x, y, -0.0F))
HALF(fma, bf16, 3, fused_to_odd(x, y, z))
UNARY(f16_to_f32, float, uint32_t, canonical(from_f16(a)))
UNARY(bf16_to_f32, float, uint32_t, from_bf16(a))
UNARY(f32_to_f16, uint32_t, float, to_f16(a))
UNARY(f32_to_bf16, uint32_t, float, to_bf16(a))
BINARY(f32_to_f16x2, uint32_t, float, float, to_f16(a) << 16 | to_f16(b))
BINARY(f32_to_bf16x2, uint32_t, float, float, to_bf16(a) << 16 | to_bf16(b))

#define HALF_FORMS(name, opcode)                                                      \
    FORM(name##_f16, opcode, OF(F16)), FORM(name##_f16x2, opcode, OF(F16X2)),         \
    FORM(name##_bf16, opcode, OF(BF16)), FORM(name##_bf16x2, opcode, OF(BF16X2))

const struct vector_form IN_BUILD(half_forms)[] = {
    HALF_FORMS(add, ADD),
    HALF_FORMS(sub, SUB),
    HALF_FORMS(mul, MUL),
    HALF_FORMS(fma, FMA),
    FORM(f16_to_f32, CVT, OF(F32), OF(F16)),
    FORM(bf16_to_f32, CVT, OF(F32), OF(BF16)),
    FORM(f32_to_f16, CVT, OF(F16), OF(F32)),
    FORM(f32_to_bf16, CVT, OF(BF16), OF(F32)),
    FORM(f32_to_f16x2, CVT, OF(F16X2), OF(F32)),
    FORM(f32_to_bf16x2, CVT, OF(BF16X2), OF(F32)),
    {0},
};
// clang-format on
