/* Cuts a launch into epochs. An epoch is no longer than the shortest round trip to what the SMs share, so no
 * answer is needed in the epoch of its request. */
#include "sim/timing/timing.h"

#include "sim/timing/partition.h"
#include "sim/timing/pipeline.h"

struct timing {
    const struct gpu_config *config;
    uint32_t host_threads;
    struct l2 l2;
    struct partition partitions[MAX_PARTITIONS];

    /* Of the present launch. */
    const struct launch *launch;
    struct plan plan;
    struct dispatcher dispatcher;
    struct tag_store sm_tags;
    struct pipeline *pipelines;
    uint32_t sm_count;
    uint64_t retired_blocks;

    /* Of the present epoch. */
    uint64_t start, end;
    bool *is_busy;
    LIST(struct link *) busy_links;
};

struct timing *timing_create(const struct gpu_config *config, uint32_t host_threads)
{
    struct timing *timing = alloc_aligned(sizeof *timing);
    timing->config = config;
    timing->host_threads = host_threads;
    timing->is_busy = alloc_zeroed(config->sm_count, sizeof *timing->is_busy);
    l2_init(&timing->l2, config);
    return timing;
}

void timing_free(struct timing *timing)
{
    if (!timing)
        return;
    l2_destroy(&timing->l2);
    for (unsigned i = 0; i < MAX_PARTITIONS; i++)
        partition_destroy(&timing->partitions[i]);
    free(timing->is_busy);
    LIST_FREE(&timing->busy_links);
    free(timing);
}

void timing_begin_launch(struct timing *timing, const struct launch *launch, const struct timed_form *form,
                         struct sm *const *sms, uint32_t sm_count, bool warm_caches)
{
    timing->launch = launch;
    timing->sm_count = sm_count;
    timing->retired_blocks = timing->start = timing->end = 0;
    l2_begin_launch(&timing->l2, warm_caches, launch_is_large(launch));
    plan_init(&timing->plan, form, timing->config);
    dispatcher_init(&timing->dispatcher, launch, sm_count);

    size_t tags = load_store_tag_count(timing->config, pipeline_shared_bytes(launch));
    tag_store_reset(&timing->sm_tags, tags * sm_count, launch_is_large(launch));
    timing->pipelines = alloc_aligned(sm_count * sizeof *timing->pipelines);
    for (uint32_t sm = 0; sm < sm_count; sm++)
        pipeline_init(&timing->pipelines[sm], sms[sm], &timing->plan, timing->sm_tags.lines + sm * tags);
}

/* Tells the dispatcher of the blocks that ended. Returns the first cycle at which anything will happen. */
static uint64_t close_epoch(struct timing *timing)
{
    uint64_t next = NEVER_CYCLE;
    for (uint32_t sm = 0; sm < timing->sm_count; sm++) {
        struct pipeline *pipeline = &timing->pipelines[sm];
        next = MIN(next, pipeline->next_cycle);
        if (pipeline->retirements.count == 0)
            continue;
        LIST_FOR_EACH (cycle, &pipeline->retirements) {
            uint64_t free_cycle = later(*cycle + timing->config->block_turnaround_cycles, timing->end);
            dispatcher_add_vacancy(&timing->dispatcher, (struct vacancy){free_cycle, sm});
        }
        timing->retired_blocks += pipeline->retirements.count;
        pipeline->retirements.count = 0;
    }
    return MIN(next, dispatcher_next_cycle(&timing->dispatcher));
}

bool timing_begin_epoch(struct timing *timing)
{
    uint64_t next = close_epoch(timing);
    if (next == NEVER_CYCLE && timing->retired_blocks == timing->launch->block_count)
        return false;
    if (next != NEVER_CYCLE) {
        timing->start = next;
        timing->end = next + MIN(l2_shortest_round_trip(timing->config), MAX_EPOCH_CYCLES);
    }
    while (dispatcher_next_cycle(&timing->dispatcher) < timing->end) {
        struct block_start start = dispatcher_take(&timing->dispatcher);
        struct pipeline *pipeline = &timing->pipelines[start.sm];
        ARENA_PUSH(&pipeline->sm->arena, &pipeline->arrivals, start);
    }
    timing->busy_links.count = 0;
    for (uint32_t sm = 0; sm < timing->sm_count; sm++) {
        struct pipeline *pipeline = &timing->pipelines[sm];
        timing->is_busy[sm] = pipeline->next_cycle < timing->end || pipeline->arrivals.count > 0;
        if (timing->is_busy[sm])
            LIST_PUSH(&timing->busy_links, &pipeline->memory.link);
    }
    return true;
}

bool timing_sm_is_busy(const struct timing *timing, uint32_t sm)
{
    return timing->is_busy[sm];
}

void timing_advance_sm(struct timing *timing, uint32_t sm)
{
    /* With fewer, they stay in their thread's cache, and the following one may be another thread's. */
    enum { SMS_THAT_FILL_A_CACHE = 32 };
    bool looks_ahead =
        timing->sm_count >= SMS_THAT_FILL_A_CACHE * timing->host_threads && sm + 1 < timing->sm_count;
    pipeline_advance(&timing->pipelines[sm], looks_ahead ? &timing->pipelines[sm + 1] : NULL, timing->start,
                     timing->end);
}

uint32_t timing_partition_count(const struct timing *timing)
{
    return l2_partition_count(timing->config);
}

void timing_serve(struct timing *timing, uint32_t partition)
{
    partition_serve(&timing->partitions[partition], partition, &timing->l2, timing->busy_links.items,
                    timing->busy_links.count, timing->start);
}

struct timing_result timing_end_launch(struct timing *timing, uint64_t counters[COUNTER_COUNT])
{
    uint64_t cycles = 0;
    for (uint32_t sm = 0; sm < timing->sm_count; sm++) {
        link_receive(&timing->pipelines[sm].memory.link);
        cycles = later(cycles, pipeline_last_cycle(&timing->pipelines[sm]));
    }
    for (uint32_t sm = 0; sm < timing->sm_count; sm++) {
        pipeline_count(&timing->pipelines[sm], cycles, counters);
        pipeline_destroy(&timing->pipelines[sm]);
    }
    free(timing->pipelines);
    tag_store_free(&timing->sm_tags);
    dispatcher_destroy(&timing->dispatcher);
    plan_destroy(&timing->plan);
    l2_end_launch(&timing->l2, cycles, counters);
    return (struct timing_result){cycles + timing->config->launch_cycles, timing->config->launch_cycles};
}
