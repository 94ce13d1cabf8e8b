/* When things happen, as the engine sees it. In each epoch the engine calls timing_begin_epoch, then
 * timing_advance_sm for each busy SM (in parallel), then timing_serve for each partition (in parallel, beside
 * the commit of stores and atomics). Warps that await the commit are ready when their SM is next advanced. */
#pragma once

#include "sim/exec/sm.h"

struct timed_form;

/* One for each device, so that L2 can stay warm between launches. It keeps `config`. */
struct timing *timing_create(const struct gpu_config *config, uint32_t host_threads);
void timing_free(struct timing *timing);

/* `sms` holds the first `sm_count` SMs: fewer than the GPU's if the grid has fewer blocks. */
void timing_begin_launch(struct timing *timing, const struct launch *launch, const struct timed_form *form,
                         struct sm *const *sms, uint32_t sm_count, bool warm_caches);

/* Skips idle time and hands out the blocks that start in the next epoch. Returns false once every block has
 * retired. If every resident warp waits for ever, it returns true and no SM is busy. */
bool timing_begin_epoch(struct timing *timing);
bool timing_sm_is_busy(const struct timing *timing, uint32_t sm);
void timing_advance_sm(struct timing *timing, uint32_t sm);
uint32_t timing_partition_count(const struct timing *timing);
void timing_serve(struct timing *timing, uint32_t partition);

struct timing_result {
    uint64_t cycles;        /* with the fixed launch cost */
    uint64_t launch_cycles; /* that cost */
};

/* Also after a fault. Adds the counters that no SM holds to `counters`. */
struct timing_result timing_end_launch(struct timing *timing, uint64_t counters[COUNTER_COUNT]);
