/* A launch, and the blocks that are resident on each SM. During an epoch an SM writes only its own state. */
#pragma once

#include "sim/core/counters.h"
#include "sim/exec/warp.h"
#include "sim/load/occupancy.h"

/* Read-only while SMs run. */
struct launch {
    const struct program *program;
    const struct gpu_config *config;
    struct device_memory *memory;
    uint32_t grid[3], block[3];
    uint64_t block_count;
    uint32_t warps_per_block;
    struct occupancy occupancy;
    bool is_timed;
};

struct block {
    bool is_resident;
    uint64_t number; /* in the grid, x fastest */
    uint32_t index_in_sm;
    struct warp *warps; /* launch.warps_per_block of them */
    uint32_t live_warps;
};

struct sm {
    const struct launch *launch;
    uint32_t index;
    uint64_t cycle; /* since the launch began; whoever advances a warp keeps it current */
    uint64_t counters[COUNTER_COUNT];
    uint32_t resident_blocks;
    uint64_t woken; /* by index_in_sm: warps that a barrier released. The reader clears it. */
};

/* Makes a block resident, with all its warps ready. There must be room for it. */
struct block *sm_start_block(struct sm *sm, uint64_t number);
/* Frees the place of a block that has no live warps. */
void sm_retire_block(struct sm *sm, struct block *block);
