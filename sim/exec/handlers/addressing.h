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

/* Whether each address of `mask` is the first one's plus its delta. */
ALWAYS_INLINE bool has_deltas(const void *addresses, bool is_wide, const int32_t *deltas, uint32_t mask)
{
    uint64_t first = get_lane(addresses, is_wide, lowest_bit(mask));
    return is_wide ? has_deltas64(addresses, first, deltas, mask)
                   : has_deltas32(addresses, (uint32_t)first, deltas, mask);
}

ALWAYS_INLINE bool is_pattern_of(const struct pattern *pattern, uint64_t key, const void *addresses,
                                 bool is_wide)
{
    return pattern->key == key && has_deltas(addresses, is_wide, pattern->deltas, (uint32_t)key);
}

/* Two more lanes tell most patterns apart. */
NOINLINE UNUSED static const struct pattern *look_up_pattern(const struct warp *warp, const struct op *op,
                                                             uint64_t key)
{
    struct pattern_cache *cache = &warp->sm->memo->patterns;
    const void *addresses = source_lanes(warp, op, 0);
    bool is_wide = op->wide_sources & 1;
    uint32_t mask = (uint32_t)key;
    uint64_t first = get_lane(addresses, is_wide, lowest_bit(mask));
    uint64_t second = get_lane(addresses, is_wide, lowest_bit((mask & (mask - 1)) | 1U << highest_bit(mask)));
    uint64_t last = get_lane(addresses, is_wide, highest_bit(mask));
    uint64_t hash =
        ((key ^ key >> 29) + ((second - first) << 19) + ((last - first) << 5)) * 0x9E3779B97F4A7C15U;
    struct pattern *pattern = &cache->patterns[hash >> (64 - PATTERN_CACHE_BITS)];
    *pattern_latest(cache, op->memo, key) = pattern;
    bool is_known = is_pattern_of(pattern, key, addresses, is_wide);
    return is_known || pattern_learn(pattern, key, addresses, is_wide, warp->sm->launch->config) ? pattern
                                                                                                 : NULL;
}

/* NULL if the lanes are too far apart to have one. Mostly it is the one that the op had last. */
ALWAYS_INLINE const struct pattern *find_pattern(const struct warp *warp, const struct op *op, uint64_t key)
{
    const struct pattern *latest = *pattern_latest(&warp->sm->memo->patterns, op->memo, key);
    return LIKELY(latest && is_pattern_of(latest, key, source_lanes(warp, op, 0), op->wide_sources & 1))
               ? latest
               : look_up_pattern(warp, op, key);
}

ALWAYS_INLINE const struct allocation *find_allocation(struct sm *sm, const struct op *op, uint64_t address)
{
    const struct allocation **remembered = &sm->allocations[op->memo % REMEMBERED_ALLOCATIONS];
    if (UNLIKELY(!*remembered || address - (*remembered)->address >= (*remembered)->bytes))
        *remembered = memory_find(sm->launch->memory, address);
    return *remembered;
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
