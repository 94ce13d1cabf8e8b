/* What a warp has executed and has yet to issue, in the order in which the pipeline needs it. It is made from
 * the trail while that is in the host's cache, and read much later through one pointer. */
#pragma once

#include "sim/core/pages.h"
#include "sim/exec/trail.h"
#include "sim/timing/plan.h"

enum backlog_kind {
    BACKLOG_STRETCH, /* operations that follow each other in the code */
    BACKLOG_ARRIVAL, /* the warp waits for the rest of its block */
    BACKLOG_EXIT,
    BACKLOG_END, /* execution has to go on first */
};

struct backlog_header {
    uint64_t first_operation : 30;
    uint64_t kind : 2;
    uint64_t jumped : 1;       /* a taken branch, or a switch of paths, led here */
    uint64_t has_diverged : 1; /* lanes were left behind on the way */
    uint64_t end_operation : 30;
};

/* After a stretch's header come, for each of its operations with OPERATION_ACCESSES, an access and its lines.
 */
union backlog_entry {
    struct backlog_header header;
    struct access_summary access;
    struct trail_line line;
};

struct backlog {
    struct arena *arena;
    LIST(union backlog_entry) entries; /* the BACKLOG_END lies just beyond their count */
    uint32_t open_stretch;             /* the index, plus one, of a last header that can still grow */
    uint32_t lanes;                    /* that entered the last region with operations */
    const struct region *last_region;
    bool has_jumped; /* since that region */

    /* Only if the issues are watched: */
    bool keeps_masks;
    uint32_t next_mask;
    LIST(uint32_t) masks; /* the lanes of each operation */
};

/* Empties the backlog for a new warp. Returns where to read it. */
const union backlog_entry *backlog_start(struct backlog *backlog, struct arena *arena, bool keeps_masks);

/* Additions stand between these two. The first drops the entries before `next`, and the second returns where
 * that entry now is. `room` is a guess at the entries to come. */
void backlog_open(struct backlog *backlog, const union backlog_entry *next, uint32_t room);
const union backlog_entry *backlog_close(struct backlog *backlog);

/* Moves the trail's regions to the backlog. If the trail `can_grow`, a last one that is unfinished stays. */
void backlog_add_trail(struct backlog *backlog, const struct plan *plan, struct trail *trail, bool can_grow);
/* Adds the region of a RUN_AT_ISSUE run that has not executed yet. */
void backlog_add_step(struct backlog *backlog, const struct plan *plan, struct trail_run step);
/* Once it has, moves its accesses from the trail. */
void backlog_finish_step(struct backlog *backlog, const struct plan *plan, struct trail *trail);
void backlog_add_mark(struct backlog *backlog, enum backlog_kind kind);

static inline uint32_t backlog_length(const struct backlog *backlog, const union backlog_entry *next)
{
    return backlog->entries.count ? backlog->entries.count - (uint32_t)(next - backlog->entries.items) : 0;
}

/* Asks the host for the entries a little further on. */
static inline void backlog_prefetch(const union backlog_entry *next)
{
    __builtin_prefetch((const char *)next + HOST_LINE_BYTES);
}
