#include "sim/trace/access_view.h"

#include <inttypes.h>

#include "sim/exec/coalescer.h"
#include "sim/exec/lanes.h"

enum { BANK_BYTES = 4, HALF_WARP = WARP_SIZE / 2 };

const char *access_verb(const struct recorded_access *access)
{
    return access->kind == ACCESS_LOAD ? "load" : access->kind == ACCESS_STORE ? "store" : "atomic";
}

static void find_addresses(const struct recorded_access *access, uint64_t addresses[WARP_SIZE])
{
    FOR_EACH_LANE (lane)
        addresses[lane] = access->array.start + (uint64_t)access_offset(access, lane);
}

/* ---- Patterns ---- */

/* Whether every active lane lies at `step` from the lane before it in a row of `width` lanes, and each row at
 * `row_step` from the row before. */
static bool follows_grid(const struct recorded_access *access, unsigned width, int64_t step, int64_t row_step)
{
    int first = (int)lowest_bit(access->mask), across = (int)width;
    FOR_ACTIVE_LANES (lane, access->mask)
        if (access->deltas[lane] !=
            ((int)lane % across - first % across) * step + ((int)lane / across - first / across) * row_step)
            return false;
    return true;
}

/* The distance in a row, as the first two active lanes that share one have it. */
static int64_t first_step(const struct recorded_access *access, unsigned width)
{
    unsigned before = lowest_bit(access->mask);
    FOR_ACTIVE_LANES (lane, access->mask & (access->mask - 1)) {
        if (lane / width == before / width)
            return ((int64_t)access->deltas[lane] - access->deltas[before]) / (int)(lane - before);
        before = lane;
    }
    return 0;
}

/* A distance in elements, or in bytes if it is no whole number of them. */
static struct phrase distance(const struct recorded_access *access, int64_t bytes)
{
    int64_t element = access->array.element_bytes;
    return bytes % element ? phrased("%" PRId64 " bytes", bytes) : phrased("%" PRId64, bytes / element);
}

/* What must be aligned for consecutive lanes to cost the least. */
static uint32_t alignment_wanted(const struct recorded_access *access, const struct gpu_config *config)
{
    if (access->space != SPACE_GLOBAL)
        return 1;
    if (config->coalescing == COALESCE_STRICT || config->coalescing == COALESCE_SEGMENTS)
        return MIN(HALF_WARP * access->lane_bytes, LINE_BYTES);
    bool moves_lines = config->coalescing == COALESCE_LINES && access->through_l1;
    return moves_lines ? MIN(WARP_SIZE * access->lane_bytes, LINE_BYTES) : SECTOR_BYTES;
}

static struct access_pattern regular_pattern(const struct recorded_access *access,
                                             const struct gpu_config *config, int64_t step)
{
    if (step == 0)
        return (struct access_pattern){LANES_BROADCAST, step, {"broadcast"}};
    if (step == -(int64_t)access->lane_bytes)
        return (struct access_pattern){LANES_REVERSED, step, {"reversed"}};
    if (step != access->lane_bytes)
        return (struct access_pattern){LANES_STRIDED, step,
                                       phrased("stride %s", distance(access, step).text)};
    uint64_t start = access->array.start + (uint64_t)(access->first - lowest_bit(access->mask) * step);
    int64_t shift = (int64_t)(start % alignment_wanted(access, config));
    if (shift)
        return (struct access_pattern){LANES_SHIFTED, step,
                                       phrased("consecutive, shifted by %s", distance(access, shift).text)};
    bool has_gaps = highest_bit(access->mask) - lowest_bit(access->mask) >= count_bits(access->mask);
    return (struct access_pattern){LANES_CONSECUTIVE, step,
                                   phrased("consecutive%s", has_gaps ? ", with gaps for idle lanes" : "")};
}

static bool find_rows(const struct recorded_access *access, unsigned width, struct access_pattern *pattern)
{
    int first = (int)lowest_bit(access->mask), across = (int)width;
    uint32_t later_rows = access->mask & (uint32_t)((uint64_t)ALL_LANES << (first / across + 1) * across);
    if (!later_rows)
        return false;
    int next = (int)lowest_bit(later_rows);
    int64_t step = first_step(access, width);
    int64_t row_step =
        (access->deltas[next] - (next % across - first % across) * step) / (next / across - first / across);
    if (!follows_grid(access, width, step, row_step))
        return false;
    struct phrase row = step == 0 ? phrased("one element for every %u lanes", width)
                        : step == access->lane_bytes
                            ? phrased("rows of %u consecutive", width)
                            : phrased("rows of %u with stride %s", width, distance(access, step).text);
    struct phrase apart =
        row_step ? phrased("%s apart", distance(access, row_step).text) : phrased("all the same");
    *pattern = (struct access_pattern){LANES_ROWS, step, phrased("%s, %s", row.text, apart.text)};
    return true;
}

static struct access_pattern irregular_pattern(const struct recorded_access *access)
{
    int64_t lowest = 0, highest = 0, distinct = 0;
    FOR_ACTIVE_LANES (lane, access->mask) {
        bool is_new = true;
        FOR_ACTIVE_LANES (earlier, access->mask & (lane_bits[lane] - 1))
            is_new &= access->deltas[earlier] != access->deltas[lane];
        distinct += is_new;
        lowest = MIN(lowest, access->deltas[lane]);
        highest = MAX(highest, access->deltas[lane]);
    }
    if (highest - lowest != (distinct - 1) * access->lane_bytes)
        return (struct access_pattern){LANES_SCATTERED, 0, {"scattered"}};
    bool is_shared = distinct < count_bits(access->mask);
    return (struct access_pattern){LANES_PERMUTED, 0,
                                   is_shared
                                       ? phrased("%" PRId64 " neighbours, shared among the lanes", distinct)
                                       : phrased("permuted")};
}

struct access_pattern access_pattern(const struct recorded_access *access, const struct gpu_config *config)
{
    unsigned lanes = count_bits(access->mask);
    if (lanes == 1)
        return (struct access_pattern){LANES_SINGLE, 0, {"one lane"}};
    int64_t step = first_step(access, WARP_SIZE);
    if (follows_grid(access, WARP_SIZE, step, 0))
        return regular_pattern(access, config, step);
    /* Any three lanes lie on some grid. */
    struct access_pattern pattern;
    for (unsigned width = HALF_WARP; lanes > 3 && width > 1; width /= 2)
        if (find_rows(access, width, &pattern))
            return pattern;
    return irregular_pattern(access);
}

/* ---- Transfers and passes ---- */

/* The lanes that the coalescer considers together with this one. */
static uint32_t lane_group(const struct recorded_access *access, enum coalescing_rule rule, unsigned lane)
{
    unsigned size = rule == COALESCE_SECTORS ? WARP_SIZE
                    : rule == COALESCE_LINES ? MIN(LINE_BYTES / access->lane_bytes, WARP_SIZE)
                                             : HALF_WARP;
    return ALL_LANES >> (WARP_SIZE - size) << (lane / size * size);
}

uint32_t access_transfers(const struct recorded_access *access, const struct gpu_config *config,
                          struct line_transfer transfers[WARP_SIZE])
{
    enum coalescing_rule rule = access->space == SPACE_GLOBAL ? config->coalescing : COALESCE_SECTORS;
    uint64_t addresses[WARP_SIZE];
    find_addresses(access, addresses);
    uint32_t count = 0;
    for (uint32_t rest = access->mask; rest;) {
        uint32_t group = rest & lane_group(access, rule, lowest_bit(rest));
        rest &= ~group;
        struct transactions moved;
        coalesce(rule, addresses, group, access->lane_bytes, access->through_l1, &moved);
        bool is_one_each = moved.line_count == count_bits(group);
        for (uint32_t i = 0; i < moved.line_count && count < WARP_SIZE; i++) {
            struct trail_line line = moved.lines[i];
            uint32_t lanes = 0;
            FOR_ACTIVE_LANES (lane, group)
                if (addresses[lane] / LINE_BYTES == line.number && !(is_one_each && lanes) &&
                    line.sectors >> (addresses[lane] % LINE_BYTES / SECTOR_BYTES) & 1)
                    lanes |= lane_bits[lane];
            group &= ~lanes;
            int64_t offset = (int64_t)((uint64_t)line.number * LINE_BYTES - access->array.start);
            transfers[count++] = (struct line_transfer){offset, lanes, line.sectors};
        }
    }
    return count;
}

uint32_t access_bank(const struct recorded_access *access, const struct gpu_config *config, unsigned lane)
{
    return (uint32_t)((access->array.start + (uint64_t)access_offset(access, lane)) / BANK_BYTES %
                      bank_count(config->banking));
}

struct bank_passes access_passes(const struct recorded_access *access, const struct gpu_config *config)
{
    uint64_t offsets[WARP_SIZE];
    find_addresses(access, offsets);
    return bank_passes(config->banking, offsets, access->mask, access->lane_bytes, access->kind);
}
