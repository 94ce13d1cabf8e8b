#include "sim/exec/pattern.h"

#include "sim/exec/lanes.h"

void pattern_analyse(struct pattern *pattern, const struct gpu_config *config)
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
    if (!pattern->is_aligned)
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
