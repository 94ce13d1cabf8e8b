/* A scheduler's register banks and operand collector. An operation holds a collector unit from its issue
 * until it has read its registers; each bank gives one register a cycle, to the oldest operation first.
 * Writes have ports of their own. */
#pragma once

#include "sim/timing/moment.h"

enum { MAX_COLLECTOR_UNITS = 16 };

/* A count below 128 for each bank, a byte each, so that all banks are worked on at once. With fewer than 8
 * banks the bytes repeat, which makes a warp's swizzle a rotation. */
typedef uint64_t bank_counts;

#define EACH_BANK UINT64_C(0x0101010101010101)
#define BANK_CARRIES (EACH_BANK * 0x80)

struct collector {
    bank_counts queued; /* reads that the banks had yet to make at `cycle` */
    uint64_t cycle;
    bank_counts slack;      /* added to a queue that is too long for an operation to be on time, it carries */
    uint64_t crowded_until; /* only before this cycle can the units run out */
    uint64_t conflict_cycles;
    uint32_t unit_count, read_cycles, taken;
    uint64_t dispatches[MAX_COLLECTOR_UNITS]; /* a ring: of the latest operations */
};

struct collector collector_make(const struct gpu_config *config);
/* One read of a register. */
bank_counts collector_bank_of(const struct gpu_config *config, unsigned register_number);

static inline bank_counts collector_swizzle(bank_counts reads, unsigned swizzle)
{
    return reads << (8 * swizzle & 63) | reads >> (-8 * swizzle & 63);
}

static inline bank_counts collector_queued_at(const struct collector *collector, uint64_t cycle)
{
    bank_counts left = (collector->queued | BANK_CARRIES) - MIN(cycle - collector->cycle, 0x7F) * EACH_BANK;
    bank_counts not_negative = left & BANK_CARRIES;
    return left & (not_negative - (not_negative >> 7));
}

/* Queues the reads of an operation that issues at `cycle`. Returns true if it is surely on time and leaves a
 * unit free for the next; if not, call collector_take_unit. */
ALWAYS_INLINE bool collector_queue(struct collector *collector, bank_counts reads, uint64_t cycle)
{
    bank_counts queued = collector_queued_at(collector, cycle) + reads;
    collector->queued = queued;
    collector->cycle = cycle;
    return !((queued + collector->slack) & BANK_CARRIES) && cycle >= collector->crowded_until;
}

/* Returns by how many cycles the dispatch of the operation just queued is late. */
uint64_t collector_take_unit(struct collector *collector, bank_counts reads);
/* After that: when the next operation can have a unit. They are handed out in turn. */
uint64_t collector_free_cycle(const struct collector *collector);
