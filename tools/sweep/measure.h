/* Runs one point of a sweep. */
#pragma once

#include "tools/sweep/sweep.h"

/* Returns its row, or an empty one after a message if it cannot be launched. */
struct words measure_point(struct point *point);
