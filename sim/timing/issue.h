/* The warp schedulers. */
#pragma once

#include "sim/timing/pipeline.h"

/* Issues the operations of the cycles from `start` up to `end`. `prefetch` takes a step in each cycle. */
void issue_epoch(struct pipeline *pipeline, uint64_t start, uint64_t end, struct slow_prefetch prefetch);
