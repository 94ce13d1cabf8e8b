/* A set-associative cache of 128-byte lines in four sectors. It holds tags and sector bits, never data. */
#pragma once

#include "sim/core/config.h"
#include "sim/core/pages.h"
#include "sim/timing/policies.h"

enum { SECTORS_PER_LINE = LINE_BYTES / SECTOR_BYTES, ALL_SECTORS = (1 << SECTORS_PER_LINE) - 1 };

struct cache_line {
    uint64_t tag : 48;             /* the line's number plus one; 0 if the place is empty */
    uint64_t valid : 4, dirty : 4; /* sectors */
    uint64_t written_bytes : 8;    /* so far: enough of them are taken to fill the dirty sectors */
    uint64_t arrival;              /* of the latest fill, in the owner's terms */
};

struct cache {
    struct cache_line *lines;
    uint32_t sets, ways;
    replacement_policy *replacement;
};

/* Host pages that read as zero and cost nothing until they are touched, for the lines of several caches. */
struct tag_store {
    struct cache_line *lines;
    size_t count;
    bool is_mapped;
};

/* Leaves `count` empty lines in the store, which may be new (zeroed) or used. `is_dense` says that most will
 * be touched. */
void tag_store_reset(struct tag_store *store, size_t count, bool is_dense);
void tag_store_free(struct tag_store *store);

/* Takes `bytes` / LINE_BYTES lines from `*lines`. With less than a line, the cache has no sets. */
struct cache cache_make(struct cache_line **lines, uint64_t bytes, uint32_t ways,
                        const struct gpu_config *config);

static inline unsigned count_sectors(unsigned sectors)
{
    return 0x4332322132212110U >> 4 * sectors & 7;
}

/* The half lines that these sectors lie in. */
static inline unsigned sector_pairs(unsigned sectors)
{
    return sectors | (sectors & 0x5) << 1 | (sectors & 0xA) >> 1;
}

/* Multiplying by the golden ratio spreads every common stride evenly over the sets. */
static inline struct cache_line *cache_set(const struct cache *cache, uint64_t index)
{
    uint64_t hash = index * 0x9E3779B97F4A7C15U >> 32;
    return &cache->lines[(hash * cache->sets >> 32) * cache->ways];
}

/* Asks the host for the start of a set, where its latest lines are. */
static inline void cache_prefetch(const struct cache *cache, uint64_t index)
{
    if (cache->sets > 0)
        prefetch_bytes(cache_set(cache, index), 2 * (size_t)HOST_LINE_BYTES);
}

/* Returns the line, which has no valid sector if it is new. `*evicted` is what it displaced, or empty.
 * `index` chooses the set. */
static inline struct cache_line *cache_touch(const struct cache *cache, uint64_t number, uint64_t index,
                                             struct cache_line *evicted)
{
    struct cache_line *set = cache_set(cache, index);
    uint64_t tag = number + 1;
    unsigned from = 0;
    while (from + 1 < cache->ways && set[from].tag != tag && set[from].tag != 0)
        from++;
    struct cache_line line = set[from];
    unsigned to = 0;
    if (line.tag == tag) {
        *evicted = (struct cache_line){0};
        if (from == 0)
            return set;
        to = cache->replacement(from);
    } else {
        *evicted = line;
        line = (struct cache_line){.tag = tag};
    }
    for (; from > to; from--)
        set[from] = set[from - 1];
    set[to] = line;
    return &set[to];
}
