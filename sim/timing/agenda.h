/* What happens to an SM's warps in one epoch: a timing wheel, with which the SM finds its ready warps without
 * a search. Each bit of a mask is a warp. */
#pragma once

#include <string.h>

#include "sim/timing/moment.h"

enum { MAX_EPOCH_CYCLES = 256, AGENDA_CYCLES = 2 * MAX_EPOCH_CYCLES };

struct agenda {
    moment start, end;
    /* A ring. Whatever falls after the epoch lands in the entry for `end`, and is worked out afresh for the
     * next. */
    struct agenda_entry {
        uint64_t woken;     /* their operands are ready */
        uint64_t unblocked; /* the unit that they want is free again */
    } entries[AGENDA_CYCLES];
};

static inline void agenda_init(struct agenda *agenda, uint64_t start, uint64_t end)
{
    agenda->start = moment_after(0, start);
    agenda->end = moment_after(0, end);
    size_t first = start % AGENDA_CYCLES, count = end - start + 1,
           straight = MIN(count, AGENDA_CYCLES - first);
    memset(agenda->entries + first, 0, straight * sizeof *agenda->entries);
    memset(agenda->entries, 0, (count - straight) * sizeof *agenda->entries);
}

/* `when` is not before the epoch. */
ALWAYS_INLINE struct agenda_entry *agenda_at(struct agenda *agenda, moment when)
{
    return &agenda->entries[moment_cycle(MIN(when, agenda->end)) % AGENDA_CYCLES];
}
