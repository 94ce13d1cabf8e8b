/* How many blocks an SM holds at once. */
#pragma once

#include "sim/core/config.h"

struct block_needs {
    uint32_t threads, registers_per_thread, shared_bytes, barriers;
};

enum occupancy_limit {
    LIMIT_WARPS,
    LIMIT_BLOCKS,
    LIMIT_REGISTERS,
    LIMIT_SHARED,
    LIMIT_BARRIERS,
    LIMIT_COUNT
};

extern const char *const occupancy_limit_names[LIMIT_COUNT];

struct occupancy {
    uint32_t blocks;                 /* 0: the block does not fit */
    uint32_t warps;                  /* in those blocks */
    uint32_t blocks_by[LIMIT_COUNT]; /* what each resource would allow; UINT32_MAX if it is not used */
    enum occupancy_limit limit;
    uint32_t shared_bytes; /* that a block takes from the SM, after rounding */
};

struct occupancy occupancy_of(const struct gpu_config *config, struct block_needs needs);
/* The most registers a thread can have if `blocks` blocks are to be resident; 0 if no count allows that. */
uint32_t occupancy_register_budget(const struct gpu_config *config, uint32_t threads, uint32_t blocks);
