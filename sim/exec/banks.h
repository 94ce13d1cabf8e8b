/* How many passes a warp's shared or constant access takes, by the rule of each generation. */
#pragma once

#include "sim/core/config.h"

enum access_kind { ACCESS_LOAD, ACCESS_STORE, ACCESS_ATOMIC };

struct bank_passes {
    uint32_t passes;
    uint32_t conflicts;         /* passes beyond the first of each lane group */
    uint8_t pass_of[WARP_SIZE]; /* for each active lane, the pass that serves its first word */
};

static inline uint32_t bank_count(enum banking_rule rule)
{
    return rule == BANKS_HALF_WARP ? 16 : 32;
}

/* Each active lane accesses `bytes` aligned bytes at its offset in the block's shared memory. */
struct bank_passes bank_passes(enum banking_rule rule, const uint64_t offsets[WARP_SIZE], uint32_t mask,
                               uint32_t bytes, enum access_kind kind);
/* The constant cache serves one address at a time. */
uint32_t constant_passes(enum banking_rule rule, const uint64_t addresses[WARP_SIZE], uint32_t mask);
/* The most lanes that use one address. */
uint32_t most_on_one_address(const uint64_t addresses[WARP_SIZE], uint32_t mask);
