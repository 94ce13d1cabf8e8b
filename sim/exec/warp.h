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

/* Lanes that execute together. */
struct path {
    uint32_t run, mask;
};

struct warp {
    char *storage[STORAGE_COUNT];
    struct sm *sm;
    struct block *block;
    enum warp_state state;
    struct path path;
    uint32_t carry; /* the condition code's carry flag of each lane */
    uint32_t index_in_block, index_in_sm;
    struct trail trail; /* stays empty in a functional launch */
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
