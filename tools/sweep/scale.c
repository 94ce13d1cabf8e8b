#include "tools/sweep/scale.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { LOGARITHMIC_SPREAD = 20, WANTED_STEPS = 6 };

static struct scale by_powers_of_ten(double least, double most)
{
    struct scale scale = {1, .is_logarithmic = true};
    while (10 * scale.least <= least)
        scale.least *= 10;
    scale.most = scale.ticks[scale.tick_count++] = scale.least;
    while (scale.most < most && scale.tick_count < MOST_TICKS)
        scale.ticks[scale.tick_count++] = scale.most *= 10;
    return scale;
}

struct scale scale_for_figures(double least, double most, bool may_be_logarithmic)
{
    if (may_be_logarithmic && least >= 1 && most > LOGARITHMIC_SPREAD * least)
        return by_powers_of_ten(least, most);
    static const double factors[] = {2, 2.5, 2}; /* 1, 2, 5, 10 and so on */
    double step = 1;
    for (size_t i = 0; step * WANTED_STEPS < most; i++)
        step *= factors[i % COUNT_OF(factors)];
    struct scale scale = {.tick_count = 1};
    while (scale.tick_count < 2 || scale.most < most)
        scale.ticks[scale.tick_count++] = scale.most += step;
    return scale;
}

double scale_place(const struct scale *scale, double value)
{
    if (scale->most == scale->least)
        return 0.5;
    if (scale->is_logarithmic)
        return log(value / scale->least) / log(scale->most / scale->least);
    return (value - scale->least) / (scale->most - scale->least);
}

static int ascending(const void *left, const void *right)
{
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

static double widest_gap(const struct scale *scale, const double *sorted, size_t count)
{
    double widest = 0;
    for (size_t i = 1; i < count; i++)
        widest = fmax(widest, scale_place(scale, sorted[i]) - scale_place(scale, sorted[i - 1]));
    return widest;
}

struct scale scale_for_values(const double *values, size_t count)
{
    double *sorted = memcpy(lasting_alloc(count, sizeof *sorted), values, count * sizeof *sorted);
    qsort(sorted, count, sizeof *sorted, ascending);
    struct scale linear = {sorted[0], .most = sorted[count - 1]}, logarithmic = linear;
    logarithmic.is_logarithmic = true;
    bool is_more_even =
        sorted[0] > 0 && widest_gap(&logarithmic, sorted, count) < 0.9 * widest_gap(&linear, sorted, count);
    return is_more_even ? logarithmic : linear;
}
