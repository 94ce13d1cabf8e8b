/* A warp's architectural state, and how to advance it. */
#pragma once

#include "sim/exec/trail.h"
#include "sim/load/program.h"

enum warp_state {
    WARP_READY,         /* `path.run` executes next */
    WARP_AWAITS_COMMIT, /* ready again after the epoch's boundary */
    WARP_OUT_OF_PATHS,  /* every lane waits or has exited: call warp_settle */
    WARP_AT_BARRIER,    /* until it appears in sm.woken */
    WARP_DONE,
    WARP_FAULTED, /* the launch ends at the next boundary */
};

enum path_wait {
    PATH_RUNNABLE,
    PATH_YIELDED,    /* it was spinning, and runs again when no other path can */
    PATH_AT_BARRIER, /* `run` is the barrier's */
    PATH_AT_MEETING, /* `run` is a warp operation that names lanes of other paths */
};

/* Lanes that execute together. */
struct path {
    uint32_t run, mask;
    uint32_t activation; /* numbers the call that it is in; above those of all calls that were open then */
    uint32_t level;      /* of recursion */
    uint32_t rejoin_run, rejoin_activation; /* on a reconvergence stack: where it ends */
    uint8_t wait;                           /* enum path_wait */
    bool loops_back; /* it came by a back edge, so it stands at the end of the loop that starts at `run` */
};

/* Tells a loop that waits from one that works (progress.c). */
struct loop_watch {
    const struct op *poll; /* the last op that may have been waiting for another thread */
    bool has_polled;       /* in this trip */
    uint32_t polling_trips, polling_mask;
    uint64_t last_state;

    /* While the engine looks for a livelock: */
    uint64_t saved_state;
    uint32_t saved_run, trips;
    uint32_t seen_lanes;       /* have looped since that state was saved */
    uint32_t stuck_lanes;      /* came back to a state that they had before */
    const struct op *stuck_at; /* not NULL once that holds for all lanes that can run */
};

/* A RUN_JOINS_BARRIER run that lanes have come to since the block last met. */
struct passed_join {
    uint32_t run, lanes;
    uint32_t working;       /* have done visible work since */
    const struct run *work; /* where */
};

/* What skipped_barrier.c remembers of a warp. */
struct barrier_skips {
    LIST(struct passed_join) joins;
    const struct op *missed; /* on a reconvergence stack: a barrier that the warp passed without some lanes */
    uint32_t absent, late;   /* those lanes, and the ones among them that have come to a join of it */
};

struct warp {
    char *storage[STORAGE_COUNT];
    struct sm *sm;
    struct block *block;
    struct trail *trail; /* lent by the timing model; NULL in a functional launch */
    enum warp_state state;
    struct path path;
    LIST(struct path) parked; /* the other paths */
    uint32_t live;            /* lanes that have not exited */
    uint32_t carry;           /* the condition code's carry flag of each lane */
    uint32_t index_in_block, index_in_sm;
    const struct op *resume_op; /* where the current run goes on after the commit, or NULL */
    bool has_pending_results;   /* of global atomics */
    bool is_spinning;           /* it has just repeated a trip of a polling loop */

    LIST(char *) windows; /* registers and local memory of each level of recursion that it has reached */
    struct loop_watch watch;
    struct barrier_skips skips;
};

/* Executes runs while the warp is ready, up to the next RUN_AT_ISSUE run or about `instructions`
 * instructions. */
void warp_run_ahead(struct warp *warp, uint32_t instructions);
/* Executes the next run alone, whatever its kind, at sm.cycle. The warp must be ready. The run is not added
 * to the trail if the warp has to await the commit first. */
void warp_step(struct warp *warp);
/* Tells the block that a warp is out of paths. It then is at a barrier, ready (it completed the barrier, or
 * only arrived), done or faulted. Other warps that this releases are added to sm.woken. */
void warp_settle(struct warp *warp);
/* For a functional launch: executes runs of any kind, up to about `instructions` instructions, while the warp
 * is ready and not spinning. Advances sm.cycle by one for each instruction. */
void warp_run_freely(struct warp *warp, uint32_t instructions);
/* The `start` of an op that is guarded, polls, or has sources to prepare. */
op_handler warp_execute_flagged;
