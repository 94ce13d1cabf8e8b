/* Finds the pattern of a warp's addresses. */
#pragma once

#include "sim/exec/lanes.h"
#include "sim/exec/pattern.h"
#include "sim/exec/sm.h"

ALWAYS_INLINE uint64_t first_address(const struct warp *warp, const struct op *op, uint32_t mask)
{
    uint64_t address = source_value(warp, op, 0, lowest_bit(mask)) + (uint64_t)op->offset;
    return op->wide_sources & 1 ? address : (uint32_t)address;
}

/* Defines a function that finds the cache's entry for some addresses, and says whether it holds their
 * pattern. Two more lanes tell most patterns apart, and then one pass over all of them makes sure. */
#define PATTERN_MATCHER(name, Address)                                                                  \
    ALWAYS_INLINE bool name(struct pattern_cache *cache, const Address *addresses, uint64_t key,        \
                            struct pattern **entry)                                                     \
    {                                                                                                   \
        uint32_t mask = (uint32_t)key;                                                                  \
        Address first = addresses[lowest_bit(mask)], differences = 0;                                   \
        uint64_t second = addresses[lowest_bit((mask & (mask - 1)) | 1U << highest_bit(mask))] - first; \
        uint64_t last = addresses[highest_bit(mask)] - first;                                           \
        uint64_t hash = ((key ^ key >> 29) + (second << 19) + (last << 5)) * 0x9E3779B97F4A7C15U;       \
        const struct pattern *pattern = *entry = &cache->patterns[hash >> (64 - PATTERN_CACHE_BITS)];   \
        if (mask == ALL_LANES)                                                                          \
            FOR_EACH_LANE (lane)                                                                        \
                differences |= (addresses[lane] - first) ^ (Address)pattern->deltas[lane];              \
        else                                                                                            \
            FOR_EACH_LANE (lane)                                                                        \
                differences |= ((addresses[lane] - first) ^ (Address)pattern->deltas[lane]) &           \
                               (Address) - (int32_t)((mask & lane_bits[lane]) != 0);                    \
        return !differences && pattern->key == key;                                                     \
    }

PATTERN_MATCHER(match_narrow_pattern, uint32_t)
PATTERN_MATCHER(match_wide_pattern, uint64_t)

/* NULL if the lanes are too far apart to have one. */
ALWAYS_INLINE const struct pattern *find_pattern(const struct warp *warp, const struct op *op, uint64_t key)
{
    const struct sm *sm = warp->sm;
    const void *addresses = source_lanes(warp, op, 0);
    bool is_wide = op->wide_sources & 1;
    struct pattern *pattern;
    bool is_known = is_wide ? match_wide_pattern(sm->patterns, addresses, key, &pattern)
                            : match_narrow_pattern(sm->patterns, addresses, key, &pattern);
    return LIKELY(is_known) || pattern_learn(pattern, key, addresses, is_wide, sm->launch->config) ? pattern
                                                                                                   : NULL;
}

/* What an access falls in: the first active lane's offset in a buffer or variable, and its size. */
struct bounds {
    int64_t offset;
    uint64_t size;
};

ALWAYS_INLINE bool bounds_hold(struct bounds bounds, int64_t lowest, int64_t highest, uint32_t bytes)
{
    return bounds.offset + lowest >= 0 && (uint64_t)(bounds.offset + highest) + bytes <= bounds.size;
}

ALWAYS_INLINE bool stays_inside(const struct pattern *pattern, struct bounds bounds, uint32_t bytes)
{
    return pattern && pattern->is_aligned && bounds_hold(bounds, pattern->lowest, pattern->highest, bytes);
}
