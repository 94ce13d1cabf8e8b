/* What a sweep varies. Its points are all combinations of the axes' values, with the last axis changing
 * fastest. */
#pragma once

#include "tools/common/options.h"

enum { MOST_AXES = 16, MOST_POINTS = 100000 };

struct axis {
    const char *name;
    struct words values;
    const char *option; /* that takes the value; "" for the kernel file, and NULL for a mere variable */
    bool is_keyed;      /* the option takes NAME=VALUE */
};

struct axes {
    struct axis items[MOST_AXES];
    size_t count;
};

option_reader option_axis; /* struct axes; may be repeated */

/* Fails with a message if the name is taken, or if there are too many axes or points. */
bool axes_add(struct axes *axes, struct axis axis);
/* NULL if there is none. */
const struct axis *axes_find(const struct axes *axes, const char *name);
/* The same for "gpu", "block" and the like, but not for an argument or a macro of that name. */
const struct axis *axes_find_target(const struct axes *axes, const char *target);
/* For a misspelt target, as `suggestion` gives it. */
const char *axis_suggestion(const char *name);
size_t axes_point_count(const struct axes *axes);
/* Which of the axis's values the point has. */
size_t axis_place(const struct axes *axes, const struct axis *axis, size_t point);
const char *axis_value(const struct axes *axes, const struct axis *axis, size_t point);
/* As in "block=64, gpu=a100", without the axis `left_out`, which may be NULL. */
const char *axes_describe(const struct axes *axes, size_t point, const struct axis *left_out);
/* Adds the options that give the point its values. */
void axes_add_options(const struct axes *axes, size_t point, struct words *words);
