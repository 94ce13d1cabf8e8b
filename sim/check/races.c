#include "sim/check/races.h"

/* Blocks that run one after another use the same state, while it is in the host's cache. */
static struct block_races **block_of(struct sm_races *races, const struct event *event)
{
    const struct launch *launch = races->incidents->launch;
    if (!races->blocks)
        races->blocks = alloc_zeroed(launch->blocks_per_sm, sizeof(struct block_races *));
    struct block_races **block = &races->blocks[event->block_in_sm];
    if (UNLIKELY(!*block)) {
        *block = races->idle.count ? LIST_POP(&races->idle) : alloc_zeroed(1, sizeof **block);
        ordering_start_block(&(*block)->order, launch, event->block);
    }
    return block;
}

static void end_block(struct sm_races *races, struct block_races **block)
{
    ordering_end_block(&(*block)->order);
    LIST_PUSH(&races->idle, *block);
    *block = NULL;
}

static struct shadow *shadow_of(struct global_races *global, const struct allocation *allocation)
{
    struct shadow *shadow = key_map_get(&global->shadows, allocation->address);
    if (!shadow) {
        shadow = shadow_create(allocation->bytes);
        key_map_put(&global->shadows, allocation->address, shadow);
        global->heap_bytes += allocation->kind == ALLOCATION_HEAP ? heap_footprint(allocation->bytes) : 0;
    }
    return shadow;
}

static void sweep_shared(struct block_races *block, struct sweep *sweep)
{
    if (!block->shared.shadow)
        shared_shadow_init(&block->shared, sweep->incidents->launch->shared_bytes);
    sweep->shadow = block->shared.shadow;
    sweep->first += sweep->event->placement->offset;
    sweep->horizon = block->order.barrier_at;
    shared_shadow_access(&block->shared, sweep);
}

static void follow_access(struct sm_races *races, struct block_races *block,
                          const struct access_event *access)
{
    const struct event *event = &access->event;
    const struct launch *launch = races->incidents->launch;
    struct block_order *order = &block->order;
    bool is_strong = races->incidents->facts->ops[event->where].is_strong;
    /* In lock-step, the lanes meet before each instruction. */
    if (launch->config->divergence == DIVERGENCE_STACK && access->starts_request)
        ordering_meet_whole_warp(order, event->warp_in_block);
    const struct instruction *strong =
        is_strong ? launch->program->ops.items[event->where].instruction : NULL;
    if (strong && is_release(strong))
        ordering_fence(order, event->warp_in_block, event->mask, strong->scope);

    struct sweep sweep = {
        .order = order,
        .horizon = 1,
        .stamp = {order->number, order->clock,
                  event->where << STAMP_THREAD_BITS | event->warp_in_block * WARP_SIZE},
        .use = (is_strong ? USE_STRONG_READ : USE_READ) + (access->kind != ACCESS_LOAD),
        .mask = event->mask,
        .lane_bytes = access->lane_bytes,
        .first = access->first,
        .deltas = access->deltas,
        .event = access,
        .incidents = races->incidents,
    };
    bool is_shared = access->space == SPACE_SHARED;
    if (is_shared) {
        sweep_shared(block, &sweep);
    } else {
        sweep.shadow = shadow_of(races->global, access->allocation);
        sweep_run(&sweep);
    }
    if (is_strong)
        handover_access(is_shared ? NULL : &races->global->handover, &races->handover, order, &sweep);
}

static void follow_synchronisation(struct block_order *order, const struct event *event, const struct op *op)
{
    switch (event->kind) {
    case EVENT_BARRIER_ARRIVE:
        ordering_arrive(order, (const struct barrier_event *)event, op);
        break;
    case EVENT_BARRIER_RELEASE:
        ordering_release_barrier(order, (const struct barrier_event *)event);
        break;
    case EVENT_MEETING:
        if (op->instruction->opcode == OP_BAR_WARP_SYNC)
            ordering_synchronise_lanes(order, (const struct meeting_event *)event);
        break;
    case EVENT_FENCE:
        if (is_release(op->instruction))
            ordering_fence(order, event->warp_in_block, event->mask, op->instruction->scope);
        break;
    default:
        break;
    }
}

void races_follow(struct sm_races *races, const struct event *event)
{
    struct block_races **block = block_of(races, event);
    if (event->kind == EVENT_ACCESS)
        follow_access(races, *block, (const struct access_event *)event);
    else if (event->kind == EVENT_BLOCK_END)
        end_block(races, block);
    else
        follow_synchronisation(&(*block)->order, event,
                               races->incidents->launch->program->ops.items + event->where);
}

void sm_races_free(struct sm_races *races)
{
    for (uint32_t i = 0; races->blocks && i < races->incidents->launch->blocks_per_sm; i++)
        if (races->blocks[i])
            end_block(races, &races->blocks[i]);
    LIST_FOR_EACH (block, &races->idle) {
        shared_shadow_free(&(*block)->shared);
        free(*block);
    }
    LIST_FREE(&races->idle);
    free(races->blocks);
    handover_forget_atomics(&races->handover);
    LIST_FREE(&races->handover.atomics);
    released_free(&races->handover.released);
}

void global_races_forget_freed(struct global_races *global, const struct device_memory *memory)
{
    enum { NOT_WORTH_A_SEARCH_BYTES = 64 << 10 };
    if (global->heap_bytes <= 2 * memory->heap_bytes + NOT_WORTH_A_SEARCH_BYTES)
        return;
    struct key_map live = {0};
    KEY_MAP_FOR_EACH (entry, &global->shadows) {
        if (memory_find(memory, entry->key))
            key_map_put(&live, entry->key, entry->value);
        else
            shadow_free(entry->value);
    }
    key_map_free(&global->shadows);
    global->shadows = live;
    global->heap_bytes = memory->heap_bytes;
}

void global_races_free(struct global_races *global)
{
    KEY_MAP_FOR_EACH (entry, &global->shadows)
        shadow_free(entry->value);
    key_map_free(&global->shadows);
    released_free(&global->handover.released);
    LIST_FREE(&global->handover.storing);
}
