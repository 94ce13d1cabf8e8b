/* Operations whose time is not fixed: memory accesses, barriers, fences, copies and sleep. */
#pragma once

#include "sim/timing/pipeline.h"

/* Issues the warp's next operation at `cycle`. Its operands are there as if it had issued at `collected`. The
 * usual bookings are made already. */
typedef void special_issuer(struct pipeline *pipeline, struct timed_warp *timed, uint64_t cycle,
                            uint64_t collected);
/* By enum issue_kind. */
extern special_issuer *const special_issuers[ISSUE_KIND_COUNT];
special_issuer special_issue_shared, special_issue_memory;

/* The host predicts a few tests better than a call through the table. */
ALWAYS_INLINE void special_issue(struct pipeline *pipeline, struct timed_warp *timed, uint64_t cycle,
                                 uint64_t collected)
{
    enum issue_kind kind = timed->next->kind;
    if (kind == ISSUE_SHARED)
        special_issue_shared(pipeline, timed, cycle, collected);
    else if (kind == ISSUE_MEMORY)
        special_issue_memory(pipeline, timed, cycle, collected);
    else
        special_issuers[kind](pipeline, timed, cycle, collected);
}

/* When the next operation's unusual reads are ready. */
moment special_operands_ready(const struct pipeline *pipeline, const struct timed_warp *timed);

/* The warp's barrier was complete just before `cycle`. */
static inline void special_leave_barrier(const struct pipeline *pipeline, struct timed_warp *timed,
                                         uint64_t cycle)
{
    const struct gpu_config *config = pipeline->config;
    uint64_t done = later(pipeline->memory.port_free_cycle, cycle - 1) + config->barrier_latency;
    uint64_t resumed = later(cycle, done - MIN(done, config->barrier_overlap_cycles));
    timed->scoreboard[ENTRY_BARRIER] = moment_at(done, STALL_BARRIER);
    timed->earliest = later(timed->earliest, moment_at(resumed, STALL_BARRIER));
}
