/* Adds up one SM's events for each instruction. */
#pragma once

#include "sim/exec/sm.h"
#include "sim/trace/recording.h"

/* Start with it zeroed. It allocates when the first events come. */
struct sm_profile {
    _Alignas(64) struct run_totals *runs;
    struct op_totals *ops;
    struct nesting *nestings;           /* by warp of the SM */
    bool has_split, has_changed_blocks; /* in the latest events */
};

void profile_digest(struct sm_profile *profile, const struct launch *launch,
                    const struct event_buffer *events);
/* Adds the profile to the recording's instructions, and releases it. */
void profile_merge(struct sm_profile *profile, const struct program *program, struct recording *recording);

/* A copy of an event that needs nothing else. */
struct recorded_access access_from_event(const struct program *program, const struct access_event *event);

/* As an asynchronous copy does when it writes shared memory. It is not counted. */
static inline bool access_bypasses_banks(const struct access_event *event)
{
    return event->space == SPACE_SHARED && event->starts_request && !event->passes;
}

/* The op with which a run ends; the run has at least one. */
static inline uint32_t run_last_op(const struct run *run)
{
    return run->first_op + run->op_count - 1;
}
