#include "sim/exec/shortcut.h"

#include "sim/exec/store_log.h"

void shortcuts_keep_for(struct access_memo *memo, uint64_t layout)
{
    if (memo->layout == layout)
        return;
    memo->layout = layout;
    for (size_t i = 0; i < COUNT_OF(memo->is_taken); i++)
        for (uint64_t *taken = &memo->is_taken[i]; *taken; *taken &= *taken - 1)
            memo->shortcuts[i * 64 + lowest_bit(*taken)].key = 0;
}

static uint64_t key_without_phase(const struct pattern *pattern)
{
    return pattern->key & ~pattern_key(0, 0, UINT8_MAX, 0);
}

/* Fills in all but the union, for a buffer or variable of `bytes` at `address`. Returns the offset in it of
 * the shortcut's first address. */
static uint64_t learn(struct access_memo *memo, struct shortcut *shortcut, const struct pattern *pattern,
                      uint64_t address, uint64_t bytes)
{
    size_t index = (size_t)(shortcut - memo->shortcuts);
    memo->is_taken[index / 64] |= UINT64_C(1) << index % 64;
    memcpy(shortcut->deltas, pattern->deltas, sizeof shortcut->deltas);
    shortcut->octets = pattern->octets;
    shortcut->key = key_without_phase(pattern);

    /* Octets are read whole, so their inactive lanes must lie inside too. */
    bool has_octets = pattern->octets.shape != OCTETS_SCATTERED;
    int64_t lowest = has_octets ? pattern->octets_lowest : pattern->lowest;
    int64_t highest = has_octets ? pattern->octets_highest : pattern->highest;
    uint64_t first = round_up(address - (uint64_t)lowest, WORD_BYTES) - address;
    shortcut->first_address = address + first;
    shortcut->word_count = (bytes - MIN(bytes, first + (uint64_t)highest)) / WORD_BYTES;
    return first;
}

void shortcut_learn_global(struct access_memo *memo, const struct op *op, const struct pattern *pattern,
                           const struct allocation *allocation, uint64_t offset)
{
    struct shortcut *shortcut = shortcut_at(memo, op, (uint32_t)pattern->key);
    if (shortcut->key != key_without_phase(pattern) ||
        memcmp(shortcut->deltas, pattern->deltas, sizeof shortcut->deltas) != 0)
        memset(shortcut->global.sectors, 0, sizeof shortcut->global.sectors);
    shortcut->global.host =
        allocation->host + learn(memo, shortcut, pattern, allocation->address, allocation->bytes);
    shortcut->global.log_filter_bit = store_log_filter_bit(allocation);
    shortcut->global.used_bytes = pattern->transactions.used_bytes;
    shortcut->global.sectors[offset % LINE_BYTES / WORD_BYTES] = (uint8_t)pattern->transactions.sectors;
}

void shortcut_learn_shared(struct access_memo *memo, const struct op *op, const struct pattern *pattern,
                           const struct placement *placement)
{
    struct shortcut *shortcut = shortcut_at(memo, op, (uint32_t)pattern->key);
    shortcut->shared.offset =
        placement->offset + (uint32_t)learn(memo, shortcut, pattern, placement->address, placement->bytes);
    shortcut->shared.passes = pattern->passes;
    shortcut->shared.conflicts = pattern->conflicts;
}
