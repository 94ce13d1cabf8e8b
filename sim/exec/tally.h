/* Counts an access and describes it in the warp's trail. The quick and the general path share this. */
#pragma once

#include "sim/exec/banks.h"
#include "sim/exec/coalescer.h"
#include "sim/exec/sm.h"

/* Whether tally_begin, for an access without lines, needs no more memory. */
ALWAYS_INLINE bool tally_has_room(const struct warp *warp)
{
    return !warp->trail || warp->trail->accesses.count + 1 <= warp->trail->accesses.capacity;
}

/* Starts the op's one trail_access, with room for so many lines. The tallies below add to it. */
ALWAYS_INLINE void tally_begin(struct warp *warp, enum space space, uint32_t line_count)
{
    struct trail *trail = warp->trail;
    if (!trail)
        return;
    struct arena *arena = &warp->sm->arena;
    ARENA_PUSH(arena, &trail->accesses, (struct trail_access){{.space = (uint8_t)space}, trail->lines.count});
    if (line_count > 0)
        ARENA_RESERVE(arena, &trail->lines, line_count);
}

/* `shift` is added to each line's number. */
ALWAYS_INLINE void tally_lines(struct warp *warp, const struct transactions *transactions, uint64_t shift)
{
    struct trail *trail = warp->trail;
    if (!trail)
        return;
    uint32_t count = transactions->line_count;
    struct trail_line *lines = &trail->lines.items[trail->lines.count];
    trail->lines.count += count;
    struct access_summary *summary = &LIST_LAST(&trail->accesses).summary;
    summary->l1_passes += (uint8_t)transactions->bank_passes;
    summary->line_count += (uint16_t)count;
    for (uint32_t i = 0; i < count; i++) {
        struct trail_line line = transactions->lines[i];
        line.number += shift;
        lines[i] = line;
    }
}

ALWAYS_INLINE void tally_passes(struct warp *warp, uint32_t passes)
{
    if (warp->trail)
        LIST_LAST(&warp->trail->accesses).summary.passes = (uint8_t)passes;
}

ALWAYS_INLINE void count_global(struct sm *sm, enum access_kind kind, uint32_t sectors, uint32_t used_bytes)
{
    uint64_t *counters = sm->counters;
    if (kind == ACCESS_LOAD) {
        counters[COUNTER_GLOBAL_LOAD_REQUESTS]++;
        counters[COUNTER_GLOBAL_LOAD_SECTORS] += sectors;
        counters[COUNTER_GLOBAL_LOAD_BYTES] += used_bytes;
    } else if (kind == ACCESS_STORE) {
        counters[COUNTER_GLOBAL_STORE_REQUESTS]++;
        counters[COUNTER_GLOBAL_STORE_SECTORS] += sectors;
        counters[COUNTER_GLOBAL_STORE_BYTES] += used_bytes;
    } else {
        counters[COUNTER_GLOBAL_ATOMIC_REQUESTS]++;
        counters[COUNTER_GLOBAL_ATOMIC_SECTORS] += sectors;
    }
}

ALWAYS_INLINE void tally_global(struct warp *warp, enum access_kind kind,
                                const struct transactions *transactions, uint64_t shift)
{
    count_global(warp->sm, kind, transactions->sectors, transactions->used_bytes);
    tally_lines(warp, transactions, shift);
}

ALWAYS_INLINE void count_shared(struct sm *sm, enum access_kind kind, uint32_t passes, uint32_t conflicts)
{
    uint64_t *counters = sm->counters;
    if (kind == ACCESS_ATOMIC) {
        counters[COUNTER_SHARED_ATOMIC_REQUESTS]++;
    } else {
        counters[kind == ACCESS_LOAD ? COUNTER_SHARED_LOAD_REQUESTS : COUNTER_SHARED_STORE_REQUESTS]++;
        counters[kind == ACCESS_LOAD ? COUNTER_SHARED_LOAD_WAVEFRONTS : COUNTER_SHARED_STORE_WAVEFRONTS] +=
            passes;
        counters[COUNTER_SHARED_BANK_CONFLICTS] += conflicts;
    }
}

ALWAYS_INLINE void tally_shared(struct warp *warp, enum access_kind kind, uint32_t passes, uint32_t conflicts)
{
    count_shared(warp->sm, kind, passes, conflicts);
    tally_passes(warp, passes);
}

ALWAYS_INLINE void tally_constant(struct warp *warp, uint32_t passes, const struct transactions *transactions,
                                  uint64_t shift)
{
    warp->sm->counters[COUNTER_CONSTANT_REQUESTS]++;
    warp->sm->counters[COUNTER_CONSTANT_PASSES] += passes;
    tally_passes(warp, passes);
    tally_lines(warp, transactions, shift);
}
