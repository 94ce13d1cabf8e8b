/* Exact functions of a number's exponent and fraction, and remainders. */
#include <math/core.h>

namespace __simt {

__SIMT_REAL_ASM(2, divide_toward_zero, "div.rz")

int limited(int n, int low, int high) { return n < low ? low : n > high ? high : n; }

/* The largest step comes last, so that a subnormal result is rounded once. */
template <class T> T ldexp(T x, int n)
{
    constexpr int most = format<T>::bias - 1;
    int last = limited(n, -most, most), middle = limited(n - last, -most, most);
    return x * power_of_two<T>(limited(n - last - middle, -most,
        most)) * power_of_two<T>(middle) * power_of_two<T>(last);
}

/* For a finite x other than 0. */
template <class T> int exponent_of(T x)
{
    T a = fabs(x);
    bool is_subnormal = a < format<T>::smallest_normal;
    return (int)(to_bits(is_subnormal ? a * T(0x1p60) : a) >> format<T>::fraction_bits) - format<T>::bias -
        (is_subnormal ? 60 : 0);
}

template <class T> bool has_exponent(T x) { return x != 0 && fabs(x) < __SIMT_INFINITY; }
template <class T> T scalbn(T x, int n) { return ldexp(x, n); }
template <class T> T scalbln(T x, long n) { return ldexp(x, (int)(n < -9999 ? -9999 : n > 9999 ? 9999 : n)); }
template <class T> int ilogb(T x)
{
    return has_exponent(x) ? exponent_of(x) : fabs(x) > 0 ? 2147483647 : -2147483647 - 1;
}
template <class T> T logb(T x) { return has_exponent(x) ? T(exponent_of(x)) : x == 0 ? -__SIMT_INFINITY : fabs(x); }

template <class T> T frexp(T x, int *exponent)
{
    int e = has_exponent(x) ? exponent_of(x) + 1 : 0;
    *exponent = e;
    return ldexp(x, -e);
}

template <class T> T modf(T x, T *whole)
{
    *whole = trunc(x);
    return copysign(fabs(x) == __SIMT_INFINITY ? T(0) : x - trunc(x), x);
}

template <class T> T nextafter(T x, T y)
{
    if (!(x < y || x > y))
        return x == y ? y : x + y;
    if (x == 0)
        return copysign(from_bits((typename format<T>::integer)1), y);
    return from_bits(to_bits(x) + ((x < y) == (x > 0) ? 1 : -1));
}

/* Long division, in steps whose quotients are small enough to be exact. */
template <class T> T fmod(T x, T y)
{
    constexpr int step_bits = format<T>::fraction_bits - 1;
    T a = fabs(x), b = fabs(y);
    if (!(a < __SIMT_INFINITY && b > 0))
        return __SIMT_NAN;
    while (a >= b) {
        T divisor = b;
        if (a > b * power_of_two<T>(step_bits))
            divisor = ldexp(b, exponent_of(a) - exponent_of(b) - step_bits);
        a = fma(-trunc(divide_toward_zero(a, divisor)), divisor, a);
    }
    return copysign(a, x);
}

/* Gives the low seven bits of the quotient, as OpenCL asks. */
template <class T> T remquo(T x, T y, int *quotient)
{
    T b = fabs(y), a = fmod(fabs(x), 128 * b), rest = fmod(a, b);
    int q = rest == rest ? (int)trunc(divide_toward_zero(a, b)) : 0;
    if (rest > b - rest || (rest == b - rest && q % 2)) {
        rest -= b;
        q++;
    }
    *quotient = (to_bits(x) ^ to_bits(y)) < 0 ? -(q & 127) : q & 127;
    return to_bits(x) < 0 ? -rest : rest;
}

template <class T> T remainder(T x, T y)
{
    int quotient;
    return remquo(x, y, &quotient);
}

}

__SIMT_MATH1(logb)
__SIMT_MATH2(nextafter)
__SIMT_MATH2(fmod)
__SIMT_MATH2(remainder)
__SIMT_MATH(T, ldexp, (T x, int n), (x, n))
__SIMT_MATH(T, scalbn, (T x, int n), (x, n))
__SIMT_MATH(T, scalbln, (T x, long n), (x, n))
__SIMT_MATH(int, ilogb, (T x), (x))
__SIMT_MATH(T, frexp, (T x, int *exponent), (x, exponent))
__SIMT_MATH(T, modf, (T x, T *whole), (x, whole))
__SIMT_MATH(T, remquo, (T x, T y, int *quotient), (x, y, quotient))
