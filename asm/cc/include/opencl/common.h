/* The common functions. */
#include <math/core.h>

#define __SIMT_INTEGER_ORDER(T) \
    __SIMT_EACH T min(T a, T b) { return a < b ? a : b; } \
    __SIMT_EACH T max(T a, T b) { return a > b ? a : b; } \
    __SIMT_EACH T clamp(T x, T low, T high) { return min(max(x, low), high); }

#define __SIMT_COMMON(T) \
    __SIMT_EACH T min(T a, T b) { return __simt::fmin(a, b); } \
    __SIMT_EACH T max(T a, T b) { return __simt::fmax(a, b); } \
    __SIMT_EACH T clamp(T x, T low, T high) { return min(max(x, low), high); } \
    __SIMT_EACH T mad(T a, T b, T c) { return __simt::fma(a, b, c); } \
    __SIMT_EACH T mix(T a, T b, T share) { return __simt::fma(b - a, share, a); } \
    __SIMT_EACH T step(T edge, T x) { return x < edge ? (T)0 : (T)1; } \
    __SIMT_EACH T sign(T x) { return x > 0 ? (T)1 : x < 0 ? (T)-1 : x == 0 ? x : (T)0; } \
    __SIMT_EACH T degrees(T angle) { return angle * (T)57.29577951308232; } \
    __SIMT_EACH T radians(T angle) { return angle * (T)0.017453292519943295; } \
    __SIMT_EACH T smoothstep(T from, T to, T x) \
    { \
        T t = clamp((x - from) / (to - from), (T)0, (T)1); \
        return t * t * (3 - 2 * t); \
    }

__SIMT_FOR_INTEGERS(__SIMT_INTEGER_ORDER)
__SIMT_FOR_REALS(__SIMT_COMMON)
