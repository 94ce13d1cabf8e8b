/* The error function and its relatives. All are built on erfcx(a) = exp(a^2) erfc(a), which varies slowly. */
#include <math/exponential.h>

namespace __simt {

constexpr double root_of_pi = 1.772453850905516, root_of_two = 1.4142135623730951;

/* Shepherd and Laframboise's change of variable, which covers all a >= 0 with one polynomial. */
template <class T> T positive_erfcx(T a)
{
    if (a > T(0x1p30))
        return T(1 / root_of_pi) / a;
    T inverse = fast_reciprocal(a + 4), t = (a - 4) * inverse;
    t = fma(fma(-a, t, fma(t + 1, T(-4), a)), inverse, t);
    T p = erfcx_polynomial(t), r = fast_reciprocal(fma(a, T(2), T(1))), q = fma(p, r, r);
    return fma(fma(-2 * q, a, T(1)) + (p - q), r, q);
}

template <class T> T positive_erfc(T a) { return scaled_exp(exact_product(-a, a), 0, positive_erfcx(a)); }
template <class T> T erfc(T x) { T tail = positive_erfc(fabs(x)); return x < 0 ? 2 - tail : tail; }
template <class T> T erfcx(T x)
{
    T tail = positive_erfcx(fabs(x));
    return x < 0 ? scaled_exp(exact_product(x, x), 1, T(1)) - tail : tail;
}

float erfc_beside_one(float a) { return fast_exp2(erfc_polynomial((a > 4 ? 4 : a) - 1)); }
double erfc_beside_one(double a) { return positive_erfc(a); }
template <class T> T small_erf(T x) { return fma(erf_polynomial(x * x), x, x); }
template <class T> T erf(T x) { return fabs(x) < 1 ? small_erf(x) : copysign(1 - erfc_beside_one(fabs(x)), x); }

template <class T> T normcdf(T x)
{
    T tail = scaled_exp(exact_product(x, x / -2), -1, positive_erfcx(fabs(x) * T(root_of_two / 2)));
    return x > 0 ? 1 - tail : tail;
}

/* The inverses use Newton's method. This one is for |y| <= 1/2. */
template <class T> T central_erfinv(T y)
{
    T x = y * T(root_of_pi / 2), z = x * x;
    x *= 1 + z * (T(1.0 / 3) + z * (T(7.0 / 30) + z * T(0.25)));
    for (int i = 0; i < (int)sizeof(T) / 4 + 1; i++)
        x -= fma(erf_polynomial(x * x), x, x - y) * T(root_of_pi / 2) * exp(x * x);
    return x;
}

/* For y <= 1/2, it solves log(erfc(x)) = log(y), and ends with a step on erfc itself where that is better. */
template <class T> T tail_erfcinv(T y)
{
    T depth = -log(y), x = sqrt(depth - log(fma(depth, T(3.14159), T(0.3))) / 2);
    if (!(y > 0))
        return y == 0 ? __SIMT_INFINITY : __SIMT_NAN;
#pragma unroll 1
    for (int i = 0; i < (int)sizeof(T) / 4 + 1; i++) {
        T scaled = positive_erfcx(x);
        x += (log(scaled) + fma(-x, x, depth)) * T(root_of_pi / 2) * scaled;
    }
    if (x < 1)
        x -= fma(erf_polynomial(x * x), x, (x - T(0.5)) + (y - T(0.5))) * T(root_of_pi / 2) * exp(x * x);
    return x;
}

template <class T> T erfinv(T y)
{
    return copysign(fabs(y) <= T(0.5) ? central_erfinv(y) : tail_erfcinv(1 - fabs(y)), y);
}

template <class T> T erfcinv(T y)
{
    return fabs(1 - y) <= T(0.5) && y >= T(0.5) ? central_erfinv(1 - y) : copysign(tail_erfcinv(y > 1 ? 2 - y : y),
        1 - y);
}

template <class T> T normcdfinv(T p) { return 0 - T(root_of_two) * erfcinv(2 * p); }

}

__SIMT_MATH1(erf)
__SIMT_MATH1(erfc)
__SIMT_MATH1(erfcx)
__SIMT_MATH1(erfinv)
__SIMT_MATH1(erfcinv)
__SIMT_MATH1(normcdf)
__SIMT_MATH1(normcdfinv)
