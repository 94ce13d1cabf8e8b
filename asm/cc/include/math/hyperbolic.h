/* The hyperbolic functions and their inverses. */
#include <math/exponential.h>

namespace __simt {

template <class T> T half_exp(T x) { return scaled_exp(pair<T>{x, 0}, -1, T(1)); }

template <class T> T sinh(T x)
{
    if (fabs(x) < 1)
        return fma(x * x * sinh_polynomial(x * x), x, x);
    T e = half_exp(fabs(x));
    return copysign(e - T(0.25) / e, x);
}

template <class T> T cosh(T x)
{
    T e = half_exp(fabs(x));
    return e + T(0.25) / e;
}

float tanh_of_large(float a) { return fma(fast_reciprocal(fast_exp2(a * 2.885390082f) + 1), -2.0f, 1.0f); }
double tanh_of_large(double a) { return 1 - 2 / (exp(2 * a) + 1); }

template <class T> T tanh(T x)
{
    T a = fabs(x);
    return copysign(a < T(0.625) ? fma(a * a * tanh_polynomial(a * a), a, a) : tanh_of_large(a), x);
}

/* Far out, both inverses are log(2x). */
template <class T> T asinh(T x)
{
    T a = fabs(x);
    bool is_far = a > T(0x1p30);
    T result = log1p(is_far ? a : fma(a, a / (1 + sqrt(fma(a, a, T(1)))), a));
    return copysign(is_far ? log(a) + __SIMT_LN2.hi : result, x);
}

template <class T> T acosh(T x)
{
    T t = x - 1;
    if (x > T(0x1p30))
        return log(x) + __SIMT_LN2.hi;
    return t < 0 ? __SIMT_NAN : log1p(t + sqrt(fma(t, t, 2 * t)));
}

template <class T> T atanh(T x)
{
    T a = fabs(x), ratio = 2 * a / (1 - a);
    return copysign(log1p(a < T(0.5) ? fma(ratio, a, 2 * a) : ratio) / 2, x);
}

}

__SIMT_MATH1(sinh)
__SIMT_MATH1(cosh)
__SIMT_MATH1(tanh)
__SIMT_MATH1(asinh)
__SIMT_MATH1(acosh)
__SIMT_MATH1(atanh)
