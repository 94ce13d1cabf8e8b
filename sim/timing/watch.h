/* Describes an issue to observers. */
#pragma once

#include "sim/exec/emit.h"
#include "sim/timing/pipeline.h"

/* Notes what the warp's next operation waited for, before it books anything. `reason` is the scheduler's. */
void watch_before_issue(struct issue_event *event, const struct pipeline *pipeline,
                        const struct timed_warp *timed, uint64_t cycle, enum counter reason);
/* Adds what came of it, and sends the event. */
void watch_after_issue(struct issue_event *event, const struct pipeline *pipeline,
                       const struct timed_warp *timed, uint64_t conflict_cycles);
