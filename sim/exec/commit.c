#include "sim/exec/commit.h"

#include "sim/exec/atomics.h"
#include "sim/exec/lanes.h"

enum { RADIX_BITS = 8, RADIX = 1 << RADIX_BITS, PREFETCH_DISTANCE = 8 };

static void apply_atomic(const struct log_entry *entry, const struct logged_atomic *atomic)
{
    const struct op *op = atomic->op;
    void *results = NULL;
    if (op->dest_count && !(op->flags & OP_RESULT_UNUSED))
        results = slot_lanes_at_level(atomic->warp, op->dest[atomic->element], atomic->level);
    bool adds_words = atomic_adds_words(op);
    FOR_ACTIVE_LANES (lane, entry->atomic_lanes) {
        uint8_t *host = entry->line + atomic->offsets[lane];
        uint64_t old = adds_words ? atomic_add_word(host, (uint32_t)atomic->operands[lane])
                                  : atomic_update(op, SPACE_GLOBAL, host, atomic->operands[lane],
                                                  atomic->swap_values[lane]);
        if (results)
            set_lane(results, op->wide_dests >> atomic->element & 1, lane, old);
    }
}

static void apply(const struct ordered_entry *ordered)
{
    const struct log_entry *entry = ordered->entry;
    if (entry->atomic_lanes)
        apply_atomic(entry, &ordered->log->atomics.items[entry->payload]);
    else
        store_log_apply(ordered->log, entry, entry->line);
}

static void prefetch(const struct ordered_entry *ordered)
{
    const struct log_entry *entry = ordered->entry;
    prefetch_bytes(entry->line, LINE_BYTES);
    if (entry->atomic_lanes)
        prefetch_bytes(&ordered->log->atomics.items[entry->payload],
                       offsetof(struct logged_atomic, swap_values));
    else
        prefetch_bytes(&ordered->log->lines.items[entry->payload], LINE_BYTES);
}

static void prefetch_first_entries(const struct store_log *log, uint32_t partition)
{
    uint32_t first = log->partitions[partition].first;
    if (!first)
        return;
    uint32_t count = MIN(log->partitions[partition].last - first + 1, LINES_TOGETHER);
    prefetch_bytes(&log->entries.items[first - 1], count * sizeof *log->entries.items);
}

/* A stable radix sort, on as many bits as the cycles span. */
static void sort_by_cycle(struct commit_partition *state, uint64_t first, uint64_t last)
{
    uint32_t count = state->entries.count;
    LIST_RESERVE(&state->spare, count);
    struct ordered_entry *from = state->entries.items, *to = state->spare.items;
    for (unsigned shift = 0; shift < 64 && (last - first) >> shift; shift += RADIX_BITS) {
        uint32_t starts[RADIX + 1] = {0};
        for (uint32_t i = 0; i < count; i++)
            starts[((from[i].cycle - first) >> shift) % RADIX + 1]++;
        for (unsigned digit = 1; digit < RADIX; digit++)
            starts[digit] += starts[digit - 1];
        for (uint32_t i = 0; i < count; i++)
            to[starts[((from[i].cycle - first) >> shift) % RADIX]++] = from[i];
        struct ordered_entry *sorted = to;
        to = from;
        from = sorted;
    }
    if (from != state->entries.items)
        memcpy(state->entries.items, from, count * sizeof *from);
}

void commit_logs(struct commit_partition *state, uint32_t partition, struct sm *const *sms, uint32_t sm_count,
                 bool watch_changes)
{
    uint64_t first = UINT64_MAX, last = 0;
    state->entries.count = 0;
    for (uint32_t i = 0; i < sm_count; i++) {
        const struct store_log *log = &sms[i]->log;
        if (i + PREFETCH_DISTANCE < sm_count)
            __builtin_prefetch(&sms[i + PREFETCH_DISTANCE]->log.partitions[partition]);
        if (i + PREFETCH_DISTANCE / 2 < sm_count)
            prefetch_first_entries(&sms[i + PREFETCH_DISTANCE / 2]->log, partition);
        for (uint32_t link = log->partitions[partition].first; link;) {
            const struct log_entry *entry = &log->entries.items[link - 1];
            LIST_PUSH(&state->entries, (struct ordered_entry){entry->cycle, log, entry});
            first = MIN(first, entry->cycle);
            last = MAX(last, entry->cycle);
            link = entry->next_in_partition;
        }
    }
    uint32_t count = state->entries.count;
    if (count > 1 && sm_count > 1)
        sort_by_cycle(state, first, last);
    const struct ordered_entry *sorted = state->entries.items;
    for (uint32_t i = 0; i < count; i++) {
        if (i + PREFETCH_DISTANCE < count)
            prefetch(&sorted[i + PREFETCH_DISTANCE]);
        struct line_data before;
        if (watch_changes)
            memcpy(&before, sorted[i].entry->line, LINE_BYTES);
        apply(&sorted[i]);
        if (watch_changes && memcmp(&before, sorted[i].entry->line, LINE_BYTES) != 0)
            state->has_changed_memory = true;
    }
}

void commit_partition_free(struct commit_partition *state)
{
    LIST_FREE(&state->entries);
    LIST_FREE(&state->spare);
}
