/* The policies for warp scheduling, block placement and cache replacement (docs/extending.md). */
#include "sim/timing/policies.h"

static unsigned greedy_then_oldest(uint64_t ready, uint64_t last)
{
    uint64_t greedy = ready & last;
    return lowest_bit(greedy ? greedy : ready);
}

/* Loose: a warp that is not ready loses its turn. */
static unsigned next_warp_in_turn(uint64_t ready, uint64_t last)
{
    uint64_t younger = ready & -(last << 1);
    return lowest_bit(younger ? younger : ready);
}

extern inline unsigned greedy_then_next(uint64_t ready, uint64_t last);

static unsigned youngest_first(uint64_t ready, UNUSED uint64_t last)
{
    return highest_bit(ready);
}

scheduling_policy *const scheduling_policies[] = {greedy_then_oldest, next_warp_in_turn, greedy_then_next,
                                                  youngest_first};

static uint32_t next_sm_in_turn(const uint8_t *free_places, uint32_t sm_count, uint32_t last)
{
    uint32_t sm = last;
    do
        sm = sm + 1 < sm_count ? sm + 1 : 0;
    while (!free_places[sm]);
    return sm;
}

static uint32_t first_sm_with_room(const uint8_t *free_places, uint32_t sm_count, UNUSED uint32_t last)
{
    return next_sm_in_turn(free_places, sm_count, sm_count - 1);
}

placement_policy *const placement_policies[] = {next_sm_in_turn, first_sm_with_room};

static unsigned least_recently_used(UNUSED unsigned position)
{
    return 0;
}

static unsigned first_in_first_out(unsigned position)
{
    return position;
}

replacement_policy *const replacement_policies[] = {least_recently_used, first_in_first_out};
