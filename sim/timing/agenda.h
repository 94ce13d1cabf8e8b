/* What happens to an SM's warps in one epoch: a timing wheel that lets the SM skip idle cycles and find its
 * ready warps without a search. Each bit of a mask is a warp. */
#pragma once

#include <string.h>

#include "sim/timing/moment.h"

enum { MAX_EPOCH_CYCLES = 256 };

struct agenda {
    uint64_t start, length;
    uint64_t marked[MAX_EPOCH_CYCLES / 64 + 1]; /* cycles with an entry */
    /* Whatever falls after the epoch lands in entry `length`, and is worked out afresh for the next. */
    struct agenda_entry {
        uint64_t woken, unblocked;
    } entries[MAX_EPOCH_CYCLES + 1];
};

static inline void agenda_init(struct agenda *agenda, uint64_t start, uint64_t end)
{
    agenda->start = start;
    agenda->length = end - start;
    memset(agenda->marked, 0, sizeof agenda->marked);
    memset(agenda->entries, 0, (agenda->length + 1) * sizeof *agenda->entries);
    agenda->marked[agenda->length / 64] = (uint64_t)1 << agenda->length % 64;
}

ALWAYS_INLINE struct agenda_entry *agenda_mark(struct agenda *agenda, uint64_t cycle, uint64_t warps)
{
    uint64_t index = MIN(cycle - agenda->start, agenda->length);
    agenda->marked[index / 64] |= (uint64_t)(warps != 0) << index % 64;
    return &agenda->entries[index];
}

/* At `cycle` their operands are ready. */
ALWAYS_INLINE void agenda_wake(struct agenda *agenda, uint64_t cycle, uint64_t warps)
{
    agenda_mark(agenda, cycle, warps)->woken |= warps;
}

/* At `cycle` the unit that they want is free again. */
ALWAYS_INLINE void agenda_unblock(struct agenda *agenda, uint64_t cycle, uint64_t warps)
{
    agenda_mark(agenda, cycle, warps)->unblocked |= warps;
}

/* The first cycle with an entry from `cycle` on, or the epoch's end. */
ALWAYS_INLINE uint64_t agenda_next(const struct agenda *agenda, uint64_t cycle)
{
    uint64_t index = cycle - agenda->start, word = index / 64;
    uint64_t marks = agenda->marked[word] & UINT64_MAX << index % 64;
    while (!marks)
        marks = agenda->marked[++word];
    return agenda->start + word * 64 + lowest_bit(marks);
}
