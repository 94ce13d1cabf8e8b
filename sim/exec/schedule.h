/* Seeded orders of blocks and warps. A correct kernel gives the same results in all of them. */
#pragma once

#include "sim/exec/launch.h"

/* The next number of a sequence that depends only on the first state. */
static inline uint64_t schedule_draw(uint64_t *state)
{
    *state = split_mix(*state);
    return *state;
}

/* From 1 to 2^bits, with small numbers as likely as large ones. */
static inline uint32_t schedule_draw_length(uint64_t *state, unsigned bits)
{
    uint64_t draw = schedule_draw(state);
    return 1 + (uint32_t)(draw >> 32) % (1U << draw % (bits + 1));
}

/* The block that starts in this position. Each round permutes the numbers below a power of two, and rounds
 * repeat until the number is a block's. */
static inline uint64_t schedule_block(const struct launch *launch, uint64_t position)
{
    if (!launch->schedule_seed || launch->block_count == 1)
        return position;
    unsigned bits = highest_bit(launch->block_count - 1) + 1;
    uint64_t all = UINT64_MAX >> (64 - bits);
    do {
        uint64_t state = launch->schedule_seed;
        for (unsigned step = 0; step < 3; step++) {
            uint64_t key = schedule_draw(&state);
            position = (position * (key | 1) + (key >> 24)) & all;
            position ^= position >> (bits + 1) / 2;
        }
    } while (position >= launch->block_count);
    return position;
}
