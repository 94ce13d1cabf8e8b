/* Moves data between a warp's registers and host memory, once the addresses are known to be good. */
#pragma once

#include "sim/exec/handlers/addressing.h"

/* Inactive lanes read what the first active lane reads, so the loop needs no mask. */
#define GATHER(values, type, first, pattern) \
    FOR_EACH_LANE (lane)                     \
    (values)[lane] = *(const type *)((first) + (pattern)->deltas[lane])

ALWAYS_INLINE void gather_octets(uint32_t *values, const uint8_t *first, const struct octets *octets)
{
    const int32_t *starts = octets->starts;
    if (octets->shape == OCTETS_IN_A_ROW)
        for (size_t i = 0; i < OCTET_COUNT; i += 2)
            copy_two_octets(values + i * OCTET_LANES, first + starts[i], first + starts[i + 1]);
    else
        for (size_t i = 0; i < OCTET_COUNT; i += 2)
            fill_two_octets(values + i * OCTET_LANES, *(const uint32_t *)(first + starts[i]),
                            *(const uint32_t *)(first + starts[i + 1]));
}

/* The inactive lanes of the octets are read too. */
ALWAYS_INLINE void merge_octets(uint32_t *lanes, const uint8_t *first, const struct octets *octets,
                                uint32_t mask)
{
    if (mask == ALL_LANES) {
        gather_octets(lanes, first, octets);
        return;
    }
    uint32_t values[WARP_SIZE];
    gather_octets(values, first, octets);
    merge_lanes32(lanes, values, mask);
}

/* The next warp most likely reads on from where this one ends. */
ALWAYS_INLINE void prefetch_for_next_warp(const uint8_t *last)
{
    __builtin_prefetch(last + LINE_BYTES + HOST_LINE_BYTES);
    __builtin_prefetch(last + LINE_BYTES + 2 * HOST_LINE_BYTES);
}

ALWAYS_INLINE void write_narrow_element(struct warp *warp, const struct op *op, unsigned element,
                                        const uint32_t *values, uint32_t mask)
{
    if (LIKELY(!(op->wide_dests >> element & 1))) {
        write_lanes32(warp, op->dest[element], values, mask);
        return;
    }
    uint64_t wide[WARP_SIZE], kept_bits = type_is_signed(op->instruction->types[0]) ? UINT64_MAX : UINT32_MAX;
    FOR_EACH_LANE (lane)
        wide[lane] = (uint64_t)(int32_t)values[lane] & kept_bits;
    write_lanes64(warp, op->dest[element], wide, mask);
}

static void load_element(struct warp *warp, const struct op *op, unsigned element, const uint8_t *first,
                         const struct pattern *pattern, uint32_t mask)
{
    if (op->element_bytes == sizeof(uint64_t)) {
        uint64_t values[WARP_SIZE];
        GATHER(values, uint64_t, first, pattern);
        write_lanes64(warp, op->dest[element], values, mask);
        return;
    }
    uint32_t values[WARP_SIZE];
    enum octet_shape shape = pattern->octets.shape;
    bool is_whole_lane = op->access_bytes == sizeof(uint32_t) && mask == ALL_LANES;
    if (op->element_bytes == sizeof(uint32_t) &&
        (shape == OCTETS_ALIKE || (shape == OCTETS_IN_A_ROW && is_whole_lane)))
        gather_octets(values, first, &pattern->octets);
    else if (op->element_bytes == sizeof(uint32_t))
        GATHER(values, uint32_t, first, pattern);
    else if (pattern->is_consecutive && op->access_bytes == 1)
        FOR_EACH_LANE (lane)
            values[lane] = first[lane];
    else if (op->element_bytes == sizeof(uint16_t))
        GATHER(values, uint16_t, first, pattern);
    else
        GATHER(values, uint8_t, first, pattern);
    if (type_is_signed(op->instruction->types[0])) {
        unsigned spare_bits = 32 - 8U * op->element_bytes;
        FOR_EACH_LANE (lane)
            values[lane] = (uint32_t)((int32_t)(values[lane] << spare_bits) >> spare_bits);
    }
    write_narrow_element(warp, op, element, values, mask);
}

/* `first` is the host address of the first active lane. */
ALWAYS_INLINE void load_registers(struct warp *warp, const struct op *op, uint32_t mask, const uint8_t *first,
                                  const struct pattern *pattern, struct bounds bounds, bool is_word)
{
    if (!is_word) {
        for (unsigned element = 0; element < op->dest_count; element++)
            load_element(warp, op, element, first + (size_t)element * op->element_bytes, pattern, mask);
    } else if (pattern->octets.shape != OCTETS_SCATTERED &&
               bounds_hold(bounds, pattern->octets_lowest, pattern->octets_highest, WORD_BYTES)) {
        merge_octets(slot_lanes(warp, op->dest[0]), first, &pattern->octets, mask);
    } else {
        uint32_t values[WARP_SIZE];
        GATHER(values, uint32_t, first, pattern);
        write_lanes32(warp, op->dest[0], values, mask);
    }
}

#define PACK(type, op, element, lanes, packed)                                                   \
    FOR_EACH_LANE (lane)                                                                         \
    *(type *)((packed) + (size_t)lane * (op)->access_bytes + (size_t)(element) * sizeof(type)) = \
        (type)get_lane(lanes, (op)->wide_sources >> ((element) + 1) & 1, lane)

/* A store's data as it goes to memory, one lane after another: in the register itself, or in `packed`. */
ALWAYS_INLINE const uint8_t *stored_bytes(const struct warp *warp, const struct op *op, uint8_t *packed)
{
    if (op->source_count == 2 &&
        op->element_bytes == (op->wide_sources & 2 ? sizeof(uint64_t) : sizeof(uint32_t)))
        return source_lanes(warp, op, 1);
    for (unsigned element = 0; element + 1 < op->source_count; element++) {
        const void *lanes = source_lanes(warp, op, element + 1);
        if (op->element_bytes == 1)
            PACK(uint8_t, op, element, lanes, packed);
        else if (op->element_bytes == 2)
            PACK(uint16_t, op, element, lanes, packed);
        else if (op->element_bytes == 4)
            PACK(uint32_t, op, element, lanes, packed);
        else
            PACK(uint64_t, op, element, lanes, packed);
    }
    return packed;
}

/* Calls `step(..., bytes)` with the size as a constant, so that its copies are single moves. */
#define WITH_CONSTANT_SIZE(bytes, step, ...) \
    do {                                     \
        if ((bytes) == 4)                    \
            step(__VA_ARGS__, 4);            \
        else if ((bytes) == 8)               \
            step(__VA_ARGS__, 8);            \
        else if ((bytes) == 16)              \
            step(__VA_ARGS__, 16);           \
        else if ((bytes) == 1)               \
            step(__VA_ARGS__, 1);            \
        else                                 \
            step(__VA_ARGS__, bytes);        \
    } while (0)
