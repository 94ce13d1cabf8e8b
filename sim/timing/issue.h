/* The warp schedulers. */
#pragma once

#include "sim/timing/pipeline.h"

/* Issues the operations of the cycles from `start` up to `end`. */
void issue_epoch(struct pipeline *pipeline, uint64_t start, uint64_t end);
