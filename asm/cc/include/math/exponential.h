/* Exponentials, logarithms and powers. */
#include <math/core.h>
#include <math/polynomials.h>

namespace __simt {

#define __SIMT_LOG2_E wide<T>(1.4426950408889634, 2.0355273740931033e-17)

/* exp(x) = 2^n (1 + r + tail) */
template <class T> struct exp_parts {
    int n;
    T r, tail;
};

template <class T> exp_parts<T> split_exp(pair<T> x)
{
    /* Beyond this everything overflows or vanishes, and 2^n is still the product of two normal numbers. */
    constexpr T limit = T(1.3) * format<T>::bias;
    if (fabs(x.hi) > limit)
        x = {copysign(limit, x.hi), 0};
    T n = rint(x.hi * T(1.4426950408889634));
    T high = fma(-n, __SIMT_LN2.hi, x.hi), low = fma(-n, __SIMT_LN2.lo, x.lo), r = high + low;
    return {(int)n, r, fma(r * r, exp_polynomial(r), (high - r) + low)};
}

template <class T> T scale(T x, int n) { return multiply(x * power_of_two<T>(n >> 1), power_of_two<T>(n - (n >> 1))); }

/* factor * 2^shift * exp(x), good to little more than its rounding when the factor is 1. */
template <class T> T scaled_exp(pair<T> x, int shift, T factor)
{
    exp_parts<T> e = split_exp(x);
    pair<T> sum = ordered_sum(T(1), e.r);
    return scale((sum.hi + (sum.lo + e.tail)) * factor, e.n + shift);
}

template <class T> T exp(pair<T> x) { return scaled_exp(x, 0, T(1)); }

/* 2^(x * unit) on the special function unit. Adding the constant rounds n, and leaves its biased value in the low
 * bits. */
float exp2_of_product(float x, pair<float> unit)
{
    constexpr float rounder = 0x1.8p23f + 127;
    float shifted = fmin(fmax(x * unit.hi, -126.0f), 127.0f) + rounder;
    return fast_exp2(fma(x, unit.lo, fma(x, unit.hi, rounder - shifted))) * from_bits(to_bits(shifted) << 23);
}

__SIMT_ASM1(float, exp2, "ex2.approx.f32", "f", float, "f")
float exp(float x) { typedef float T; return exp2_of_product(x, __SIMT_LOG2_E); }
float exp10(float x) { return exp2_of_product(x, wide<float>(3.321928094887362, 0)); }
double exp2(double x) { typedef double T; return exp(times(__SIMT_LN2, x)); }
double exp10(double x) { return exp(times(pair<double>{2.302585092994046, -2.1707562233822494e-16}, x)); }

double exp(double x)
{
    exp_parts<double> e = split_exp(pair<double>{x, 0});
    return scale(1 + (e.r + e.tail), e.n);
}

/* Half the result is formed first, since 2^n alone may overflow. */
template <class T> T expm1(T x)
{
    exp_parts<T> e = split_exp(pair<T>{x < -40 ? T(-40) : x, 0});
    if (e.n > format<T>::bias + 1)
        return __SIMT_INFINITY;
    T half = power_of_two<T>(e.n - 1);
    pair<T> whole = exact_sum(half, T(-0.5)), sum = exact_sum(whole.hi, half * e.r);
    return fabs(x) < T(0x1p-60) ? x : 2 * (sum.hi + fma(half, e.tail, sum.lo + whole.lo));
}

/* x = 2^exponent (1 + fraction), with 1 + fraction between the roots of 1/2 and 2. */
template <class T> struct log_parts {
    T exponent, fraction;
};

template <class T> log_parts<T> split_log(T x)
{
    bool is_subnormal = x < format<T>::smallest_normal;
    auto bits = to_bits(is_subnormal ? x * T(0x1p60) : x);
    auto exponent = (bits - to_bits(T(0.7071067811865476))) >> format<T>::fraction_bits;
    return {T((int)exponent) - (is_subnormal ? T(60) : T(0)),
        from_bits(bits - (exponent << format<T>::fraction_bits)) - 1};
}

/* Replaces the logarithm of an x that is not positive and finite. */
template <class T> T finish_log(T x, T result)
{
    result = x < __SIMT_INFINITY ? result : x;
    return x > 0 ? result : x == 0 ? -__SIMT_INFINITY : __SIMT_NAN;
}

/* log(1 + f) = 2 atanh(s/2) with s = 2f / (2 + f). Powers need even the cubic term in twice the precision. */
template <bool for_power, class T> pair<T> long_log(T x)
{
    log_parts<T> parts = split_log(x);
    T f = parts.fraction, inverse = fast_reciprocal(2 + f);
    T s = multiply(2 * f, inverse), s_low = inverse * fma(-s, f, 2 * (f - s));
    pair<T> square = exact_product(s, s), twelfth = wide<T>(1.0 / 12, 4.625929269271485e-18);
    T series = square.hi * log_polynomial(square.hi);
    pair<T> sum = {s, fma(s * square.hi, twelfth.hi + series, s_low)};
    if constexpr (for_power) {
        pair<T> cubic = times(times(square, s), ordered_sum(twelfth.hi, series + twelfth.lo));
        sum = ordered_sum(s, cubic.hi);
        sum.lo += cubic.lo + fma(T(0.25) * square.hi, s_low, s_low);
    }
    pair<T> whole = times(__SIMT_LN2, parts.exponent), total = ordered_sum(whole.hi, sum.hi);
    return ordered_sum(total.hi, total.lo + (whole.lo + sum.lo));
}

double log_in_base(double x, pair<double> unit)
{
    pair<double> result = times(long_log<false>(x), unit);
    return finish_log(x, result.hi + result.lo);
}

float log_in_base(float x, pair<float> unit, float log_of_two)
{
    log_parts<float> parts = split_log(x);
    float f = parts.fraction, tail = f * fma(f * log1p_polynomial(f), unit.hi, unit.lo);
    return finish_log(x, fma(parts.exponent, log_of_two, fma(f, unit.hi, tail)));
}

float log(float x)
{
    log_parts<float> parts = split_log(x);
    float f = parts.fraction;
    return finish_log(x, fma(parts.exponent, 0.6931471806f, fma(f * log1p_polynomial(f), f, f)));
}

float log2(float x) { typedef float T; return log_in_base(x, __SIMT_LOG2_E, 1.0f); }
float log10(float x) { return log_in_base(x, wide<float>(0.4342944819032518, 0), 0.3010299957f); }
double log(double x) { return finish_log(x, long_log<false>(x).hi); }
double log2(double x) { typedef double T; return log_in_base(x, __SIMT_LOG2_E); }
double log10(double x) { return log_in_base(x, pair<double>{0.4342944819032518, 1.098319650216765e-17}); }

template <class T> T log1p(T x)
{
    pair<T> sum = exact_sum(T(1), x), result = long_log<false>(sum.hi);
    return sum.hi == 1 ? x : finish_log(sum.hi, result.hi + (result.lo + sum.lo / sum.hi));
}

template <class T> T pow(T x, T y)
{
    if (y == 2)
        return x * x;
    T a = fabs(x), result = exp(times(long_log<true>(a), y));
    if (x > 0 && x < __SIMT_INFINITY && fabs(y) < __SIMT_INFINITY)
        return result;
    if (y == 0 || x == 1 || (a == 1 && fabs(y) == __SIMT_INFINITY))
        return 1;
    if (x != x || y != y)
        return x + y;
    if (a == 0 || a == __SIMT_INFINITY || fabs(y) == __SIMT_INFINITY)
        result = (a > 1) == (y > 0) ? __SIMT_INFINITY : T(0);
    else if (trunc(y) != y)
        return __SIMT_NAN;
    return fabs(y - 2 * trunc(y / 2)) == 1 ? copysign(result, x) : result;
}

}

__SIMT_MATH1(exp)
__SIMT_MATH1(exp2)
__SIMT_MATH1(exp10)
__SIMT_MATH1(expm1)
__SIMT_MATH1(log)
__SIMT_MATH1(log2)
__SIMT_MATH1(log10)
__SIMT_MATH1(log1p)
__SIMT_CUDA_ONLY(float pow(float x, int n) { return __simt::pow(x, (float)n); })
__SIMT_MATH2(pow)
