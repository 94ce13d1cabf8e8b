/* Turns issue events into recorded issues, and links each to the one that it waited for. */
#pragma once

#include "sim/exec/sm.h"
#include "sim/trace/recording.h"

/* Start with only the first two set. */
struct issue_log {
    struct recording *recording;
    const struct launch *launch;
    struct warp_issues **warps; /* by SM, then by warp of the SM; made on first use */
};

/* Give it every issue of a warp in the window: it applies the window's lines and cycles itself. */
void issue_log_add(struct issue_log *log, uint32_t sm, const struct issue_event *event);
void issue_log_finish(struct issue_log *log);
