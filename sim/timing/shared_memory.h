/* The time of an access to shared memory, in the load/store unit. */
#pragma once

#include "sim/timing/load_store.h"

static inline unsigned shared_memory_least_passes(const struct gpu_config *config)
{
    return config->banking == BANKS_HALF_WARP ? 2 : 1;
}

/* `passes` are those that execution counted. */
static inline unsigned shared_memory_passes(const struct planned_operation *planned, unsigned passes)
{
    return MAX(MIN(passes, planned->most_passes), planned->least_passes);
}

/* Of a load, store or atomic that the unit does in one go. With no passes, no lane is active. */
struct shared_cost shared_memory_cost(const struct gpu_config *config,
                                      const struct planned_operation *planned, unsigned counted_passes,
                                      bool has_result);

ALWAYS_INLINE struct memory_timing shared_memory_access(struct load_store_unit *unit,
                                                        const struct shared_cost *cost, uint64_t cycle)
{
    uint64_t start = book(&unit->free_cycle, cycle, cost->busy_cycles);
    return (struct memory_timing){start, moment_after(cost->result, start),
                                  moment_after(cost->settled, start) & -(uint64_t)(cost->settled != 0),
                                  false};
}

/* An atomic that is a loop of compare-and-swap, and has active lanes. */
struct memory_timing shared_memory_retry(struct load_store_unit *unit, const struct memory_operation *memory);
