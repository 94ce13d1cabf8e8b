/* How far a number may be from the one that is expected. */
#pragma once

#include "tools/data/element.h"

/* It is enough to be within any one of them. All zero for an exact match. */
struct tolerance {
    double absolute, percent, ulps;
};

/* Reads what follows `within`: 1e-6, 2% or 4 ulp, or several of them with `or` between. Fails with a message
 * that starts with `context`. */
bool tolerance_parse(struct tolerance *tolerance, const char *text, const char *context);
/* A NaN matches any NaN and nothing else, an infinity only itself, and 0 matches -0. */
bool tolerance_admits(struct tolerance tolerance, const struct element_type *type, const void *expected,
                      const void *found);
