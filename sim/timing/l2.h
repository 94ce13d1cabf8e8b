/* What the SMs share: slices of L2, each with an atomic unit and a DRAM channel. With two halves, a line has
 * a home slice in one and may have a copy in that slice's twin in the other. Twins are in one partition, and
 * partitions share nothing, so they can be served in parallel. */
#pragma once

#include "sim/timing/cache.h"
#include "sim/timing/dram.h"
#include "sim/timing/link.h"

enum { MAX_ATOMIC_QUEUE = 256 };

struct l2_slice {
    _Alignas(
        64) struct cache cache; /* a line's arrival is the cycle at which an SM of this half can have it */
    struct dram_channel dram;
    uint64_t read_free_tick, write_free_tick, bridge_free_tick, atomic_free_tick;
    uint64_t distance_cycles;
    uint64_t last_line_read; /* plus one */
    uint64_t hit_sectors, miss_sectors;
    uint64_t atomic_count;
    uint64_t last_atomic;                     /* its line and sectors */
    uint64_t atomic_places[MAX_ATOMIC_QUEUE]; /* a ring of the ticks at which the last atomics were done */
};

struct l2 {
    const struct gpu_config *config;
    struct tag_store tags;
    struct l2_slice *slices; /* twins are neighbours */
    uint64_t origin;         /* cycles of earlier launches whose lines are still here */
};

void l2_init(struct l2 *l2, const struct gpu_config *config);
void l2_destroy(struct l2 *l2);
void l2_begin_launch(struct l2 *l2, bool keep_lines, bool is_large);
void l2_end_launch(struct l2 *l2, uint64_t cycles, uint64_t counters[COUNTER_COUNT]);
/* Requests must come in the order of their cycles. */
void l2_answer(struct l2 *l2, struct request *request);

static inline struct l2_slice *l2_near_slice(const struct l2 *l2, const struct request *request)
{
    return &l2->slices[(request->slice & -l2->config->l2_halves) + request->half];
}

/* Asks the host for the tags that a request will soon need. */
static inline void l2_prefetch(const struct l2 *l2, const struct request *request)
{
    cache_prefetch(&l2->slices[request->slice].cache, request->index);
    cache_prefetch(&l2_near_slice(l2, request)->cache, request->index);
}

static inline uint32_t l2_shortest_round_trip(const struct gpu_config *config)
{
    return config->l2_kb ? MIN(config->l2_latency, config->dram_latency) : config->dram_latency;
}

static inline uint32_t l2_partition_count(const struct gpu_config *config)
{
    return MIN(config->memory_slices / config->l2_halves, MAX_PARTITIONS);
}

/* Memory is dealt out by rows. Each round covers all the slices, starting one further on than the last or,
 * now and then, at a random one, and changes between the halves after every few. */
static inline void l2_route(const struct gpu_config *config, struct request *request)
{
    enum { ROWS_IN_ONE_HALF = 8, ROUNDS_IN_ORDER = 8 };
    uint32_t slices = config->memory_slices, pairs = slices >> (config->l2_halves - 1);
    uint64_t row = dram_row(config, request->line), round = row / slices;
    uint32_t turn = ((uint32_t)(row % slices + round % ROUNDS_IN_ORDER) +
                     (uint32_t)(split_mix(round / ROUNDS_IN_ORDER) >> 40)) %
                    slices;
    uint32_t pair = turn < pairs ? turn : turn - pairs;
    uint32_t half = ((turn >= pairs) + pair / ROWS_IN_ONE_HALF) & (config->l2_halves - 1);
    request->index =
        (uint32_t)(round * 2 * config->slice_interleave_lines + dram_column(config, request->line));
    request->slice = (uint16_t)(pair * config->l2_halves + half);
    request->partition = pair % MAX_PARTITIONS;
}
