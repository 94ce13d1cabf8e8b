/* Turns the host's IEEE arithmetic, which rounds to nearest, into the GPU's. None of this branches. */
#pragma once

#include "sim/core/float_bits.h"

/* Every single-precision NaN that the GPU computes is the same one. */
#define GPU_NAN f32_from_bits(F32_NAN)

/* Unlike the ? operator, this gives the compiler no branch to move work into. */
ALWAYS_INLINE float choose(bool condition, float yes, float no)
{
    uint32_t mask = -(uint32_t)condition;
    return f32_from_bits((f32_bits(yes) & mask) | (f32_bits(no) & ~mask));
}

ALWAYS_INLINE float canonical(float value)
{
    return value != value ? GPU_NAN : value;
}

ALWAYS_INLINE int32_t exponent_of(float x)
{
    return (int32_t)(f32_bits(x) >> 23 & 0xFF) - 127;
}

ALWAYS_INLINE int32_t fraction_of(float x)
{
    return (int32_t)(f32_bits(x) & 0x7FFFFF);
}

ALWAYS_INLINE float flush(float value)
{
    uint32_t bits = f32_bits(value);
    return f32_from_bits(bits & F32_INFINITY ? bits : bits & F32_SIGN);
}

/* A product is flushed if it is below the normal range when rounded to all 24 bits. */
ALWAYS_INLINE float flushed_product(float a, float b)
{
    bool is_tiny = __builtin_fabsf((float)((double)a * b * 4)) < 0x1p-124F;
    return choose(is_tiny, __builtin_copysignf(0, a * b), a * b);
}

/* A NaN keeps its bits. */
ALWAYS_INLINE float from_f16(uint32_t bits)
{
    uint32_t magnitude = bits & 0x7FFF;
    uint32_t rebiased = (magnitude << 13) + (magnitude >= F16_INFINITY ? 224U << 23 : 112U << 23);
    float value = choose(magnitude < 0x400, (float)(int32_t)magnitude * 0x1p-24F, f32_from_bits(rebiased));
    return f32_from_bits(f32_bits(value) | (bits & 0x8000) << 16);
}

ALWAYS_INLINE float saturate(float value)
{
    float positive = value > 0 ? value : 0;
    return positive < 1 ? positive : 1;
}

/* x + y, with the last bit set if that is inexact, so that rounding it again to fewer bits is right. */
ALWAYS_INLINE double sum_to_odd(double x, double y)
{
    double sum = x + y, y_part = sum - x;
    double error = (x - (sum - y_part)) + (y - y_part);
    uint64_t bits = f64_bits(sum), is_inexact = __builtin_fabs(error) > 0;
    uint64_t was_rounded_up = (bits ^ f64_bits(error)) >> 63 & is_inexact;
    return f64_from_bits((bits - was_rounded_up) | is_inexact);
}

ALWAYS_INLINE float fused(float a, float b, float c)
{
#if defined(__FMA__) || defined(__ARM_FEATURE_FMA)
    return __builtin_fmaf(a, b, c);
#else
    return (float)sum_to_odd((double)a * b, c);
#endif
}
