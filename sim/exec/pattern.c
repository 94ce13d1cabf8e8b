#include "sim/exec/pattern.h"

#include "sim/exec/lanes.h"

/* On average; shorter rows are quicker to store lane by lane. */
enum { SHORTEST_USEFUL_ROW = 6 };

/* Whether each octet's active lanes are `step` bytes apart. */
static bool fit_octets(struct pattern *pattern, uint32_t mask, int32_t step)
{
    pattern->octets_lowest = pattern->octets_highest = 0;
    for (unsigned index = 0; index < OCTET_COUNT; index++) {
        const int32_t *deltas = pattern->deltas + (size_t)index * OCTET_LANES;
        uint32_t lanes = (uint8_t)(mask >> index * OCTET_LANES);
        int64_t start = lanes ? deltas[lowest_bit(lanes)] - (int64_t)lowest_bit(lanes) * step : 0;
        FOR_ACTIVE_LANES (lane, lanes)
            if (deltas[lane] != start + (int64_t)lane * step || start < INT32_MIN)
                return false;
        pattern->octets.starts[index] = (int32_t)start;
        pattern->octets_lowest = MIN(pattern->octets_lowest, start);
        pattern->octets_highest = MAX(pattern->octets_highest, start + (int64_t)(OCTET_LANES - 1) * step);
    }
    return true;
}

static void find_rows(struct pattern *pattern, uint32_t mask, uint32_t bytes)
{
    uint32_t follows = 0;
    for (unsigned lane = 1; lane < WARP_SIZE; lane++)
        follows |= (int64_t)pattern->deltas[lane] - pattern->deltas[lane - 1] == bytes ? lane_bits[lane] : 0;
    pattern->row_starts = mask & ~(follows & mask << 1);
    pattern->has_few_rows = count_bits(pattern->row_starts) * SHORTEST_USEFUL_ROW <= count_bits(mask);
}

static void analyse(struct pattern *pattern, const struct gpu_config *config)
{
    enum pattern_use use = (uint8_t)(pattern->key >> 48);
    uint32_t bytes = (uint8_t)(pattern->key >> 40), phase = (uint8_t)(pattern->key >> 32);
    uint32_t mask = (uint32_t)pattern->key;

    uint64_t addresses[WARP_SIZE];
    int32_t lowest = 0, highest = 0;
    uint32_t all_bits = phase, out_of_step = 0;
    FOR_EACH_LANE (lane) {
        int32_t delta = pattern->deltas[lane];
        addresses[lane] = PATTERN_FIRST_LINE * LINE_BYTES + phase + (uint64_t)delta;
        lowest = MIN(lowest, delta);
        highest = MAX(highest, delta);
        all_bits |= (uint32_t)delta;
        out_of_step |= (uint32_t)delta ^ lane * bytes;
    }
    pattern->lowest = lowest;
    pattern->highest = highest;
    pattern->is_aligned = all_bits % bytes == 0;
    pattern->is_uniform = lowest == highest;
    pattern->is_consecutive = !out_of_step;
    if (use == PATTERN_GLOBAL_PAST_L1)
        find_rows(pattern, mask, bytes);
    pattern->octets.shape = fit_octets(pattern, mask, 0)                ? OCTETS_ALIKE
                            : fit_octets(pattern, mask, (int32_t)bytes) ? OCTETS_IN_A_ROW
                                                                        : OCTETS_SCATTERED;
    if (!pattern->is_aligned || use == PATTERN_LOCAL)
        return;

    if (use == PATTERN_SHARED_LOAD || use == PATTERN_SHARED_STORE) {
        enum access_kind kind = use == PATTERN_SHARED_LOAD ? ACCESS_LOAD : ACCESS_STORE;
        struct bank_passes banks = bank_passes(config->banking, addresses, mask, bytes, kind);
        pattern->passes = (uint8_t)banks.passes;
        pattern->conflicts = (uint8_t)banks.conflicts;
    } else if (use == PATTERN_CONSTANT) {
        pattern->passes = (uint8_t)constant_passes(config->banking, addresses, mask);
        coalesce(COALESCE_SECTORS, addresses, mask, bytes, false, &pattern->transactions);
    } else {
        coalesce(config->coalescing, addresses, mask, bytes, use == PATTERN_GLOBAL_THROUGH_L1,
                 &pattern->transactions);
    }
}

bool pattern_learn(struct pattern *pattern, uint64_t key, const void *addresses, bool is_wide,
                   const struct gpu_config *config)
{
    uint32_t mask = (uint32_t)key;
    uint64_t first = get_lane(addresses, is_wide, lowest_bit(mask));
    bool is_near = true;
    FOR_EACH_LANE (lane) {
        int64_t delta = mask & lane_bits[lane] ? (int64_t)(get_lane(addresses, is_wide, lane) - first) : 0;
        pattern->deltas[lane] = (int32_t)delta;
        is_near &= !is_wide || delta == (int32_t)delta;
    }
    pattern->key = is_near ? key : 0;
    if (is_near)
        analyse(pattern, config);
    return is_near;
}
