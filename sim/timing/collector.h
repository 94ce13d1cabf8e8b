/* A scheduler's register banks and operand collector. An operation holds a collector unit from its issue
 * until it has read its registers; each bank gives one register a cycle, to the oldest operation first.
 * Writes have ports of their own. */
#pragma once

#include "sim/timing/plan.h"

enum { MAX_REGISTER_BANKS = 16, MAX_COLLECTOR_UNITS = 16 };

struct collector {
    uint32_t bank_mask, unit_count, read_cycles;
    uint32_t issued;
    uint64_t bank_free[MAX_REGISTER_BANKS];
    uint64_t dispatches[MAX_COLLECTOR_UNITS]; /* a ring: of the latest operations */
};

static inline struct collector collector_make(const struct gpu_config *config)
{
    return (struct collector){.bank_mask = config->register_banks - 1,
                              .unit_count = config->collector_units,
                              .read_cycles = config->operand_read_cycles};
}

/* Returns the cycle after the last read. */
ALWAYS_INLINE uint64_t collector_read_bank(struct collector *collector,
                                           const struct planned_operation *operation, unsigned index,
                                           unsigned swizzle, uint64_t cycle)
{
    uint64_t *bank = &collector->bank_free[(operation->banks[index] + swizzle) & collector->bank_mask];
    uint64_t reads = operation->bank_reads[index];
    *bank = later(*bank, cycle) + reads;
    return *bank & -(uint64_t)(reads > 0);
}

/* Collects the operands of an operation that issues at `cycle`. Returns by how many cycles its dispatch is
 * late. */
ALWAYS_INLINE uint64_t collector_collect(struct collector *collector,
                                         const struct planned_operation *operation, unsigned swizzle,
                                         uint64_t cycle)
{
    uint64_t on_time = cycle + collector->read_cycles, dispatch = on_time;
    for (unsigned i = 0; i < USUAL_BANKS; i++)
        dispatch = later(dispatch, collector_read_bank(collector, operation, i, swizzle, cycle));
    for (unsigned i = USUAL_BANKS; UNLIKELY(i < operation->bank_count); i++)
        dispatch = later(dispatch, collector_read_bank(collector, operation, i, swizzle, cycle));
    collector->dispatches[collector->issued++ % MAX_COLLECTOR_UNITS] = dispatch;
    return dispatch - on_time;
}

/* When the next operation can have a unit. Units are handed out in turn. */
ALWAYS_INLINE uint64_t collector_free_cycle(const struct collector *collector)
{
    return collector->dispatches[(collector->issued - collector->unit_count) % MAX_COLLECTOR_UNITS];
}
