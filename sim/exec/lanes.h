/* How handlers reach their operands. Files in sim/exec/handlers/ are compiled once for each vector build. */
#pragma once

#include <string.h>

#include "sim/exec/vectors.h"
#include "sim/exec/warp.h"

#define FOR_ACTIVE_LANES(lane, mask)                                                                 \
    for (uint32_t lane##_rest = (mask), lane; lane##_rest && (lane = lowest_bit(lane##_rest), true); \
         lane##_rest &= lane##_rest - 1)

/* Slots of 32 or 64 bits are aligned to 64 bytes. A destination may be the same slot as a source. */
ALWAYS_INLINE void *slot_lanes(const struct warp *warp, slot where)
{
    return warp->storage[where & STORAGE_MASK] + (where & ~(slot)STORAGE_MASK);
}

ALWAYS_INLINE const void *source_lanes(const struct warp *warp, const struct op *op, unsigned index)
{
    return slot_lanes(warp, op->source[index]);
}

/* One lane of a source of either width, for code that is not hot. */
ALWAYS_INLINE uint64_t source_value(const struct warp *warp, const struct op *op, unsigned index,
                                    unsigned lane)
{
    const void *lanes = source_lanes(warp, op, index);
    return op->wide_sources >> index & 1 ? ((const uint64_t *)lanes)[lane] : ((const uint32_t *)lanes)[lane];
}

ALWAYS_INLINE uint32_t source_predicate(const struct warp *warp, const struct op *op, unsigned index)
{
    uint32_t bits = *(const uint32_t *)source_lanes(warp, op, index);
    return op->negated_sources >> index & 1 ? ~bits : bits;
}

ALWAYS_INLINE void write_predicate(struct warp *warp, slot where, uint32_t bits, uint32_t mask)
{
    uint32_t *predicate = slot_lanes(warp, where);
    *predicate = (*predicate & ~mask) | (bits & mask);
}

ALWAYS_INLINE void write_lanes32(struct warp *warp, slot where, const uint32_t *restrict values,
                                 uint32_t mask)
{
    uint32_t *restrict lanes = slot_lanes(warp, where);
    if (mask == ALL_LANES)
        FOR_EACH_LANE (lane)
            lanes[lane] = values[lane];
    else
        merge_lanes32(lanes, values, mask);
}

ALWAYS_INLINE void write_lanes64(struct warp *warp, slot where, const uint64_t *restrict values,
                                 uint32_t mask)
{
    uint64_t *restrict lanes = slot_lanes(warp, where);
    if (mask == ALL_LANES)
        FOR_EACH_LANE (lane)
            lanes[lane] = values[lane];
    else
        merge_lanes64(lanes, values, mask);
}

ALWAYS_INLINE uint64_t get_lane(const void *lanes, bool is_wide, unsigned lane)
{
    return is_wide ? ((const uint64_t *)lanes)[lane] : ((const uint32_t *)lanes)[lane];
}

ALWAYS_INLINE void set_lane(void *lanes, bool is_wide, unsigned lane, uint64_t value)
{
    if (is_wide)
        ((uint64_t *)lanes)[lane] = value;
    else
        ((uint32_t *)lanes)[lane] = (uint32_t)value;
}

/* Writes one value to all 32 lanes. */
ALWAYS_INLINE void fill_lanes(void *lanes, uint64_t value, bool is_wide)
{
    FOR_EACH_LANE (lane)
        set_lane(lanes, is_wide, lane, value);
}

/* Writes one lane of a destination of either width, for code that is not hot. */
ALWAYS_INLINE void write_lane(struct warp *warp, const struct op *op, unsigned index, unsigned lane,
                              uint64_t value)
{
    set_lane(slot_lanes(warp, op->dest[index]), op->wide_dests >> index & 1, lane, value);
}

/* A value in memory, extended to 64 bits as its type says. */
static inline uint64_t read_element(const void *data, enum ptx_type type)
{
    uint64_t value = 0;
    memcpy(&value, data, type_bytes(type));
    unsigned spare_bits = 64 - type_infos[type].bits;
    return type_is_signed(type) ? (uint64_t)((int64_t)(value << spare_bits) >> spare_bits) : value;
}

/* The active lanes for which the op's guard holds. */
ALWAYS_INLINE uint32_t guarded_lanes(const struct warp *warp, const struct op *op, uint32_t active)
{
    if (!(op->flags & OP_GUARDED))
        return active;
    uint32_t guard = *(const uint32_t *)slot_lanes(warp, op->guard);
    return active & (op->flags & OP_GUARD_NEGATED ? ~guard : guard);
}

/* Gives a function that a handler file exports a different name in each vector build. */
#define IN_BUILD(name) PASTE_BUILD(name, VECTOR_BUILD)
#define PASTE_BUILD(name, build) PASTE_BUILD_NOW(name, build)
#define PASTE_BUILD_NOW(name, build) name##_##build
