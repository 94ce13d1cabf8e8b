/* The gamma function and its logarithm, both computed in double precision. */
#include <math/exponential.h>
#include <math/trigonometric.h>

namespace __simt {

/* Stirling's series, for x >= 8. */
pair<double> large_lgamma(double x)
{
    pair<double> excess = plus(long_log<true>(x), pair<double>{-1, 0});
    pair<double> rest = {0.4189385332046727, stirling_polynomial(1 / (x * x)) / x + 1.6728209650585413e-17};
    return plus(times(excess, exact_sum(x, -0.5)), rest);
}

/* For 0 < x < 8: gamma(x) = exp(result) * factor, or exp(result) / factor if x is below 3/4. */
double small_lgamma(double x, double &factor)
{
    factor = x < 0.75 ? x : 1;
    while (x > 2.75)
        factor *= --x;
    if (x < 0.5)
        return x * lgamma1_polynomial(x);
    if (x >= 0.75 && x < 1.5)
        return (x - 1) * lgamma1_polynomial(x - 1);
    double t = x < 0.75 ? x - 1 : x - 2;
    return t * lgamma2_polynomial(t) + 0;
}

double positive_lgamma(double x)
{
    if (x >= 8)
        return x < 0x1p1000 ? large_lgamma(x).hi : x * (log(x) - 1);
    double factor, result = small_lgamma(x, factor);
    return x < 0.75 ? result - log(factor) : result + log(factor);
}

/* Negative arguments are reflected: gamma(x) gamma(-x) = -pi / (x sin(pi x)). */
double lgamma(double x)
{
    typedef double T;
    double a = fabs(x), result = positive_lgamma(a);
    if (!(x < -0x1p-60))
        return result;
    return rint(x) == x ? __SIMT_INFINITY : log(__SIMT_PI.hi / fabs(a * sinpi(a))) - result;
}

double tgamma(double x)
{
    typedef double T;
    bool is_reflected = x < -0x1p-60;
    double a = fabs(x), factor = is_reflected ? __SIMT_PI.hi / (a * sinpi(x)) : 1;
    if (x != x || (is_reflected && rint(x) == x))
        return __SIMT_NAN;
    if (a >= 8) {
        pair<double> logarithm = large_lgamma(fmin(a, 200.0));
        return scaled_exp(is_reflected ? times(logarithm, -1.0) : logarithm, 0, factor);
    }
    double product, result = exp(small_lgamma(a, product));
    result = a < 0.75 ? result / product : result * product;
    return is_reflected ? factor / result : copysign(result, x);
}

float lgamma(float x) { return (float)lgamma((double)x); }
float tgamma(float x) { return (float)tgamma((double)x); }

template <class T> T lgamma_r(T x, int *sign)
{
    *sign = to_bits(x) < 0 && (x == 0 || sinpi(x) < 0) ? -1 : 1;
    return lgamma(x);
}

}

__SIMT_MATH1(lgamma)
__SIMT_MATH1(tgamma)
__SIMT_MATH(T, lgamma_r, (T x, int *sign), (x, sign))
