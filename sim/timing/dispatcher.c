/* Block dispatch. The occupancy says how many places an SM has; the placement policy picks among the free. */
#include "sim/timing/dispatcher.h"

void dispatcher_init(struct dispatcher *dispatcher, const struct launch *launch, uint32_t sm_count)
{
    *dispatcher = (struct dispatcher){
        .launch = launch,
        .sm_count = sm_count,
        .last_sm = sm_count - 1,
        .free_places = alloc_zeroed(sm_count, 1),
        .free_place_count = sm_count * launch->occupancy.blocks,
    };
    memset(dispatcher->free_places, (int)launch->occupancy.blocks, sm_count);
}

void dispatcher_destroy(struct dispatcher *dispatcher)
{
    free(dispatcher->free_places);
    LIST_FREE(&dispatcher->vacancies);
}

void dispatcher_add_vacancy(struct dispatcher *dispatcher, struct vacancy vacancy)
{
    uint32_t at = dispatcher->vacancies.count;
    LIST_PUSH(&dispatcher->vacancies, vacancy);
    struct vacancy *heap = dispatcher->vacancies.items;
    for (; at > 0 && heap[(at - 1) / 2].cycle > vacancy.cycle; at = (at - 1) / 2)
        heap[at] = heap[(at - 1) / 2];
    heap[at] = vacancy;
}

static void open_earliest_vacancy(struct dispatcher *dispatcher)
{
    struct vacancy *heap = dispatcher->vacancies.items;
    dispatcher->free_places[heap[0].sm]++;
    dispatcher->free_place_count++;

    struct vacancy last = LIST_POP(&dispatcher->vacancies);
    uint32_t at = 0, count = dispatcher->vacancies.count;
    for (uint32_t child = 1; child < count; at = child, child = 2 * at + 1) {
        child += child + 1 < count && heap[child + 1].cycle < heap[child].cycle;
        if (heap[child].cycle >= last.cycle)
            break;
        heap[at] = heap[child];
    }
    heap[at] = last;
}

uint64_t dispatcher_next_cycle(const struct dispatcher *dispatcher)
{
    uint64_t cycle = dispatcher->free_tick / TICKS_PER_CYCLE;
    if (dispatcher->next_block == dispatcher->launch->block_count)
        return NEVER_CYCLE;
    if (dispatcher->free_place_count > 0)
        return cycle;
    return dispatcher->vacancies.count > 0 ? later(cycle, dispatcher->vacancies.items[0].cycle) : NEVER_CYCLE;
}

struct block_start dispatcher_take(struct dispatcher *dispatcher)
{
    const struct gpu_config *config = dispatcher->launch->config;
    uint64_t cycle = dispatcher_next_cycle(dispatcher);
    book(&dispatcher->free_tick, cycle * TICKS_PER_CYCLE, config->block_dispatch_cycles);
    while (dispatcher->vacancies.count > 0 && dispatcher->vacancies.items[0].cycle <= cycle)
        open_earliest_vacancy(dispatcher);

    placement_policy *place = placement_policies[config->block_placement];
    dispatcher->last_sm = place(dispatcher->free_places, dispatcher->sm_count, dispatcher->last_sm);
    dispatcher->free_places[dispatcher->last_sm]--;
    dispatcher->free_place_count--;
    return (struct block_start){dispatcher->next_block++, cycle, dispatcher->last_sm};
}
