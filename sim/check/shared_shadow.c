#include "sim/check/shared_shadow.h"

enum { CHUNK_COUNT_BITS = 6, MOST_READS = 1 << 14, MOST_PATTERNS = 256, RECENT_PATTERNS = 4 };

void shared_shadow_init(struct shared_shadow *shared, uint32_t bytes)
{
    unsigned bits = highest_bit(MAX(bytes, 2) - 1) + 1;
    shared->shadow = shadow_create(bytes);
    shared->chunk_shift = MAX(bits, CHUNK_COUNT_BITS) - CHUNK_COUNT_BITS;
}

void shared_shadow_free(struct shared_shadow *shared)
{
    shadow_free(shared->shadow);
    LIST_FREE(&shared->reads);
    LIST_FREE(&shared->patterns);
}

static uint64_t chunks_of(const struct shared_shadow *shared, const struct sweep *sweep)
{
    int64_t first = (sweep->first + sweep->event->lowest) >> shared->chunk_shift;
    int64_t last = (sweep->first + sweep->event->highest + sweep->lane_bytes - 1) >> shared->chunk_shift;
    return (UINT64_C(2) << last) - (UINT64_C(1) << first);
}

/* `now` supplies the block's shadow and order. */
static void stamp_listed_reads(struct shared_shadow *shared, const struct sweep *now, uint64_t chunks)
{
    uint32_t kept = 0;
    shared->listed_chunks = 0;
    LIST_FOR_EACH (read, &shared->reads) {
        if (read->chunks & chunks) {
            sweep_run(&(struct sweep){now->shadow, now->order, now->horizon, read->stamp, USE_READ,
                                      read->mask, read->lane_bytes, read->first,
                                      .deltas = shared->patterns.items[read->pattern].deltas});
        } else {
            shared->listed_chunks |= read->chunks;
            shared->reads.items[kept++] = *read;
        }
    }
    shared->reads.count = kept;
    if (!kept)
        shared->patterns.count = 0;
}

static uint16_t pattern_index(struct shared_shadow *shared, const int32_t *deltas)
{
    uint32_t count = shared->patterns.count;
    for (uint32_t back = 1; back <= MIN(count, RECENT_PATTERNS); back++) {
        const int32_t *known = shared->patterns.items[count - back].deltas;
        int32_t differences = 0;
        for (unsigned lane = 0; lane < WARP_SIZE; lane++)
            differences |= known[lane] ^ deltas[lane];
        if (!differences)
            return (uint16_t)(count - back);
    }
    LIST_RESERVE(&shared->patterns, 1);
    memcpy(&shared->patterns.items[count], deltas, sizeof(struct lane_pattern));
    return (uint16_t)shared->patterns.count++;
}

static void list_read(struct shared_shadow *shared, const struct sweep *sweep, uint64_t chunks)
{
    if (shared->reads.count == MOST_READS || shared->patterns.count == MOST_PATTERNS)
        stamp_listed_reads(shared, sweep, UINT64_MAX);
    uint16_t pattern = pattern_index(shared, sweep->deltas);
    LIST_PUSH(&shared->reads, (struct listed_read){chunks, sweep->stamp, sweep->mask, (uint32_t)sweep->first,
                                                   pattern, (uint8_t)sweep->lane_bytes});
    shared->listed_chunks |= chunks;
}

void shared_shadow_access(struct shared_shadow *shared, const struct sweep *sweep)
{
    if (shared->since != sweep->horizon) {
        shared->since = sweep->horizon;
        shared->written_chunks = shared->listed_chunks = 0;
        shared->reads.count = shared->patterns.count = 0;
    }
    uint64_t chunks = chunks_of(shared, sweep);
    if (sweep->use == USE_READ && !(chunks & shared->written_chunks)) {
        list_read(shared, sweep, chunks);
        return;
    }
    if (sweep->event->kind != ACCESS_LOAD) {
        if (chunks & shared->listed_chunks)
            stamp_listed_reads(shared, sweep, chunks);
        shared->written_chunks |= chunks;
    }
    sweep_run(sweep);
}
