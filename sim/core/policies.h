/* The policies for warp scheduling, block placement and cache replacement. A new one is a function and a row
 * of its list, both in this file (docs/extending.md); the settings take their choices from the lists. */
#pragma once

#include "isa/util.h"

/* Each bit is a warp, the oldest lowest. `ready` is not empty; `last` is the scheduler's last choice, or 0.
 * Returns the number of the bit that issues. */
typedef unsigned scheduling_policy(uint64_t ready, uint64_t last);

static inline unsigned greedy_then_oldest(uint64_t ready, uint64_t last)
{
    uint64_t greedy = ready & last;
    return lowest_bit(greedy ? greedy : ready);
}

/* Loose: a warp that is not ready loses its turn. */
static inline unsigned next_warp_in_turn(uint64_t ready, uint64_t last)
{
    uint64_t younger = ready & -(last << 1);
    return lowest_bit(younger ? younger : ready);
}

static inline unsigned greedy_then_next(uint64_t ready, uint64_t last)
{
    uint64_t from_last = ready & -last;
    return lowest_bit(from_last ? from_last : ready);
}

static inline unsigned youngest_first(uint64_t ready, UNUSED uint64_t last)
{
    return highest_bit(ready);
}

/* Greedy; then the next warp of the youngest group that has a ready one, so that new blocks get going early
 * and no warp of a group is left for last. Not static: the issue loop knows it by its address, and inlines
 * it. */
inline unsigned youngest_group(uint64_t ready, uint64_t last)
{
    enum { GROUP_WARPS = 16 };
    unsigned first_in_group = (__builtin_clzll(ready) ^ 63) & -GROUP_WARPS;
    uint64_t group = ready >> first_in_group << first_in_group;
    uint64_t from_last = (ready & last) | (group & -last);
    return (unsigned)__builtin_ctzll(from_last ? from_last : group);
}

#define SCHEDULING_POLICIES(X)                  \
    X("greedy-then-oldest", greedy_then_oldest) \
    X("round-robin", next_warp_in_turn)         \
    X("greedy-then-next", greedy_then_next)     \
    X("youngest", youngest_first)               \
    X("youngest-group", youngest_group)

/* Returns an SM whose `free_places` is not zero; there is one. `last` got the previous block. */
typedef uint32_t placement_policy(const uint8_t *free_places, uint32_t sm_count, uint32_t last);

static inline uint32_t next_sm_in_turn(const uint8_t *free_places, uint32_t sm_count, uint32_t last)
{
    uint32_t sm = last;
    do
        sm = sm + 1 < sm_count ? sm + 1 : 0;
    while (!free_places[sm]);
    return sm;
}

static inline uint32_t first_sm_with_room(const uint8_t *free_places, uint32_t sm_count, UNUSED uint32_t last)
{
    return next_sm_in_turn(free_places, sm_count, sm_count - 1);
}

#define PLACEMENT_POLICIES(X)         \
    X("round-robin", next_sm_in_turn) \
    X("fill", first_sm_with_room)

/* A set is a queue: a new line enters at position 0, and the last one leaves. Returns the position, no later
 * than its present one, to which a hit moves a line. */
typedef unsigned replacement_policy(unsigned position);

static inline unsigned least_recently_used(UNUSED unsigned position)
{
    return 0;
}

static inline unsigned first_in_first_out(unsigned position)
{
    return position;
}

#define REPLACEMENT_POLICIES(X)   \
    X("lru", least_recently_used) \
    X("fifo", first_in_first_out)

/* The names in a list, with spaces between them. */
#define POLICY_NAME(name, function) " " name
#define POLICY_NAMES(list) (&(list(POLICY_NAME))[1])
