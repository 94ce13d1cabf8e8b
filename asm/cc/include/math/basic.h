/* Signs, rounding, square roots and classification: the functions that are an instruction or two. */
#include <math/core.h>

namespace __simt {

__SIMT_REAL_ASM(1, rsqrt, "rsqrt.approx")
__SIMT_REAL_ASM(2, add_toward_zero, "add.rz")
__SIMT_ASM1(float, floor, "cvt.rmi.f32.f32", "f", float, "f")
__SIMT_ASM1(double, floor, "cvt.rmi.f64.f64", "d", double, "d")
__SIMT_ASM1(float, ceil, "cvt.rpi.f32.f32", "f", float, "f")
__SIMT_ASM1(double, ceil, "cvt.rpi.f64.f64", "d", double, "d")

template <class T> T nearbyint(T x) { return rint(x); }
template <class T> T round(T x) { return trunc(add_toward_zero(x, copysign(T(0.5), x))); }
template <class T> T fdim(T x, T y) { return x <= y ? T(0) : x - y; }
template <class T> long lrint(T x) { return (long)rint(x); }
template <class T> long lround(T x) { return (long)round(x); }
template <class T> long llrint(T x) { return lrint(x); }
template <class T> long llround(T x) { return lround(x); }

}

__SIMT_MATH1(fabs)
__SIMT_MATH1(sqrt)
__SIMT_MATH1(rsqrt)
__SIMT_MATH1(floor)
__SIMT_MATH1(ceil)
__SIMT_MATH1(trunc)
__SIMT_MATH1(rint)
__SIMT_MATH1(nearbyint)
__SIMT_MATH1(round)
__SIMT_MATH2(fmin)
__SIMT_MATH2(fmax)
__SIMT_MATH2(fdim)
__SIMT_MATH2(copysign)
__SIMT_MATH(T, fma, (T x, T y, T z), (x, y, z))

#define __SIMT_CLASSIFY(name, test) \
    __SIMT_TEST name(float x) { typedef float T; return test; } \
    __SIMT_TEST name(double x) { typedef double T; return test; } \
    __SIMT_CUDA_ONLY(template <class A> bool name(A x) { return name((double)x); } namespace std { using ::name; })

__SIMT_CLASSIFY(isnan, x != x)
__SIMT_CLASSIFY(isinf, __simt::fabs(x) == __SIMT_INFINITY)
__SIMT_CLASSIFY(isfinite, __simt::fabs(x) < __SIMT_INFINITY)
__SIMT_CLASSIFY(isnormal, __simt::fabs(x) >= __simt::format<T>::smallest_normal && __simt::fabs(x) < __SIMT_INFINITY)
__SIMT_CLASSIFY(signbit, __simt::to_bits(x) < 0)

#ifdef __OPENCL_VERSION__
__SIMT_EACH float nan(uint code) { return __simt::from_bits((int)(code | 0x7fc00000)); }
__SIMT_EACH double nan(ulong code) { return __simt::from_bits((long)(code | 0x7ff8000000000000)); }
#else
__SIMT_MATH(long, lrint, (T x), (x))
__SIMT_MATH(long, lround, (T x), (x))
__SIMT_MATH(long long, llrint, (T x), (x))
__SIMT_MATH(long long, llround, (T x), (x))
template <class A, class B, class C> double fma(A x, B y, C z) { return __simt::fma((double)x, (double)y, (double)z); }
float nanf(const char *) { return __builtin_nanf(""); }
double nan(const char *) { return __builtin_nan(""); }
template <class T> int fpclassify(T x)
{
    return isnan(x) ? FP_NAN : isinf(x) ? FP_INFINITE : x == 0 ? FP_ZERO : isnormal(x) ? FP_NORMAL : FP_SUBNORMAL;
}
namespace std { using ::fma; using ::fpclassify; using ::nan; using ::nanf; }
#endif
