/* Half precision and bfloat16 for the host: storage, and conversions that round to nearest even. */
#pragma once

#include <math.h>

#include "vector_types.h"

// clang-format off
namespace __simt {

template <int fraction_bits> struct short_float {
    enum { bias = (1 << (14 - fraction_bits)) - 1, infinity = 0x7FFF >> fraction_bits << fraction_bits };
    unsigned short bits;

    short_float() = default;
    short_float(double value) : bits(0x7FFF)
    {
        if (value != value)
            return;
        double size = fmin(fabs(value), 1e300);
        int exponent = size < ldexp(1, 1 - bias) ? 1 - bias : ilogb(size);
        double code = ldexp(exponent + bias - 1, fraction_bits) + rint(ldexp(size, fraction_bits - exponent));
        bits = (unsigned short)(fmin(code, infinity) + (copysign(1, value) < 0 ? 0x8000 : 0));
    }
    operator float() const
    {
        int code = bits & 0x7FFF, exponent = code >> fraction_bits ? code >> fraction_bits : 1;
        double size = ldexp(code - ((exponent - 1) << fraction_bits), exponent - bias - fraction_bits);
        return (float)copysign(code > infinity ? NAN : code == infinity ? INFINITY : size, bits >> 15 ? -1 : 1);
    }
};

}

#define SIMT_SHORT_FLOAT(H, H2, name, fraction_bits) \
    struct H : __simt::short_float<fraction_bits> { using short_float::short_float; }; \
    struct __align__(4) H2 { H x, y; }; \
    inline H __float2##name(float a) { return a; } \
    inline H __float2##name##_rn(float a) { return a; } \
    inline H __double2##name(double a) { return a; } \
    inline float __##name##2float(H a) { return a; } \
    inline H2 __floats2##name##2_rn(float a, float b) { return {a, b}; } \
    inline H2 __float2##name##2_rn(float a) { return {a, a}; } \
    inline H2 __halves2##name##2(H a, H b) { return {a, b}; } \
    inline H2 make_##name##2(H a, H b) { return {a, b}; } \
    inline float2 __##name##22float2(H2 a) { return {a.x, a.y}; } \
    inline float __low2float(H2 a) { return a.x; } \
    inline float __high2float(H2 a) { return a.y; }
// clang-format on

SIMT_SHORT_FLOAT(__half, __half2, half, 10)
SIMT_SHORT_FLOAT(__nv_bfloat16, __nv_bfloat162, bfloat16, 7)
#undef SIMT_SHORT_FLOAT
typedef __half half;
typedef __half2 half2;
typedef __nv_bfloat16 nv_bfloat16;
typedef __nv_bfloat162 nv_bfloat162;
