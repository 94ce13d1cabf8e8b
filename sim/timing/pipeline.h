/* The timing state of one SM. pipeline.c takes it through an epoch; issue.c issues operations. */
#pragma once

#include "sim/timing/collector.h"
#include "sim/timing/dispatcher.h"
#include "sim/timing/feed.h"
#include "sim/timing/instruction_cache.h"
#include "sim/timing/load_store.h"

enum { MAX_RESIDENT_WARPS = 64, MAX_SCHEDULERS = 8, MAX_MEMORY_QUEUE = 16 };

/* A mask of warps has a bit for each rank. */
struct scheduler {
    _Alignas(64) moment free;
    uint64_t accounted; /* the cycles before this are counted as issues or stalls */
    uint64_t warps, last_choice;
    moment unit_free[UNIT_KIND_COUNT];
    uint64_t wanted_by[UNIT_KIND_COUNT]; /* warps whose next operation needs the unit */
    uint64_t jump_free_cycle;
    uint32_t memory_operations;
    uint64_t memory_starts[MAX_MEMORY_QUEUE]; /* a ring: when the latest ones leave the queue */
    struct collector collector;
};

/* How far a block's warps have been issued. Execution may be further on. */
struct timed_block {
    uint64_t waiting; /* at a BACKLOG_ARRIVAL, by index_in_sm */
    uint32_t waiting_count, live_count;
};

struct pipeline {
    /* What the serial part of an epoch reads and writes. */
    _Alignas(64) uint64_t next_cycle; /* NEVER_CYCLE if nothing will happen */
    LIST(struct block_start) arrivals;
    LIST(uint64_t) retirements; /* cycles, in the last epoch */

    struct sm *sm;
    const struct gpu_config *config;
    const struct plan *plan;
    struct feeder feeder;
    struct timed_block *blocks; /* by index_in_sm */
    struct timed_warp *by_rank[MAX_RESIDENT_WARPS];
    struct scheduler *scheduler_of[MAX_RESIDENT_WARPS]; /* by rank */
    uint32_t rank_count;
    uint64_t start_free_tick;
    uint64_t stalls[REASON_COUNT];
    struct scheduler *schedulers;
    struct instruction_cache code;
    struct load_store_unit memory;
};

/* The shared memory that an SM's blocks take. */
uint32_t pipeline_shared_bytes(const struct launch *launch);
/* `tags` are load_store_tag_count empty lines. */
void pipeline_init(struct pipeline *pipeline, struct sm *sm, const struct plan *plan,
                   struct cache_line *tags);
void pipeline_destroy(struct pipeline *pipeline);
/* Starts the blocks that have arrived, and runs the cycles from `start` up to `end`. Meanwhile the host
 * fetches the state of `following`, unless that is NULL. */
void pipeline_advance(struct pipeline *pipeline, const struct pipeline *following, uint64_t start,
                      uint64_t end);
/* The cycle by which all that the SM did is complete. */
uint64_t pipeline_last_cycle(const struct pipeline *pipeline);
/* Adds the issues and stalls of a launch that took `cycles`. */
void pipeline_count(const struct pipeline *pipeline, uint64_t cycles, uint64_t counters[COUNTER_COUNT]);
