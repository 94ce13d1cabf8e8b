/* The circular functions and their inverses. */
#include <math/core.h>
#include <math/polynomials.h>

namespace __simt {

/* quadrant * pi/2 + rest, with |rest| about pi/4 at most. */
template <class T> struct angle {
    int quadrant;
    pair<T> rest;
};

__SIMT_ASM2(ulong, high_product, "mul.hi.u64", "l", ulong, "l")

ulong two_over_pi_from(int bit)
{
    return two_over_pi[bit / 64] << bit % 64 | two_over_pi[bit / 64 + 1] >> 1 >> (63 - bit % 64);
}

/* Payne and Hanek's reduction: only 192 bits of 2/pi affect the product modulo 4. */
__noinline__ angle<double> reduce_large_angle(double x)
{
    typedef double T;
    if (fabs(x) == __SIMT_INFINITY)
        return {0, {__SIMT_NAN, 0}};
    ulong bits = to_bits(fabs(x)), digits = (bits & 0xfffffffffffff) | 1ul << 52;
    int first = (int)(bits >> 52) - 1075 + 62;
    ulong middle = two_over_pi_from(first + 64), carried = high_product(digits, two_over_pi_from(first + 128));
    ulong low = digits * middle + carried;
    ulong high = digits * two_over_pi_from(first) + high_product(digits, middle) + (low < carried);
    int quadrant = (int)((high + (1ul << 61)) >> 62);
    high = high << 2 | low >> 62;
    low <<= 2;
    ulong flip = (long)high >> 63;
    high ^= flip;
    low ^= flip;
    pair<T> turns = ordered_sum((T)(high & ~0x7fful), fma((T)low, 0x1p-64, (T)(high & 0x7ff)));
    pair<T> rest = times(times(turns, __SIMT_PI), (flip != 0) == (x < 0) ? 0x1p-65 : -0x1p-65);
    return {x < 0 ? -quadrant : quadrant, ordered_sum(rest.hi, rest.lo)};
}

/* Cody and Waite's reduction, with pi/2 in three parts. */
template <class T> angle<T> reduce_angle(T x)
{
    constexpr bool is_float = sizeof(T) == 4;
    if (fabs(x) > T(is_float ? 0x1p16 : 0x1p30)) {
        angle<double> large = reduce_large_angle(x);
        return {large.quadrant, {(T)large.rest.hi, (T)(large.rest.hi - (T)large.rest.hi + large.rest.lo)}};
    }
    constexpr T first = T(1.5707963267948966), second = T(is_float ? -4.371138828673793e-8 : 6.123233995736766e-17);
    constexpr T third = T(is_float ? -1.7151244994428829e-15 : -1.4973849048591698e-33);
    T q = rint(x * T(0.6366197723675814));
    T exact = fma(q, -first, x), near = fma(q, -second, exact), rest = fma(q, -third, near);
    return {(int)q, {rest, (near - rest) + fma(q, -third, fma(q, -second, exact - near))}};
}

/* For an angle of pi * x. */
template <class T> angle<T> reduce_half_turns(T x)
{
    x -= 2 * rint(x / 2);
    T q = rint(2 * x);
    return {(int)q, times(__SIMT_PI, x - q / 2)};
}

/* With `exactly`, the low part of the angle counts. */
template <bool exactly, class T> pair<T> small_sine(pair<T> r)
{
    T z = r.hi * r.hi, tail = z * sin_polynomial(z);
    if constexpr (exactly)
        return ordered_sum(r.hi, fma(tail, r.hi, r.lo * fma(z, T(-0.5), T(1))));
    return {fma(tail, r.hi, r.hi), 0};
}

template <bool exactly, class T> pair<T> small_cosine(pair<T> r)
{
    pair<T> z = exact_product(r.hi, r.hi);
    if constexpr (exactly) {
        pair<T> sum = ordered_sum(T(1), z.hi / -2);
        return ordered_sum(sum.hi, sum.lo + fma(z.hi * z.hi, cos_polynomial(z.hi), fma(-r.hi, r.lo, z.lo / -2)));
    }
    return {fma(fma(cos_polynomial(z.hi), z.hi, T(-0.5)), z.hi, T(1)), 0};
}

template <bool exactly, class T> T sine_of(angle<T> a, int quarter_turns)
{
    int quadrant = a.quadrant + quarter_turns;
    T sine = small_sine<exactly>(a.rest).hi, cosine = small_cosine<exactly>(a.rest).hi;
    T result = quadrant & 1 ? cosine : sine;
    return quadrant & 2 ? 0 - result : result;
}

template <class T> T tangent_of(angle<T> a)
{
    constexpr bool exactly = sizeof(T) == 8;
    pair<T> sine = small_sine<exactly>(a.rest), cosine = small_cosine<exactly>(a.rest);
    pair<T> top = a.quadrant & 1 ? cosine : sine, bottom = a.quadrant & 1 ? sine : cosine;
    T result = exactly && bottom.hi != 0 ? over(top, bottom).hi : top.hi / bottom.hi;
    return a.quadrant & 1 ? -result : result;
}

template <class T> T sin(T x) { T result = sine_of<false>(reduce_angle(x), 0); return x == 0 ? x : result; }
template <class T> T cos(T x) { return sine_of<false>(reduce_angle(x), 1); }
template <class T> T tan(T x) { T result = tangent_of(reduce_angle(x)); return x == 0 ? x : result; }
template <class T> T cospi(T x) { return sine_of<true>(reduce_half_turns(x), 1); }

template <class T> T sinpi(T x)
{
    T result = sine_of<true>(reduce_half_turns(x), 0);
    return result == 0 ? copysign(result, x) : result;
}

template <class T> void sincos(T x, T *sine, T *cosine)
{
    angle<T> a = reduce_angle(x);
    T result = sine_of<false>(a, 0);
    *sine = x == 0 ? x : result;
    *cosine = sine_of<false>(a, 1);
}

template <class T> void sincospi(T x, T *sine, T *cosine)
{
    *sine = sinpi(x);
    *cosine = cospi(x);
}

/* quarter_turns * pi/2 + r + tail */
template <class T> T turned(T quarter_turns, T r, T tail)
{
    return fma(quarter_turns, __SIMT_PI.hi / 2, r + fma(quarter_turns, __SIMT_PI.lo / 2, tail));
}

template <class T> T atan_tail(T r) { return r * r * atan_polynomial(r * r) * r; }

template <class T> T atan(T x)
{
    T a = fabs(x), r = a > 1 ? -1 / a : a;
    return copysign(turned(a > 1 ? T(1) : T(0), r, atan_tail(r)), x);
}

template <class T> T atan2(T y, T x)
{
    T a = fabs(y), b = fabs(x), r = fmin(a, b) / fmax(a, b);
    bool is_steep = a > b, is_left = to_bits(x) < 0;
    r = a != b ? r : a == 0 ? T(0) : T(1);
    r = is_steep != is_left ? -r : r;
    T result = copysign(turned(is_steep ? T(1) : is_left ? T(2) : T(0), r, atan_tail(r)), y);
    return a + b >= 0 ? result : a + b;
}

/* Near 1, asin(a) = pi/2 - 2 asin(sqrt((1 - a) / 2)). */
template <class T> T asin(T x)
{
    T a = fabs(x);
    bool is_near_one = a > T(0.575);
    T z = is_near_one ? fma(a, T(-0.5), T(0.5)) : a * a, r = is_near_one ? -2 * sqrt(z) : a;
    pair<T> sum = ordered_sum(is_near_one ? __SIMT_PI.hi / 2 : T(0), r);
    return copysign(sum.hi + fma(z * asin_polynomial(z), r, sum.lo + (is_near_one ? __SIMT_PI.lo / 2 : T(0))), x);
}

template <class T> T acos(T x)
{
    bool is_near_one = fabs(x) > T(0.575);
    T z = is_near_one ? fma(fabs(x), T(-0.5), T(0.5)) : x * x, r = is_near_one ? copysign(2 * sqrt(z), x) : -x;
    return turned(!is_near_one ? T(1) : x < 0 ? T(2) : T(0), r, z * asin_polynomial(z) * r);
}

}

__SIMT_MATH1(sin)
__SIMT_MATH1(cos)
__SIMT_MATH1(tan)
__SIMT_MATH1(sinpi)
__SIMT_MATH1(cospi)
__SIMT_MATH1(asin)
__SIMT_MATH1(acos)
__SIMT_MATH1(atan)
__SIMT_MATH2(atan2)
#ifdef __OPENCL_VERSION__
__SIMT_EACH float sincos(float x, float *cosine) { float sine; __simt::sincos(x, &sine, cosine); return sine; }
__SIMT_EACH double sincos(double x, double *cosine) { double sine; __simt::sincos(x, &sine, cosine); return sine; }
#else
__SIMT_MATH(void, sincos, (T x, T *sine, T *cosine), (x, sine, cosine))
__SIMT_MATH(void, sincospi, (T x, T *sine, T *cosine), (x, sine, cosine))
#endif
