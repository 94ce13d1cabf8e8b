/* Operations whose time is not fixed: memory accesses, barriers, fences, copies and sleep. */
#pragma once

#include "sim/timing/pipeline.h"

/* Issues the warp's next operation, which is not plain, at `cycle`. Its operands are there as if it had
 * issued at `collected`. The usual bookings are made already. */
void special_issue(struct pipeline *pipeline, struct timed_warp *timed, uint64_t cycle, uint64_t collected);
/* For a next operation with unusual reads: when those are ready. */
moment special_operands_ready(const struct pipeline *pipeline, const struct timed_warp *timed);
/* The warp's barrier was complete just before `cycle`. */
void special_leave_barrier(const struct pipeline *pipeline, struct timed_warp *timed, uint64_t cycle);
