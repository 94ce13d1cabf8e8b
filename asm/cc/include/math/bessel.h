/* Bessel functions. Below 25 the power series are summed in twice the precision, which outlasts their cancellation;
 * above it come Hankel's expansions. Higher orders come from the recurrence. */
#include <math/exponential.h>
#include <math/trigonometric.h>

namespace __simt {

constexpr double bessel_series_end = 25;

/* J or (with `sign` 1) I of order n, and the sum in which each term is weighted by H(k) + H(k + n), for Y. */
struct bessel_sums {
    pair<double> plain, weighted;
};

__noinline__ bessel_sums bessel_series(int n, double x, double sign)
{
    pair<double> one = {1, 0}, term = one, harmonic = {0, 0}, step = exact_product(x / 2, sign * x / 2);
    for (int k = 1; k <= n; k++) {
        term = over(times(term, x / 2), pair<double>{(double)k, 0});
        harmonic = plus(harmonic, over(one, pair<double>{(double)k, 0}));
    }
    bessel_sums sums = {term, times(term, harmonic)};
    for (double k = 1; fabs(term.hi) > 0x1p-110 * fabs(sums.plain.hi); k++) {
        term = over(times(term, step), pair<double>{k * (k + n), 0});
        harmonic = plus(harmonic, over(pair<double>{2 * k + n, 0}, pair<double>{k * (k + n), 0}));
        sums = {plus(sums.plain, term), plus(sums.weighted, times(term, harmonic))};
    }
    return sums;
}

/* The even and the odd terms of Hankel's expansion; with `sign` -1 each set alternates. */
pair<double> hankel_terms(int n, double x, double sign)
{
    double term = 1, even = 0, odd = 0;
#pragma unroll 1
    for (int k = 1; k < 24; k += 2) {
        odd += term *= (4 * n * n - (2 * k - 1) * (2 * k - 1)) / (8 * k * x);
        even += term *= sign * (4 * n * n - (2 * k + 1) * (2 * k + 1)) / (8 * (k + 1) * x);
    }
    return {even, odd};
}

/* J or Y of order 0 or 1, for x >= 0. */
__noinline__ double bessel(int n, double x, bool is_y)
{
    typedef double T;
    if (x < bessel_series_end) {
        bessel_sums sums = bessel_series(n, x, -1);
        if (!is_y)
            return sums.plain.hi;
        if (x < 0x1p-1000)
            return n ? -2 / __SIMT_PI.hi / x : 2 / __SIMT_PI.hi * (log(x) - 0.11593151565841245);
        pair<T> logarithm = plus(long_log<true>(x), pair<T>{-0.11593151565841245, -3.7780767526472776e-19});
        pair<T> sum = plus(times(times(logarithm, sums.plain), 2.0), times(sums.weighted, -1.0));
        return over(plus(sum, over(pair<T>{-2.0 * n, 0}, pair<T>{x, 0})), __SIMT_PI).hi;
    }
    if (x == __SIMT_INFINITY)
        return 0;
    pair<T> terms = hankel_terms(n, x, -1);
    angle<T> phase = reduce_angle(x);
    double sine = sine_of<false>(phase, -n - is_y), cosine = sine_of<false>(phase, 1 - n - is_y);
    return ((1 + terms.hi) * (cosine + sine) - terms.lo * (sine - cosine)) * 0.5641895835477563 / sqrt(x);
}

double modified_bessel(int n, double x)
{
    if (x < bessel_series_end)
        return bessel_series(n, x, 1).plain.hi;
    pair<double> terms = hankel_terms(n, x, 1);
    return scaled_exp(pair<double>{x, 0}, 0, (1 + (terms.hi - terms.lo)) * 0.3989422804014327 / sqrt(fmin(x, 1000.0)));
}

/* Upward recurrence is stable for Y, and for J while the order is below x. */
double bessel_upward(int n, double x, bool is_y)
{
    double previous = bessel(0, x, is_y), current = n ? bessel(1, x, is_y) : previous;
    for (int k = 1; k < n && fabs(current) < __builtin_inf(); k++) {
        double next = 2 * k / x * current - previous;
        previous = current;
        current = next;
    }
    return current;
}

/* Beyond that, the ratios J(k) / J(k - 1) are found downward from far above. */
double bessel_j(int n, double x)
{
    if (!(x < n) || n < 2)
        return bessel_upward(n, x, false);
    double ratio = 0, product = 1;
    int start = (int)x;
    for (int k = n + 30 + (int)sqrt(40.0 * n); k > start; k--) {
        ratio = x / (2 * k - x * ratio);
        product *= k <= n ? ratio : 1;
    }
    return product * bessel_upward(start, x, false);
}

template <class T> T j0(T x) { return (T)bessel(0, fabs(x), false); }
template <class T> T j1(T x) { return (T)bessel(1, fabs(x), false) * copysign(T(1), x); }
template <class T> T jn(int n, T x)
{
    return n < 0 ? __SIMT_NAN : (T)bessel_j(n, fabs(x)) * (n % 2 ? copysign(T(1), x) : 1);
}
template <class T> T y0(T x) { return x < 0 ? __SIMT_NAN : (T)bessel(0, fabs(x), true); }
template <class T> T y1(T x) { return x < 0 ? __SIMT_NAN : (T)bessel(1, fabs(x), true); }
template <class T> T yn(int n, T x) { return n < 0 || x < 0 ? __SIMT_NAN : (T)bessel_upward(n, fabs(x), true); }
template <class T> T cyl_bessel_i0(T x) { return (T)modified_bessel(0, fabs(x)); }
template <class T> T cyl_bessel_i1(T x) { return copysign((T)modified_bessel(1, fabs(x)), x); }

}

__SIMT_MATH1(j0)
__SIMT_MATH1(j1)
__SIMT_MATH1(y0)
__SIMT_MATH1(y1)
__SIMT_MATH1(cyl_bessel_i0)
__SIMT_MATH1(cyl_bessel_i1)
__SIMT_MATH(T, jn, (int n, T x), (n, x))
__SIMT_MATH(T, yn, (int n, T x), (n, x))
