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
    uint32_t thread_and_op;
};

enum { STAMP_THREAD_BITS = 10 };

static inline uint32_t stamp_thread(struct stamp stamp)
{
    return stamp.thread_and_op % (1U << STAMP_THREAD_BITS);
}

static inline uint32_t stamp_op(struct stamp stamp)
{
    return stamp.thread_and_op >> STAMP_THREAD_BITS;
}

/* From the stamp of lane 0. */
static inline struct stamp stamp_of_lane(struct stamp stamp, unsigned lane)
{
    stamp.thread_and_op += lane;
    return stamp;
}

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

/* A zeroed one is ready for its first block. Later blocks carry its clock on. */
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

/* The part of a warp's order that needs no vector clock. */
struct meetings {
    uint32_t block, barrier_at, met_at;
};

static inline struct meetings ordering_meetings(const struct block_order *order, uint32_t warp)
{
    return (struct meetings){order->number, order->barrier_at, order->warps[warp].met_at};
}

ALWAYS_INLINE bool came_before_meeting(struct meetings meetings, struct stamp earlier, uint32_t thread)
{
    uint32_t apart = stamp_thread(earlier) ^ thread;
    return earlier.block == meetings.block && (!apart || earlier.time < meetings.barrier_at ||
                                               (apart < WARP_SIZE && earlier.time < meetings.met_at));
}

ALWAYS_INLINE bool happened_before(const struct block_order *order, struct stamp earlier, uint32_t thread)
{
    if (came_before_meeting(ordering_meetings(order, thread / WARP_SIZE), earlier, thread))
        return true;
    const struct outlook *lanes = order->warps[thread / WARP_SIZE].lanes;
    const struct knowledge *common = order->common.by_reach[REACH_THREAD];
    const struct knowledge *own = lanes ? lanes[thread % WARP_SIZE].by_reach[REACH_THREAD] : NULL;
    return (common && knowledge_covers(common, earlier.block, stamp_thread(earlier), earlier.time)) ||
           (own && knowledge_covers(own, earlier.block, stamp_thread(earlier), earlier.time));
}

/* Tables from the addresses of flags to what their writers released. */
void released_add(struct key_map *released, uint64_t address, struct knowledge *knowledge);
void released_free(struct key_map *released);
