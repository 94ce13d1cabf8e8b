/* What has happened before each thread of one block. The block's clock ticks whenever threads synchronise,
 * and an access is stamped with its reading. A barrier of the whole block or a whole warp only leaves a time;
 * everything else passes vector clocks. */
#pragma once

#include "sim/check/key_map.h"
#include "sim/check/knowledge.h"
#include "sim/exec/sm.h"

/* Who made an access, when and where. Time 0 means none. */
struct stamp {
    uint32_t block, time;
    uint32_t thread : 10, op : 22;
};

/* How far what a thread knows can travel. */
enum reach {
    REACH_THREAD, /* all that happened before the thread */
    REACH_BLOCK,  /* the part that a fence has shown to the block, which a write of a flag can pass on */
    REACH_DEVICE, /* likewise, to the whole GPU */
    REACH_COUNT,
};

struct outlook {
    struct knowledge *by_reach[REACH_COUNT];
};

struct warp_order {
    uint32_t met_at;       /* all its lanes */
    struct outlook *lanes; /* beyond the block's common one; NULL if they have nothing more */
};

/* A zeroed one is ready for its first block. Later blocks in the same place carry its clock on. */
struct block_order {
    uint32_t number, clock, barrier_at;
    uint32_t warp_count, height;
    struct outlook common;
    struct warp_order warps[WARP_SIZE];
    struct outlook arrivals[BARRIERS_PER_BLOCK]; /* at barriers with a thread count */
    uint32_t counted_barriers;                   /* a bit for each that has arrivals */
    struct key_map released;                     /* by address: what writes of flags pass on to this block */
};

void ordering_start_block(struct block_order *order, const struct launch *launch, uint64_t number);
void ordering_end_block(struct block_order *order);

void ordering_arrive(struct block_order *order, const struct barrier_event *event, const struct op *op);
void ordering_release_barrier(struct block_order *order, const struct barrier_event *event);
void ordering_synchronise_lanes(struct block_order *order, const struct meeting_event *event);
void ordering_fence(struct block_order *order, uint32_t warp, uint32_t lanes, enum memory_scope scope);

/* Adds to `into` what a thread has at this reach. */
void ordering_gather(const struct block_order *order, uint32_t thread, enum reach reach,
                     struct knowledge **into);
/* A thread learns what another had at this reach. */
void ordering_learn(struct block_order *order, uint32_t thread, enum reach reach,
                    struct knowledge *knowledge);

static inline void ordering_meet_whole_warp(struct block_order *order, uint32_t warp)
{
    order->warps[warp].met_at = ++order->clock;
}

ALWAYS_INLINE bool happened_before(const struct block_order *order, struct stamp earlier, uint32_t thread)
{
    const struct warp_order *warp = &order->warps[thread / WARP_SIZE];
    if (earlier.block == order->number &&
        (earlier.thread == thread || earlier.time < order->barrier_at ||
         (earlier.thread / WARP_SIZE == thread / WARP_SIZE && earlier.time < warp->met_at)))
        return true;
    const struct knowledge *common = order->common.by_reach[REACH_THREAD];
    const struct knowledge *own = warp->lanes ? warp->lanes[thread % WARP_SIZE].by_reach[REACH_THREAD] : NULL;
    return (common && knowledge_covers(common, earlier.block, earlier.thread, earlier.time)) ||
           (own && knowledge_covers(own, earlier.block, earlier.thread, earlier.time));
}

/* Tables from the addresses of flags to what their writers released. */
void released_add(struct key_map *released, uint64_t address, struct knowledge *knowledge);
void released_free(struct key_map *released);
