#include "sim/check/ordering.h"

#include "sim/exec/barrier.h"
#include "sim/exec/lanes.h"

static void outlook_join(struct outlook *outlook, const struct outlook *other)
{
    for (unsigned reach = 0; reach < REACH_COUNT; reach++)
        knowledge_join(&outlook->by_reach[reach], other->by_reach[reach]);
}

static void outlook_drop(struct outlook *outlook)
{
    for (unsigned reach = 0; reach < REACH_COUNT; reach++)
        knowledge_drop(&outlook->by_reach[reach]);
}

static bool is_same_outlook(const struct outlook *a, const struct outlook *b)
{
    return memcmp(a, b, sizeof *a) == 0;
}

static struct outlook *lanes_of(struct warp_order *warp)
{
    if (!warp->lanes)
        warp->lanes = alloc_zeroed(WARP_SIZE, sizeof *warp->lanes);
    return warp->lanes;
}

static void drop_lanes(struct warp_order *warp)
{
    for (unsigned lane = 0; warp->lanes && lane < WARP_SIZE; lane++)
        outlook_drop(&warp->lanes[lane]);
    free(warp->lanes);
    warp->lanes = NULL;
}

/* Neighbouring lanes mostly have the same outlook, which then is joined once. */
static void pool_lanes(const struct warp_order *warp, uint32_t lanes, struct outlook *pool)
{
    const struct outlook *last = NULL;
    FOR_ACTIVE_LANES (lane, warp->lanes ? lanes : 0) {
        if (!last || !is_same_outlook(last, &warp->lanes[lane]))
            outlook_join(pool, &warp->lanes[lane]);
        last = &warp->lanes[lane];
    }
}

/* `pool` has all that the lanes had. */
static void share_among_lanes(struct warp_order *warp, uint32_t lanes, const struct outlook *pool)
{
    FOR_ACTIVE_LANES (lane, lanes) {
        outlook_drop(&lanes_of(warp)[lane]);
        outlook_join(&warp->lanes[lane], pool);
    }
}

/* Adds all that the lanes have done and know. */
static void pool_with_deeds(struct block_order *order, uint32_t warp, uint32_t lanes, struct outlook *pool)
{
    uint32_t times[WARP_SIZE], now = ++order->clock;
    FOR_EACH_LANE (lane)
        times[lane] = lanes & lane_bits[lane] ? now : order->warps[warp].met_at;
    pool_lanes(&order->warps[warp], lanes, pool);
    knowledge_add_warp(&pool->by_reach[REACH_THREAD], order->height, order->number, warp, times);
}

void ordering_start_block(struct block_order *order, const struct launch *launch, uint64_t number)
{
    order->number = (uint32_t)number;
    order->barrier_at = ++order->clock;
    order->warp_count = launch->warps_per_block;
    order->height = knowledge_height(launch->block_count);
}

void ordering_end_block(struct block_order *order)
{
    outlook_drop(&order->common);
    for (uint32_t warp = 0; warp < order->warp_count; warp++)
        drop_lanes(&order->warps[warp]);
    FOR_ACTIVE_LANES (id, order->counted_barriers)
        outlook_drop(&order->arrivals[id]);
    order->counted_barriers = 0;
    released_free(&order->released);
}

/* Threads that have exited count as having arrived. */
void ordering_arrive(struct block_order *order, const struct barrier_event *event, const struct op *op)
{
    if (!barrier_has_thread_count(op))
        return;
    pool_with_deeds(order, event->event.warp_in_block, ALL_LANES, &order->arrivals[event->id]);
    order->counted_barriers |= 1U << event->id;
}

static void release_whole_block(struct block_order *order)
{
    order->barrier_at = ++order->clock;
    for (struct warp_order *warp = order->warps; warp < order->warps + order->warp_count; warp++) {
        if (warp->lanes) {
            pool_lanes(warp, ALL_LANES, &order->common);
            drop_lanes(warp);
        }
    }
}

void ordering_release_barrier(struct block_order *order, const struct barrier_event *event)
{
    if (!(order->counted_barriers >> event->id & 1)) {
        release_whole_block(order);
        return;
    }
    FOR_ACTIVE_LANES (warp, event->event.mask)
        share_among_lanes(&order->warps[warp], ALL_LANES, &order->arrivals[event->id]);
    outlook_drop(&order->arrivals[event->id]);
    order->counted_barriers &= ~(1U << event->id);
}

void ordering_synchronise_lanes(struct block_order *order, const struct meeting_event *event)
{
    uint32_t index = event->event.warp_in_block;
    struct warp_order *warp = &order->warps[index];
    for (uint32_t rest = event->event.mask; rest;) {
        uint32_t first = lowest_bit(rest);
        uint32_t group = (event->members[first] & (event->event.mask | ~event->live)) | lane_bits[first];
        struct outlook pool = {0};
        if ((group | ~event->live) == ALL_LANES) {
            ordering_meet_whole_warp(order, index);
            pool_lanes(warp, ALL_LANES, &pool);
        } else {
            pool_with_deeds(order, index, group, &pool);
        }
        if (pool.by_reach[REACH_THREAD] || pool.by_reach[REACH_BLOCK])
            share_among_lanes(warp, group, &pool);
        outlook_drop(&pool);
        rest &= ~group;
    }
}

/* Lanes that fence together show each other's accesses too, which spares a clock for each. */
void ordering_fence(struct block_order *order, uint32_t warp, uint32_t lanes, enum memory_scope scope)
{
    struct outlook pool = {0};
    struct knowledge **shown = &pool.by_reach[REACH_THREAD];
    knowledge_join(shown, order->common.by_reach[REACH_THREAD]);
    knowledge_add_block(shown, order->height, order->number, order->barrier_at);
    pool_with_deeds(order, warp, lanes, &pool);
    FOR_ACTIVE_LANES (lane, lanes) {
        struct outlook *outlook = &lanes_of(&order->warps[warp])[lane];
        for (unsigned reach = REACH_BLOCK; reach <= (scope == SCOPE_CTA ? REACH_BLOCK : REACH_DEVICE);
             reach++) {
            knowledge_drop(&outlook->by_reach[reach]);
            knowledge_join(&outlook->by_reach[reach], *shown);
        }
    }
    outlook_drop(&pool);
}

void ordering_gather(const struct block_order *order, uint32_t thread, enum reach reach,
                     struct knowledge **into)
{
    const struct outlook *lanes = order->warps[thread / WARP_SIZE].lanes;
    knowledge_join(into, order->common.by_reach[reach]);
    if (lanes)
        knowledge_join(into, lanes[thread % WARP_SIZE].by_reach[reach]);
}

void ordering_learn(struct block_order *order, uint32_t thread, enum reach reach, struct knowledge *knowledge)
{
    if (!knowledge)
        return;
    struct outlook *outlook = &lanes_of(&order->warps[thread / WARP_SIZE])[thread % WARP_SIZE];
    for (unsigned part = 0; part <= reach; part++)
        knowledge_join(&outlook->by_reach[part], knowledge);
}

void released_add(struct key_map *released, uint64_t address, struct knowledge *knowledge)
{
    if (!knowledge)
        return;
    struct knowledge *all = key_map_get(released, address);
    knowledge_join(&all, knowledge);
    key_map_put(released, address, all);
}

void released_free(struct key_map *released)
{
    KEY_MAP_FOR_EACH (entry, released) {
        struct knowledge *knowledge = entry->value;
        knowledge_drop(&knowledge);
    }
    key_map_free(released);
}
