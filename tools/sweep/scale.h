/* Maps numbers to places along a side of a plot. */
#pragma once

#include "tools/common/tool.h"

enum { MOST_TICKS = 24 };

struct scale {
    double least, most;
    bool is_logarithmic;
    double ticks[MOST_TICKS];
    size_t tick_count;
};

/* Covers the values with round ticks: from zero, or by powers of ten if the values lie far apart and
 * `may_be_logarithmic`. */
struct scale scale_for_figures(double least, double most, bool may_be_logarithmic);
/* Covers just the values, without ticks. It is logarithmic if that spreads them more evenly. */
struct scale scale_for_values(const double *values, size_t count);
/* From 0 to 1. */
double scale_place(const struct scale *scale, double value);
