/* Warps repeat a few address patterns, so what follows from a pattern is worked out once and remembered. The
 * cache changes no result, which lets each host thread keep its own. */
#pragma once

#include "sim/exec/banks.h"
#include "sim/exec/coalescer.h"

enum pattern_use {
    PATTERN_GLOBAL_THROUGH_L1,
    PATTERN_GLOBAL_PAST_L1,
    PATTERN_CONSTANT,
    PATTERN_SHARED_LOAD,
    PATTERN_SHARED_STORE,
    PATTERN_LOCAL,
};

/* Eight lanes fill a host vector. If each such octet reads one element, or eight in a row, one host load
 * serves it. */
enum { OCTET_LANES = 8, OCTET_COUNT = WARP_SIZE / OCTET_LANES };
enum octet_shape { OCTETS_SCATTERED, OCTETS_ALIKE, OCTETS_IN_A_ROW };

struct octets {
    enum octet_shape shape;
    int32_t starts[OCTET_COUNT];
};

/* Line numbers in a pattern are relative: the first active lane's line has this number. */
#define PATTERN_FIRST_LINE (UINT64_C(1) << 32)

struct pattern {
    int32_t deltas[WARP_SIZE]; /* from the first active lane's address; 0 for inactive lanes */
    uint64_t key;

    int32_t lowest, highest;
    int64_t octets_lowest, octets_highest; /* with their inactive lanes */
    struct octets octets;
    uint32_t row_starts; /* of a global store: the active lanes whose bytes do not follow those of the lane
                            before */
    bool is_aligned;     /* if not, the rest is not set */
    bool is_uniform;     /* one address */
    bool is_consecutive; /* all 32 lanes, without gaps */
    bool has_few_rows;
    uint8_t passes, conflicts;
    struct transactions transactions;
    char odd_size[64]; /* or all patterns would share a few sets of the host's cache */
} __attribute__((aligned(64)));

enum { PATTERN_CACHE_BITS = 9 };

/* A zeroed cache is empty. It serves one configuration. */
struct pattern_cache {
    const struct pattern
        *latest[UINT8_MAX + 1][LINE_BYTES / 4]; /* by op.memo and word of the line: the op's last one */
    struct pattern patterns[1 << PATTERN_CACHE_BITS];
};

/* `phase` is the first active lane's offset in its line, or for shared memory in its word or wider element.
 */
static inline uint64_t pattern_key(enum pattern_use use, uint32_t bytes, uint32_t phase, uint32_t mask)
{
    return (uint64_t)use << 48 | (uint64_t)bytes << 40 | (uint64_t)phase << 32 | mask;
}

static inline const struct pattern **pattern_latest(struct pattern_cache *cache, uint8_t memo, uint64_t key)
{
    return &cache->latest[memo][(uint8_t)(key >> 32) / 4];
}

/* Makes `pattern` that of the lanes in `addresses`. Returns false if they are more than 2 GB apart. */
bool pattern_learn(struct pattern *pattern, uint64_t key, const void *addresses, bool is_wide,
                   const struct gpu_config *config);
