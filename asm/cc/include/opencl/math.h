/* The math functions that only OpenCL has, and its fast approximations. */
#include <math/basic.h>
#include <math/exponential.h>
#include <math/trigonometric.h>

#define __SIMT_EXTRA_MATH(T) \
    __SIMT_EACH T acospi(T x) { return acos(x) / (T)M_PI; } \
    __SIMT_EACH T asinpi(T x) { return asin(x) / (T)M_PI; } \
    __SIMT_EACH T atanpi(T x) { return atan(x) / (T)M_PI; } \
    __SIMT_EACH T atan2pi(T y, T x) { return atan2(y, x) / (T)M_PI; } \
    __SIMT_EACH T tanpi(T x) { return sinpi(x) / cospi(x); } \
    __SIMT_EACH T maxmag(T a, T b) { return fabs(a) > fabs(b) ? a : fabs(b) > fabs(a) ? b : fmax(a, b); } \
    __SIMT_EACH T minmag(T a, T b) { return fabs(a) < fabs(b) ? a : fabs(b) < fabs(a) ? b : fmin(a, b); } \
    __SIMT_EACH T pown(T x, int n) { return (T)pow((double)x, (double)n); } \
    __SIMT_EACH T powr(T x, T y) { return x < 0 ? (T)NAN : pow(fabs(x), y); } \
    __SIMT_EACH T rootn(T x, int n) \
    { \
        if (n == 0 || (x < 0 && n % 2 == 0)) \
            return (T)NAN; \
        T a = fabs(x), root = n > 0 ? a : 1 / a; \
        if (a > 0 && isfinite(a)) \
            root = __simt::exp(__simt::over(__simt::long_log<true>(a), __simt::pair<T>{(T)n, 0})); \
        return n % 2 ? copysign(root, x) : root; \
    } \
    __SIMT_EACH T fract(T x, T *whole) \
    { \
        *whole = floor(x); \
        T rest = isinf(x) ? (T)0 : x - floor(x); \
        return rest == 1 ? __simt::from_bits(__simt::to_bits(rest) - 1) : rest; \
    }

__SIMT_FOR_REALS(__SIMT_EXTRA_MATH)

__SIMT_EACH __SIMT_ASM1(float, native_sin, "sin.approx.f32", "f", float, "f")
__SIMT_EACH __SIMT_ASM1(float, native_cos, "cos.approx.f32", "f", float, "f")
__SIMT_EACH __SIMT_ASM1(float, native_exp2, "ex2.approx.f32", "f", float, "f")
__SIMT_EACH __SIMT_ASM1(float, native_log2, "lg2.approx.f32", "f", float, "f")
__SIMT_EACH __SIMT_ASM1(float, native_sqrt, "sqrt.approx.f32", "f", float, "f")
__SIMT_EACH __SIMT_ASM1(float, native_rsqrt, "rsqrt.approx.f32", "f", float, "f")
__SIMT_EACH __SIMT_ASM1(float, native_recip, "rcp.approx.f32", "f", float, "f")
__SIMT_EACH __SIMT_ASM2(float, native_divide, "div.approx.f32", "f", float, "f")
__SIMT_EACH float native_tan(float x) { return native_divide(native_sin(x), native_cos(x)); }
__SIMT_EACH float native_exp(float x) { return native_exp2(x * M_LOG2E_F); }
__SIMT_EACH float native_exp10(float x) { return native_exp2(x * 3.321928095f); }
__SIMT_EACH float native_log(float x) { return native_log2(x) * M_LN2_F; }
__SIMT_EACH float native_log10(float x) { return native_log2(x) * 0.3010299957f; }
__SIMT_EACH float native_powr(float x, float y) { return native_exp2(y * native_log2(x)); }

/* These promise 10 bits over their whole range, which the full functions give. */
#define __SIMT_HALF_PRECISION(name) __SIMT_EACH float half_##name(float x) { return name(x); }
__SIMT_HALF_PRECISION(sin)
__SIMT_HALF_PRECISION(cos)
__SIMT_HALF_PRECISION(tan)
__SIMT_HALF_PRECISION(exp)
__SIMT_HALF_PRECISION(exp2)
__SIMT_HALF_PRECISION(exp10)
__SIMT_HALF_PRECISION(log)
__SIMT_HALF_PRECISION(log2)
__SIMT_HALF_PRECISION(log10)
__SIMT_HALF_PRECISION(sqrt)
__SIMT_HALF_PRECISION(rsqrt)
__SIMT_EACH float half_recip(float x) { return native_recip(x); }
__SIMT_EACH float half_divide(float x, float y) { return x / y; }
__SIMT_EACH float half_powr(float x, float y) { return powr(x, y); }
