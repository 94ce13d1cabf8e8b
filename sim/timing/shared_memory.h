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

/* The SM makes a pass each cycle, but those of one scheduler follow at their latency. A store also hands over
 * its data. */
static inline unsigned shared_memory_issue_cycles(const struct gpu_config *config,
                                                  const struct planned_operation *planned,
                                                  unsigned counted_passes)
{
    unsigned passes = shared_memory_passes(planned, counted_passes);
    unsigned conflicts = passes - MIN(passes, shared_memory_least_passes(config));
    return MAX(conflicts * config->conflict_latency + config->memory_issue_cycles,
               planned->write_count ? 0 : config->global_issue_cycles);
}

/* A load, store or atomic that the unit does in one go. With no passes, no lane is active. */
ALWAYS_INLINE struct memory_timing shared_memory_access(struct load_store_unit *unit,
                                                        const struct planned_operation *planned,
                                                        unsigned counted_passes, bool has_result,
                                                        uint64_t cycle)
{
    const struct gpu_config *config = unit->config;
    if (counted_passes == 0) {
        uint64_t start = book(&unit->free_cycle, cycle, config->shared_pass_cycles);
        return (struct memory_timing){start, moment_at(start + config->shared_latency, STALL_SHARED_MEMORY),
                                      0, false};
    }
    uint64_t passes = shared_memory_passes(planned, counted_passes);
    uint64_t pass_cycles =
        planned->traits & TRAIT_ATOMIC ? config->shared_atomic_cycles : config->shared_pass_cycles;
    uint64_t start = book(&unit->free_cycle, cycle, passes * pass_cycles);
    uint64_t conflicts = passes - MIN(passes, shared_memory_least_passes(config));
    uint64_t done = start + conflicts * later(pass_cycles, config->conflict_latency) + config->shared_latency;
    return (struct memory_timing){start, moment_at(done, STALL_SHARED_MEMORY),
                                  moment_at(has_result ? done : unit->free_cycle, STALL_SHARED_MEMORY),
                                  false};
}

/* An atomic that is a loop of compare-and-swap, and has active lanes. */
struct memory_timing shared_memory_retry(struct load_store_unit *unit, const struct memory_operation *memory);
