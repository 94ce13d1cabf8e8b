/* The blocks that are resident on one SM. During an epoch an SM writes only its own state. */
#pragma once

#include "sim/core/counters.h"
#include "sim/core/finding.h"
#include "sim/core/pages.h"
#include "sim/exec/events.h"
#include "sim/exec/frames.h"
#include "sim/exec/launch.h"
#include "sim/exec/shortcut.h"
#include "sim/exec/store_log.h"
#include "sim/exec/warp.h"

enum { MAX_BLOCKS_PER_SM = 64, BARRIERS_PER_BLOCK = 16, REMEMBERED_ALLOCATIONS = 32 };

struct barrier {
    uint32_t waiting;           /* warps, by index_in_block */
    uint8_t arrived_warps;      /* with those that did not wait */
    uint8_t expected_warps;     /* 0: all that are live */
    uint16_t votes, true_votes; /* of bar.red */
};

struct block {
    bool is_resident;
    uint64_t number; /* in the grid, x fastest */
    uint32_t position[3];
    uint32_t index_in_sm;
    struct warp *warps; /* launch.warps_per_block of them */
    uint32_t live_warps, waiting_warps;
    uint8_t *shared;
    uint64_t barrier_releases;
    struct barrier barriers[BARRIERS_PER_BLOCK];
};

/* A built-in call that needs the whole device, and so waits for the boundary. */
struct service_request {
    uint64_t cycle;
    struct warp *warp;
    const struct op *op;
    uint32_t mask;
    struct path path;
    struct text printed; /* of printf, which holds nobody up and sets only `cycle` besides */
};

struct sm {
    const struct launch *launch;
    uint64_t cycle; /* since the launch began; whoever advances a warp keeps it current */
    uint32_t index;
    uint32_t resident_blocks;
    uint32_t watched;            /* WATCH bits */
    struct event_buffer *events; /* NULL if nothing is watched */
    uint64_t woken;              /* by index_in_sm: warps that a barrier released. The reader clears it. */
    uint64_t awaiting;           /* likewise: warps that need the commit */
    uint64_t copied_block;       /* of EVENT_SHARED_COPY */
    uint64_t retired_blocks;
    uint32_t probe_trips; /* not 0: the engine looks for a livelock, and a warp has this many trips to repeat
                             itself */
    bool has_progressed;  /* since that search began */
    struct finding fault; /* the first; its message is NULL if there is none */
    uint64_t fault_cycle;
    LIST(struct service_request) services;
    uint64_t printed_bytes; /* that those hold */
    uint64_t counters[COUNTER_COUNT];

    /* Of the host thread that advances the SM: */
    struct access_memo *memo;
    struct frame_stack *thread_frames;

    const struct allocation *allocations[REMEMBERED_ALLOCATIONS]; /* what each op touched last */
    struct store_log log;

    struct block *blocks; /* launch.blocks_per_sm of them */
    struct warp *warps;
    struct arena arena; /* holds the SM itself, and all that lasts as long */
    struct frame_stack own_frames;
    LIST(char *) free_windows;
    uint32_t window_count; /* in use or free */
    uint8_t *reserved_shared;
    char *unused_frames;
};

/* The zeroed memory that sm_create needs for what is too large for its arena; often none. It must be aligned
 * to a cache line. `source` may be NULL. */
uint64_t sm_reserved_bytes(const struct launch *launch);
struct sm *sm_create(const struct launch *launch, uint32_t index, struct arena_source *source,
                     char *reserved);
void sm_free(struct sm *sm);
/* Zeroed memory from the SM's arena, aligned to a cache line. */
void *sm_allocate(struct sm *sm, size_t bytes);
/* After the commit: empties the log, and makes the warps that awaited it ready. */
void sm_begin_epoch(struct sm *sm, struct access_memo *memo, struct frame_stack *frames);

/* Makes the block that has this position in the launch's order resident, with all its warps ready. There must
 * be room for it. */
struct block *sm_start_block(struct sm *sm, uint64_t position);
/* Frees the place of a block that has no live warps. */
void sm_retire_block(struct sm *sm, struct block *block);

static inline void warp_await_commit(struct warp *warp)
{
    warp->state = WARP_AWAITS_COMMIT;
    warp->sm->awaiting |= UINT64_C(1) << warp->index_in_sm;
}

/* The registers of a level of recursion, counted from 1. Its local memory follows them. */
static inline char *warp_window(const struct warp *warp, uint32_t level)
{
    return warp->windows.items[level - 1];
}

static inline void warp_enter_path(struct warp *warp, struct path path)
{
    warp->path = path;
    if (path.level)
        warp->storage[STORAGE_WINDOW] = warp_window(warp, path.level);
}

/* For a path other than the current one. */
static inline void *slot_lanes_at_level(const struct warp *warp, slot where, uint32_t level)
{
    char *storage = (where & STORAGE_MASK) == STORAGE_WINDOW ? warp_window(warp, level)
                                                             : warp->storage[where & STORAGE_MASK];
    return storage + (where & ~(slot)STORAGE_MASK);
}

static inline const struct run *path_run(const struct warp *warp, const struct path *path)
{
    return &warp->sm->launch->program->runs.items[path->run];
}

/* The first op of the path's run; NULL if the run is empty. */
static inline const struct op *path_op(const struct warp *warp, const struct path *path)
{
    const struct run *run = path_run(warp, path);
    return run->op_count ? &warp->sm->launch->program->ops.items[run->first_op] : NULL;
}
