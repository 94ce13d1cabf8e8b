/* An SM's epoch: answers come in, blocks start, operations issue, requests go out. */
#include "sim/timing/pipeline.h"

#include "sim/exec/emit.h"
#include "sim/exec/schedule.h"
#include "sim/timing/issue.h"
#include "sim/timing/l2.h"

uint32_t pipeline_shared_bytes(const struct launch *launch)
{
    return launch->occupancy.blocks * launch->occupancy.shared_bytes;
}

void pipeline_init(struct pipeline *pipeline, struct sm *sm, const struct plan *plan, struct cache_line *tags)
{
    const struct launch *launch = sm->launch;
    const struct gpu_config *config = launch->config;
    *pipeline = (struct pipeline){
        .next_cycle = NEVER_CYCLE,
        .sm = sm,
        .config = config,
        .plan = plan,
        .blocks = sm_allocate(sm, launch->blocks_per_sm * sizeof *pipeline->blocks),
        .schedulers = sm_allocate(sm, config->schedulers * sizeof *pipeline->schedulers),
    };
    feeder_init(&pipeline->feeder, sm, plan);
    for (uint32_t i = 0; i < config->schedulers; i++)
        pipeline->schedulers[i].collector = collector_make(config);
    instruction_cache_init(&pipeline->code, config, plan->code_lines);
    load_store_init(&pipeline->memory, sm, pipeline_shared_bytes(launch), tags);
}

void pipeline_destroy(struct pipeline *pipeline)
{
    instruction_cache_destroy(&pipeline->code);
}

/* A shuffled schedule holds each warp back at its start, for up to a few round trips to memory. */
static uint32_t start_delay(const struct warp *warp)
{
    enum { DELAY_BITS = 11 };
    uint64_t seed = warp->sm->launch->schedule_seed;
    if (!seed)
        return 0;
    uint64_t state = split_mix(seed) + warp->block->number * WARP_SIZE + warp->index_in_block;
    return schedule_draw_length(&state, DELAY_BITS);
}

static void add_warp(struct pipeline *pipeline, struct warp *warp, uint64_t cycle)
{
    const struct gpu_config *config = pipeline->config;
    uint32_t index = warp->index_in_sm;
    uint64_t tick = book(&pipeline->start_free_tick, cycle * TICKS_PER_CYCLE, config->warp_start_cycles);
    struct timed_warp *timed = timed_warp_at(pipeline->feeder.warps, index);
    memset(timed, 0, pipeline->feeder.warps.stride);
    timed->earliest = moment_at(tick / TICKS_PER_CYCLE + start_delay(warp), STALL_IDLE);
    timed->scheduler = &pipeline->schedulers[index % config->schedulers];
    timed->index = (uint8_t)index;
    timed->block = (uint8_t)warp->block->index_in_sm;
    timed->rank = (uint8_t)pipeline->rank_count;
    timed->swizzle = config->register_swizzle ? (uint8_t)(index / config->schedulers) : 0;
    timed->needs_stretch = true;
    feed_start(&pipeline->feeder, timed);
    pipeline->by_rank[pipeline->rank_count++] = timed;
}

static void close_ranks(struct pipeline *pipeline)
{
    uint32_t count = 0;
    for (uint32_t rank = 0; rank < pipeline->rank_count; rank++) {
        struct timed_warp *timed = pipeline->by_rank[rank];
        if (timed->scheduler->last_choice == (uint64_t)1 << rank)
            timed->scheduler->last_choice = (uint64_t)!timed->is_done << count;
        if (timed->is_done)
            continue;
        timed->rank = (uint8_t)count;
        pipeline->by_rank[count++] = timed;
    }
    pipeline->rank_count = count;
}

static void assign_ranks_to_schedulers(struct pipeline *pipeline)
{
    for (uint32_t i = 0; i < pipeline->config->schedulers; i++)
        pipeline->schedulers[i].warps = 0;
    for (uint32_t rank = 0; rank < pipeline->rank_count; rank++) {
        pipeline->scheduler_of[rank] = pipeline->by_rank[rank]->scheduler;
        pipeline->scheduler_of[rank]->warps |= (uint64_t)1 << rank;
    }
}

static void start_blocks(struct pipeline *pipeline)
{
    struct sm *sm = pipeline->sm;
    close_ranks(pipeline);
    LIST_FOR_EACH (arrival, &pipeline->arrivals) {
        sm->cycle = arrival->cycle;
        struct block *block = sm_start_block(sm, arrival->block);
        pipeline->blocks[block->index_in_sm] =
            (struct timed_block){.live_count = sm->launch->warps_per_block};
        for (uint32_t i = 0; i < sm->launch->warps_per_block; i++)
            add_warp(pipeline, &block->warps[i], arrival->cycle);
    }
    pipeline->arrivals.count = 0;
    assign_ranks_to_schedulers(pipeline);
}

static uint64_t next_cycle(const struct pipeline *pipeline, uint64_t end)
{
    uint64_t next = link_next_cycle(&pipeline->memory.link, end);
    for (uint32_t rank = 0; rank < pipeline->rank_count && next > end; rank++) {
        const struct timed_warp *timed = pipeline->by_rank[rank];
        if (timed->needs_stretch)
            next = end;
        else if (timed->next)
            next = MIN(next, moment_cycle(timed->ready));
    }
    return later(next, end);
}

static void prefetch_schedulers(const struct pipeline *pipeline)
{
    prefetch_bytes(pipeline->schedulers, pipeline->config->schedulers * sizeof *pipeline->schedulers);
}

/* The other SMs have pushed this one out of the host's cache. Asking for all that the epoch will need at once
 * is much quicker than missing it piece by piece. */
static void prefetch_state(const struct pipeline *pipeline, uint64_t end)
{
    struct timed_warps warps = pipeline->feeder.warps;
    prefetch_bytes(pipeline, sizeof *pipeline);
    prefetch_schedulers(pipeline);
    for (uint32_t rank = 0; rank < pipeline->rank_count; rank++)
        __builtin_prefetch(pipeline->by_rank[rank]);
    load_store_prefetch_answers(&pipeline->memory);
    if (sm_watches(pipeline->sm, EVENT_ISSUE))
        feed_prefetch_masks(&pipeline->feeder);
    for (uint32_t rank = 0; rank < pipeline->rank_count; rank++) {
        const struct timed_warp *timed = pipeline->by_rank[rank];
        if (timed->next && scoreboard_is_known(timed->ready) && moment_cycle(timed->ready) >= end)
            continue;
        prefetch_bytes((const char *)timed + HOST_LINE_BYTES, warps.stride - HOST_LINE_BYTES);
        prefetch_bytes(timed->entry, 2 * (size_t)HOST_LINE_BYTES);
    }
}

/* Another thread may be advancing `following`, so this reads only what never changes. */
static void issue_and_prefetch(struct pipeline *pipeline, const struct pipeline *following, uint64_t start,
                               uint64_t end)
{
    prefetch_bytes(following, sizeof *following);
    struct timed_warps warps = following->feeder.warps;
    issue_epoch(pipeline, start, end,
                slow_prefetch_of(warps.memory, (size_t)warps.count * warps.stride, end - start));
    prefetch_schedulers(following);
}

void pipeline_advance(struct pipeline *pipeline, const struct pipeline *following, uint64_t start,
                      uint64_t end)
{
    prefetch_state(pipeline, end);
    load_store_receive(&pipeline->memory);
    if (pipeline->arrivals.count > 0)
        start_blocks(pipeline);
    if (following)
        issue_and_prefetch(pipeline, following, start, end);
    else
        issue_epoch(pipeline, start, end, (struct slow_prefetch){(const char *)pipeline, 0});
    link_send(&pipeline->memory.link, end);
    pipeline->next_cycle = next_cycle(pipeline, end);
}

uint64_t pipeline_last_cycle(const struct pipeline *pipeline)
{
    /* Nobody waits for the last acknowledgement to travel back. */
    uint64_t last = pipeline->memory.link.last_completion;
    last -= MIN(last, l2_shortest_round_trip(pipeline->config));
    for (uint32_t i = 0; i < pipeline->config->schedulers; i++)
        last = later(last, pipeline->schedulers[i].accounted);
    return last;
}

void pipeline_count(const struct pipeline *pipeline, uint64_t cycles, uint64_t counters[COUNTER_COUNT])
{
    uint64_t issues = 0; /* the accounted cycles that are not stalls */
    for (uint32_t i = 0; i < pipeline->config->schedulers; i++) {
        const struct scheduler *scheduler = &pipeline->schedulers[i];
        issues += scheduler->accounted;
        counters[COUNTER_SCHEDULER_CYCLES] += cycles;
        counters[STALL_IDLE] += cycles - scheduler->accounted;
        counters[COUNTER_REGISTER_CONFLICT_CYCLES] += scheduler->collector.conflict_cycles;
    }
    for (enum counter reason = STALL_IDLE; reason <= STALL_SLEEP; reason++) {
        issues -= pipeline->stalls[reason - STALL_IDLE];
        counters[reason] += pipeline->stalls[reason - STALL_IDLE];
    }
    counters[COUNTER_MACHINE_INSTRUCTIONS] += issues;
    counters[COUNTER_INSTRUCTION_MISSES] += pipeline->code.fetched;
}
