#include "sim/check/handover.h"

#include "sim/exec/lanes.h"

static bool has_result(const struct op *op)
{
    return op->dest_count && !(op->flags & OP_RESULT_UNUSED);
}

static const struct op *op_of(const struct sweep *sweep)
{
    return &sweep->incidents->launch->program->ops.items[stamp_op(sweep->stamp)];
}

/* Offsets in shared memory are below all global addresses. */
static uint64_t address_of(const struct sweep *sweep, unsigned lane)
{
    const struct allocation *allocation = sweep->event->allocation;
    return (allocation ? allocation->address : 0) + (uint64_t)(sweep->first + sweep->deltas[lane]);
}

static void release(struct key_map *released, const struct sweep *sweep, unsigned lane, enum reach reach)
{
    struct knowledge *shown = NULL;
    ordering_gather(sweep->order, stamp_thread(sweep->stamp) + lane, reach, &shown);
    released_add(released, address_of(sweep, lane), shown);
    knowledge_drop(&shown);
}

static void acquire(const struct key_map *released, struct block_order *order, const struct sweep *sweep,
                    unsigned lane, enum reach reach)
{
    ordering_learn(order, stamp_thread(sweep->stamp) + lane, reach,
                   key_map_get(released, address_of(sweep, lane)));
}

/* Within a block, accesses take effect in the order of their events. */
static void pass_within_block(struct block_order *order, const struct sweep *sweep)
{
    FOR_ACTIVE_LANES (lane, sweep->mask) {
        if (has_result(op_of(sweep)))
            acquire(&order->released, order, sweep, lane, REACH_BLOCK);
        if (sweep->use == USE_STRONG_WRITE)
            release(&order->released, sweep, lane, REACH_BLOCK);
    }
}

static void pass_by_load_or_store(struct handover *handover, struct sm_handover *sm,
                                  struct block_order *order, const struct sweep *sweep)
{
    bool was_empty = !sm->released.count;
    FOR_ACTIVE_LANES (lane, sweep->mask) {
        if (sweep->use == USE_STRONG_WRITE) {
            release(&sm->released, sweep, lane, REACH_DEVICE);
        } else {
            acquire(&handover->released, order, sweep, lane, REACH_DEVICE);
            acquire(&sm->released, order, sweep, lane, REACH_DEVICE);
        }
    }
    if (was_empty && sm->released.count)
        LIST_PUSH(&handover->storing, sm);
}

/* The log has an entry for each element of a vector, and the first stands for them all. An atomic with lanes
 * in several buffers has several events. */
static struct pending_atomic *pending_for(struct sm_handover *sm, const struct sweep *sweep)
{
    const struct op *op = op_of(sweep);
    uint32_t elements = op->access_bytes / op->element_bytes;
    for (uint32_t i = 0; sweep->event->starts_request && i < elements; i++) {
        LIST_RESERVE(&sm->atomics, 1);
        sm->atomics.items[sm->atomics.count++].lanes = 0;
    }
    return &sm->atomics.items[sm->atomics.count - elements];
}

static void await_commit(struct sm_handover *sm, struct block_order *order, const struct sweep *sweep)
{
    struct pending_atomic *atomic = pending_for(sm, sweep);
    bool hands_over = sweep->incidents->facts->hands_over;
    if (!hands_over && !has_result(op_of(sweep)))
        return;
    atomic->order = order;
    atomic->stamp = sweep->stamp;
    atomic->lanes |= sweep->mask;
    FOR_ACTIVE_LANES (lane, sweep->mask) {
        struct pending_lane *pending = &atomic->by_lane[lane];
        *pending = (struct pending_lane){sweep->shadow, (uint64_t)(sweep->first + sweep->deltas[lane]),
                                         address_of(sweep, lane), NULL};
        if (hands_over)
            ordering_gather(order, stamp_thread(sweep->stamp) + lane, REACH_DEVICE, &pending->released);
    }
}

void handover_access(struct handover *handover, struct sm_handover *sm, struct block_order *order,
                     const struct sweep *sweep)
{
    bool hands_over = sweep->incidents->facts->hands_over, is_update = sweep->event->kind == ACCESS_ATOMIC;
    if (hands_over)
        pass_within_block(order, sweep);
    if (handover && is_update)
        await_commit(sm, order, sweep);
    else if (handover && hands_over)
        pass_by_load_or_store(handover, sm, order, sweep);
    else if (is_update && has_result(op_of(sweep)))
        FOR_ACTIVE_LANES (lane, sweep->mask)
            sweep_supersede(sweep->shadow, address_of(sweep, lane), sweep->lane_bytes,
                            stamp_of_lane(sweep->stamp, lane));
}

void handover_commit_stores(struct handover *handover)
{
    LIST_FOR_EACH (sm, &handover->storing) {
        KEY_MAP_FOR_EACH (entry, &(*sm)->released)
            released_add(&handover->released, entry->key, entry->value);
        released_free(&(*sm)->released);
    }
    handover->storing.count = 0;
}

/* A warp that awaits a result has not ended, so `order` is still its block's. */
void handover_commit_atomic(struct handover *handover, struct sm_handover *sm, const struct store_log *log,
                            const struct log_entry *entry)
{
    const struct op *op = log->atomics.items[entry->payload].op;
    const struct pending_atomic *atomic = &sm->atomics.items[entry->payload];
    FOR_ACTIVE_LANES (lane, entry->atomic_lanes & atomic->lanes) {
        const struct pending_lane *pending = &atomic->by_lane[lane];
        struct stamp stamp = stamp_of_lane(atomic->stamp, lane);
        if (has_result(op)) {
            sweep_supersede(pending->shadow, pending->offset, op->access_bytes, stamp);
            ordering_learn(atomic->order, stamp_thread(stamp), REACH_DEVICE,
                           key_map_get(&handover->released, pending->address));
        }
        released_add(&handover->released, pending->address, pending->released);
    }
}

void handover_forget_atomics(struct sm_handover *sm)
{
    LIST_FOR_EACH (atomic, &sm->atomics)
        FOR_ACTIVE_LANES (lane, atomic->lanes)
            knowledge_drop(&atomic->by_lane[lane].released);
    sm->atomics.count = 0;
}
