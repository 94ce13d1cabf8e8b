/* The host's floating-point values as bit patterns. */
#pragma once

#include <string.h>

#include "isa/util.h"

#define F32_SIGN 0x80000000U
#define F32_INFINITY 0x7F800000U
#define F32_SMALLEST_NORMAL 0x00800000U
#define F32_ONE 0x3F800000U
#define F32_NAN 0x7FFFFFFFU /* the one that the GPU computes */
#define F16_INFINITY 0x7C00U
#define HALF_NAN 0x7FFFU /* likewise, in f16 and bf16 */

ALWAYS_INLINE uint32_t f32_bits(float value)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

ALWAYS_INLINE float f32_from_bits(uint32_t bits)
{
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

ALWAYS_INLINE uint64_t f64_bits(double value)
{
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

ALWAYS_INLINE double f64_from_bits(uint64_t bits)
{
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}
