/* Runs one point of a sweep. */
#pragma once

#include "tools/sweep/sweep.h"

/* Returns its row. If it cannot be launched, that has only the status, and a message gives the reason. */
struct words measure_point(struct point *point, unsigned host_threads);
