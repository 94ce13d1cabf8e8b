/* Turns the events of the warps in the window into their steps. */
#pragma once

#include "sim/exec/sm.h"
#include "sim/trace/recording.h"

/* Start with only the first two set. */
struct step_log {
    struct recording *recording;
    const struct program *program;
    LIST(struct warp_follower) followers; /* one for each of recording.warps */
    uint64_t step_count;
    bool has_split; /* any warp that is recorded */
};

/* `is_in_window` concerns the event's block and warp. Until a recorded warp splits, the first other one that
 * does is adopted, unless the user chose the window. */
void step_log_add(struct step_log *log, const struct event *event, bool is_in_window);
/* Whether it still looks for such a warp. */
bool step_log_wants_example(const struct step_log *log);
bool step_log_follows_block(const struct step_log *log, uint64_t block);
void step_log_finish(struct step_log *log);
