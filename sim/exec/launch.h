/* What all SMs know of a launch. It is read-only while they run. */
#pragma once

#include "sim/core/finding.h"
#include "sim/load/occupancy.h"
#include "sim/load/program.h"

struct launch {
    const struct program *program;
    const struct gpu_config *config;
    struct device_memory *memory;
    uint32_t grid[3], block[3];
    uint32_t global_offset[3], work_dimensions; /* for OpenCL */
    uint64_t block_count;
    uint32_t warps_per_block;
    struct occupancy occupancy;
    bool is_timed;
    uint64_t schedule_seed;             /* not 0: blocks and warps run in a shuffled order */
    const struct acceptances *accepted; /* may be NULL */

    const struct divergence_policy *divergence;
    uint64_t number;      /* among the device's launches, from 1 */
    uint64_t start_cycle; /* of the device's clock */
    uint64_t workspace;   /* the address of a cooperative launch's zeroed workspace, or 0 */
    uint32_t threads_per_block, blocks_per_sm;
    uint32_t dynamic_shared_bytes, shared_bytes;
    struct space_map shared;
    uint8_t *parameters;
    char *constants;
    uint32_t (*thread_ids)[3][WARP_SIZE]; /* by warp of a block */
    struct arena arena;
};

/* Needs `program`, `grid`, `block` and `dynamic_shared_bytes`. Lays out shared memory and copies the
 * parameters. Where `shared_argument_bytes` (if not NULL) is not 0, that parameter gets a shared array of its
 * own. */
void launch_lay_out(struct launch *launch, const void *parameters, const uint32_t *shared_argument_bytes);
/* Needs all the other fields. Fills in the constants. */
void launch_fill_constants(struct launch *launch);
void launch_free(struct launch *launch);

/* Whether it is likely to touch most of the state of its SMs and caches, so that huge pages pay off. */
static inline bool launch_is_large(const struct launch *launch)
{
    enum { LARGE_LAUNCH_WARPS = 512 };
    return launch->block_count >= LARGE_LAUNCH_WARPS / launch->warps_per_block;
}

void launch_block_position(const struct launch *launch, uint64_t number, uint32_t position[3]);
/* The value of a clock register, this many cycles into the launch. */
uint64_t launch_clock(const struct launch *launch, enum special_register special, uint64_t cycle);
