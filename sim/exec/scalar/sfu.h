/* The special function unit, bit for bit as an H100 has it, and the .approx instructions that are built on
 * it. The unit looks up a quadratic by the argument's leading bits, evaluates it with a squarer that leaves
 * out its low partial products, and truncates. (The envytools project documents the same scheme for the G80.)
 *
 * It flushes subnormal numbers. Nothing here branches, so that the handlers' loops over it vectorise. */
#pragma once

#include <math.h>

#include "sim/exec/scalar/host_float.h"

struct sfu_segment {
    int32_t constant, linear, quadratic;
};

extern const struct sfu_segment sfu_reciprocal_segments[128], sfu_inverse_root_segments[128],
    sfu_root_segments[128], sfu_power_segments[64], sfu_logarithm_segments[64], sfu_sine_segments[64],
    sfu_tanh_segments[51];

/* x * x / 2^19 for a 17-bit x, without the partial products below 2^18. */
ALWAYS_INLINE int32_t sfu_square(int32_t x)
{
    int32_t high = x >> 9, low = x & 0x1FF, sum = high * high >> 1;
#pragma GCC unroll 7
    for (int bit = 1; bit < 8; bit++)
        sum += low >> (9 - bit) & -(high >> bit & 1);
    return sum;
}

/* The low `offset_bits` of `position` are the place in a segment. Double precision holds every term exactly.
 */
ALWAYS_INLINE double sfu_interpolate(const struct sfu_segment *segments, int32_t position, int offset_bits,
                                     double constant_unit)
{
    int32_t index = position >> offset_bits, x = position & ((1 << offset_bits) - 1);
    return segments[index].constant * constant_unit + (double)segments[index].linear * x +
           (double)segments[index].quadratic * sfu_square(x << (17 - offset_bits));
}

/* Rounds towards zero to 24 bits. */
ALWAYS_INLINE double sfu_chop(double value)
{
    return f64_from_bits(f64_bits(value) >> 29 << 29);
}

/* The result must be a normal number. */
ALWAYS_INLINE float sfu_scale(double value, int32_t exponent)
{
    return f32_from_bits(f32_bits((float)sfu_chop(value)) + ((uint32_t)exponent << 23));
}

ALWAYS_INLINE float sfu_reciprocal(float x)
{
    double sum = sfu_interpolate(sfu_reciprocal_segments, fraction_of(x), 16, 0x1p13) + 0x7E7;
    float result = choose(fabsf(x) > 0x1p126F, 0, sfu_scale(sum, -39 - exponent_of(x)));
    result = choose(fabsf(x) < 0x1p-126F, INFINITY, result);
    return choose(x != x, GPU_NAN, copysignf(result, x));
}

/* The fraction, below the exponent's parity. */
ALWAYS_INLINE int32_t sfu_root_position(float x)
{
    return (exponent_of(x) & 1) << 23 | fraction_of(x);
}

/* What the roots and the logarithm do outside the positive normal numbers. */
ALWAYS_INLINE float sfu_if_positive(float x, float result, float at_zero, float at_infinity)
{
    result = choose(x == INFINITY, at_infinity, choose(x > 0, result, GPU_NAN));
    return choose(fabsf(x) < 0x1p-126F, at_zero, result);
}

ALWAYS_INLINE float sfu_inverse_root(float x)
{
    int32_t position = sfu_root_position(x);
    double sum = sfu_interpolate(sfu_inverse_root_segments, position, 17, 0x1p14) + 0x3FFF;
    sum += position ? 0 : 0x8000; /* so that powers of four are exact */
    return sfu_if_positive(x, sfu_scale(sum, -40 - (exponent_of(x) >> 1)), copysignf(INFINITY, x), 0);
}

ALWAYS_INLINE float sfu_root(float x)
{
    double sum = sfu_interpolate(sfu_root_segments, sfu_root_position(x), 17, 0x1p15) + 0x7FFF;
    return sfu_if_positive(x, sfu_scale(sum, -40 + (exponent_of(x) >> 1)), copysignf(0, x), INFINITY);
}

/* The unit negates by inverting bits, here and in the two functions that follow. */
ALWAYS_INLINE float sfu_logarithm(float x)
{
    double sum = sfu_interpolate(sfu_logarithm_segments, fraction_of(x), 17, 0x1p12) + 0x345;
    double units = floor(sum / 4) + exponent_of(x) * 0x1p36 + (exponent_of(x) < 0 ? 1 : 0);
    return sfu_if_positive(x, choose(x == 1, 0, sfu_scale(units, -36)), -INFINITY, INFINITY);
}

ALWAYS_INLINE float sfu_power(float x)
{
    int32_t fixed = (int32_t)(choose(fabsf(x) < 128, x, 0) * 0x1p23F);
    fixed -= (fixed < 0) & ((fixed & 0x7FFFFF) != 0);
    double sum = sfu_interpolate(sfu_power_segments, fixed & 0x7FFFFF, 17, 0x1p13) + 0x17E2;
    float result = choose(x < -126, 0, sfu_scale(sum, (fixed >> 23) - 38));
    return choose(x != x, GPU_NAN, choose(x >= 128, INFINITY, result));
}

/* sin(|x| + quarters * pi / 2). The angle becomes turns through a product that is rounded towards zero. */
ALWAYS_INLINE float sfu_sine(float x, int32_t quarters)
{
    double turns = sfu_chop(choose(fabsf(x) < INFINITY, fabsf(x), 0) * 0x1.45F306p-3);
    int32_t fixed = (int32_t)((turns - floor(turns)) * 0x1p25) + (quarters << 23);
    int32_t position = (fixed ^ -(fixed >> 23 & 1)) & 0x7FFFFF;
    float result = (float)sfu_chop(sfu_interpolate(sfu_sine_segments, position, 17, 0x1p11)) * 0x1p-37F;
    return choose(fabsf(x) < INFINITY, choose(fixed >> 24 & 1, -result, result), GPU_NAN);
}

/* Each power of two from 2^-8 has its own number of segments. Below that, subnormals too, tanh(x) is x. */
ALWAYS_INLINE float sfu_tanh(float x)
{
    static const int32_t first_segment[] = {0, 1, 2, 3, 5, 7, 11, 15, 19, 27, 43};
    static const int32_t segment_bits[] = {0, 0, 0, 1, 1, 2, 2, 2, 3, 4, 3};
    int32_t exponent = MIN(MAX(exponent_of(x), -8), 2);
    int32_t position =
        (first_segment[exponent + 8] << 17) + (fraction_of(x) >> (6 - segment_bits[exponent + 8]));
    float result = sfu_scale(sfu_interpolate(sfu_tanh_segments, position, 17, 0x1p17), MIN(exponent, 0) - 42);
    result = choose(fabsf(x) >= 8, 1, choose(fabsf(x) < 0x1p-8F, x, result));
    return choose(x != x, GPU_NAN, copysignf(result, x));
}

/* The instructions. Without .ftz, ptxas scales subnormal arguments and results into the unit's range. */

ALWAYS_INLINE bool needs_scaling(float x, bool flushes)
{
    return !flushes & (fabsf(x) < 0x1p-126F);
}

ALWAYS_INLINE float approximate_rcp(float x, bool flushes)
{
    float scale =
        choose(!flushes & (fabsf(x) > 0x1p126F), 0.25F, choose(needs_scaling(x, flushes), 0x1p24F, 1));
    return canonical(sfu_reciprocal(x * scale) * scale);
}

ALWAYS_INLINE float approximate_sqrt(float x, bool flushes)
{
    bool scales = needs_scaling(x, flushes);
    return canonical(sfu_root(x * choose(scales, 0x1p24F, 1)) * choose(scales, 0x1p-12F, 1));
}

ALWAYS_INLINE float approximate_rsqrt(float x, bool flushes)
{
    float scale = choose(needs_scaling(x, flushes), 0x1p12F, 1);
    return canonical(sfu_inverse_root(x * (scale * scale)) * scale);
}

ALWAYS_INLINE float approximate_lg2(float x, bool flushes)
{
    bool scales = needs_scaling(x, flushes);
    return canonical(sfu_logarithm(x * choose(scales, 0x1p24F, 1)) - choose(scales, 24, 0));
}

ALWAYS_INLINE float approximate_ex2(float x, bool flushes)
{
    bool halves = !flushes & (x < -126);
    float result = sfu_power(x * choose(halves, 0.5F, 1));
    return canonical(result * choose(halves, result, 1));
}

ALWAYS_INLINE float approximate_sin(float x)
{
    return canonical(sfu_sine(x, 0) * copysignf(1, x));
}

ALWAYS_INLINE float approximate_cos(float x)
{
    return sfu_sine(x, 1);
}

/* div.full also scales a huge divisor, for which div.approx gives zero. */
ALWAYS_INLINE float approximate_div(float a, float b, bool flushes, bool is_full)
{
    float scale =
        choose(is_full & (fabsf(b) > 0x1p126F), 0.25F, choose(needs_scaling(b, flushes), 0x1p24F, 1));
    float reciprocal = sfu_reciprocal(b * scale);
    return canonical(flushes ? flushed_product(flush(a * scale), reciprocal) : a * scale * reciprocal);
}
