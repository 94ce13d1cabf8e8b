/* The reference for test_math_library.py. Reads rows of (function, x, y) and writes each result, computed in
 * long double from arguments rounded to REAL. The test writes calls.h, which maps the functions' numbers to
 * formulas. */
#define _GNU_SOURCE
#include <math.h>
#include <stdio.h>

static long double half_turns(long double x)
{
    long double rest = remainderl(x, 2);
    return sinl(M_PIl * (fabsl(rest) > 0.5 ? copysignl(1, rest) - rest : rest));
}

/* Far out, Laplace's continued fraction. */
static long double scaled_erfc(long double x)
{
    if (x < -100)
        return INFINITY;
    if (!(x > 4))
        return erfcl(x) * expl(x * x) * (1 + fmal(x, x, -x * x));
    long double rest = 0;
    for (int k = 200; k > 0; k--)
        rest = k / 2.0L / (x + rest);
    return 1 / (sqrtl(M_PIl) * (x + rest));
}

static long double bisect(long double (*function)(long double), long double y, long double low,
                          long double high)
{
    int rises = function(high) > function(low);
    for (int i = 0; i < 72; i++) {
        long double middle = (low + high) / 2;
        *((function(middle) < y) == rises ? &low : &high) = middle;
    }
    return low;
}

static long double inverse_erfc(long double y);

static long double inverse_erf(long double y)
{
    return fabsl(y) <= 0.5 ? bisect(erfl, y, 0, y) : copysignl(inverse_erfc(1 - fabsl(y)), y);
}

static long double inverse_erfc(long double y)
{
    if (!(y > 0 && y < 2))
        return y == 0 ? INFINITY : y == 2 ? -INFINITY : NAN;
    return y < 0.5 ? bisect(erfcl, y, 0, 30) : inverse_erf(1 - y);
}

static long double modified_bessel(int order, long double x)
{
    long double term = order ? x / 2 : 1, sum = term;
    for (int k = 1; isfinite(sum) && fabsl(term) > fabsl(sum) * 1e-25L; k++)
        sum += term *= x * x / (4.0L * k * (k + order));
    return isnan(x) ? x : sum;
}

static long double apply(int which, long double x, long double y)
{
#include "calls.h"
    return 0;
}

int main(int argc, char **argv)
{
    FILE *in = argc == 3 ? fopen(argv[1], "rb") : NULL, *out = in ? fopen(argv[2], "wb") : NULL;
    if (!out)
        return 1;
    double row[3];
    while (fread(row, sizeof row, 1, in) == 1) {
        double result = (REAL)apply((int)row[0], (REAL)row[1], (REAL)row[2]);
        fwrite(&result, sizeof result, 1, out);
    }
    return fclose(out) != 0;
}
