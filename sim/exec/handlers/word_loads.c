/* Loads of one word, by their shortcuts. These handlers call nothing, except to hand the whole op over to
 * memory.c, so they need no stack frame. */
#include "sim/exec/handlers/word_loads.h"

#include "sim/exec/handlers/transfer.h"
#include "sim/exec/tally.h"

/* Returns by how many words `address` follows the shortcut's first. It is a huge number if the address lies
 * before that, or is not aligned. */
ALWAYS_INLINE uint64_t words_into(const struct shortcut *shortcut, uint64_t address)
{
    uint64_t bytes = address - shortcut->first_address;
    return bytes >> 2 | bytes << 62;
}

ALWAYS_INLINE bool fits(const struct shortcut *shortcut, enum pattern_use use, const void *addresses,
                        bool is_wide, uint32_t mask, uint64_t word)
{
    return shortcut->key == pattern_key(use, WORD_BYTES, 0, mask) && word < shortcut->word_count &&
           has_deltas(addresses, is_wide, shortcut->deltas, mask);
}

NOINLINE static void gather_words(uint32_t *lanes, const uint8_t *first, const struct shortcut *shortcut,
                                  uint32_t mask)
{
    uint32_t values[WARP_SIZE];
    GATHER(values, uint32_t, first, shortcut);
    merge_lanes32(lanes, values, mask);
}

ALWAYS_INLINE void load_words(struct warp *warp, const struct op *op, uint32_t mask, const uint8_t *first,
                              const struct shortcut *shortcut)
{
    uint32_t *lanes = slot_lanes(warp, op->dest[0]);
    if (shortcut->octets.shape == OCTETS_SCATTERED)
        gather_words(lanes, first, shortcut, mask);
    else
        merge_octets(lanes, first, &shortcut->octets, mask);
}

ALWAYS_INLINE void load_shared(struct warp *warp, const struct op *op, uint32_t mask, bool is_wide)
{
    struct sm *sm = warp->sm;
    if (sm_watches(sm, EVENT_ACCESS)) {
        IN_BUILD(load_shared_word)(warp, op, mask);
        return;
    }
    const struct shortcut *shortcut = shortcut_at(sm->memo, op, mask);
    const void *addresses = source_lanes(warp, op, 0);
    uint32_t address = (uint32_t)get_lane(addresses, is_wide, lowest_bit(mask)) + (uint32_t)op->offset;
    uint64_t word = words_into(shortcut, address);
    if (UNLIKELY(!fits(shortcut, PATTERN_SHARED_LOAD, addresses, is_wide, mask, word) ||
                 !tally_has_room(warp))) {
        IN_BUILD(load_shared_word)(warp, op, mask);
        return;
    }
    if (warp->trail) {
        tally_begin(warp, SPACE_SHARED, 0);
        tally_passes(warp, shortcut->shared.passes);
    }
    count_shared(sm, ACCESS_LOAD, shortcut->shared.passes, shortcut->shared.conflicts);
    load_words(warp, op, mask, warp->block->shared + shortcut->shared.offset + word * WORD_BYTES, shortcut);
}

ALWAYS_INLINE void load_global(struct warp *warp, const struct op *op, uint32_t mask)
{
    if (!takes_global_shortcuts(warp)) {
        IN_BUILD(load_global_word)(warp, op, mask);
        return;
    }
    struct sm *sm = warp->sm;
    const struct shortcut *shortcut = shortcut_at(sm->memo, op, mask);
    const uint64_t *addresses = source_lanes(warp, op, 0);
    uint64_t address = addresses[lowest_bit(mask)] + (uint64_t)op->offset;
    uint64_t word = words_into(shortcut, address);
    uint32_t sectors = shortcut->global.sectors[address % LINE_BYTES / WORD_BYTES];
    if (UNLIKELY(!fits(shortcut, PATTERN_GLOBAL_THROUGH_L1, addresses, true, mask, word) || !sectors ||
                 (sm->log.filter & shortcut->global.log_filter_bit))) {
        IN_BUILD(load_global_word)(warp, op, mask);
        return;
    }
    const uint8_t *first = shortcut->global.host + word * WORD_BYTES;
    prefetch_for_next_warp(first + shortcut->deltas[highest_bit(mask)]);
    count_global(sm, ACCESS_LOAD, sectors, shortcut->global.used_bytes);
    load_words(warp, op, mask, first, shortcut);
}

static op_handler shared_by_narrow_address, shared_by_wide_address, global_by_wide_address;
WORD_LOAD_HANDLER(shared_by_narrow_address, load_shared, false)
WORD_LOAD_HANDLER(shared_by_wide_address, load_shared, true)
WORD_LOAD_HANDLER(global_by_wide_address, load_global)

op_handler *IN_BUILD(word_load_handler)(const struct op *op)
{
    bool is_wide = op->wide_sources & 1;
    if (op->instruction->space == SPACE_SHARED)
        return is_wide ? shared_by_wide_address : shared_by_narrow_address;
    bool has_shortcuts = op->instruction->space == SPACE_GLOBAL && is_wide && op->goes_through_l1;
    return has_shortcuts ? global_by_wide_address : IN_BUILD(load_global_word);
}
