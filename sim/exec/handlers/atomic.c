/* The quick path of atomics: one word in each lane, aligned and inside one buffer or variable, and nobody
 * watches. Anything else goes to sim/exec/atomics.c. */
#include "sim/exec/handlers/atomic.h"

#include "sim/exec/atomics.h"
#include "sim/exec/emit.h"
#include "sim/exec/handlers/addressing.h"
#include "sim/exec/tally.h"

/* Sets each lane's offset from `start`. Returns whether the active ones are words of the first `size` bytes.
 * Of a wide address, only the bits of `kept` count. */
ALWAYS_INLINE bool find_offsets(uint64_t *offsets, const struct warp *warp, const struct op *op,
                                uint32_t mask, uint64_t kept, uint64_t start, uint64_t size)
{
    const void *addresses = source_lanes(warp, op, 0);
    uint64_t offset = (uint64_t)op->offset;
    if (op->wide_sources & 1)
        FOR_EACH_LANE (lane)
            offsets[lane] = ((((const uint64_t *)addresses)[lane] + offset) & kept) - start;
    else
        FOR_EACH_LANE (lane)
            offsets[lane] = (uint32_t)(((const uint32_t *)addresses)[lane] + offset) - start;
    LANES_WHERE(inside, (offsets[lane] <= size - WORD_BYTES) & ((offsets[lane] + start) % WORD_BYTES == 0));
    return size >= WORD_BYTES && !(mask & ~inside);
}

static void update_shared_words(struct warp *warp, const struct op *op, uint32_t mask, uint8_t *shared,
                                const uint64_t *offsets)
{
    const uint32_t *operands = source_lanes(warp, op, 1);
    const uint32_t *swap_values = source_lanes(warp, op, op->source_count - 1U);
    uint32_t old[WARP_SIZE] = {0};
    if (atomic_adds_words(op))
        FOR_ACTIVE_LANES (lane, mask)
            old[lane] = atomic_add_word(shared + offsets[lane], operands[lane]);
    else
        FOR_ACTIVE_LANES (lane, mask)
            old[lane] = (uint32_t)atomic_update(op, SPACE_SHARED, shared + offsets[lane], operands[lane],
                                                swap_values[lane]);
    if (op->dest_count)
        write_lanes32(warp, op->dest[0], old, mask);
}

static bool try_shared(struct warp *warp, const struct op *op, uint32_t mask, uint32_t address)
{
    const struct launch *launch = warp->sm->launch;
    const struct placement *placement = space_map_find(&launch->shared, address);
    uint64_t offsets[WARP_SIZE];
    /* A generic address must be shared in every lane, so all its bits count. */
    bool is_generic = op->instruction->space == SPACE_GENERIC;
    uint64_t window = is_generic ? first_address(warp, op, mask) - address : 0;
    if (!placement || !find_offsets(offsets, warp, op, mask, is_generic ? UINT64_MAX : UINT32_MAX,
                                    window + placement->address, placement->bytes))
        return false;
    FOR_EACH_LANE (lane)
        offsets[lane] += placement->offset;
    update_shared_words(warp, op, mask, warp->block->shared, offsets);
    tally_begin(warp, SPACE_SHARED, WARP_SIZE);
    atomic_tally_words(warp, op, offsets, mask);
    tally_shared(warp, ACCESS_ATOMIC,
                 warp->trail ? atomic_bank_passes(launch->config, op, offsets, mask).passes : 0, 0);
    return true;
}

static void log_global_words(struct warp *warp, const struct op *op, uint32_t mask,
                             const struct allocation *allocation, const uint64_t *offsets)
{
    const uint32_t *operands = source_lanes(warp, op, 1);
    const uint32_t *swap_values = source_lanes(warp, op, op->source_count - 1U);
    struct logged_atomic *atomic = atomic_log(warp, op, 0);
    FOR_EACH_LANE (lane) {
        atomic->offsets[lane] = offsets[lane] % LINE_BYTES;
        atomic->operands[lane] = operands[lane];
        atomic->swap_values[lane] = swap_values[lane];
    }
    for (uint32_t rest = mask; rest;) {
        uint64_t first = offsets[lowest_bit(rest)];
        LANES_WHERE(in_line, (offsets[lane] ^ first) < LINE_BYTES);
        store_log_add_atomic(&warp->sm->log, allocation, first, warp->sm->cycle, rest & in_line);
        rest &= ~in_line;
    }
}

static bool try_global(struct warp *warp, const struct op *op, uint32_t mask, uint64_t address)
{
    const struct allocation *allocation = find_allocation(warp->sm, op, address);
    uint64_t offsets[WARP_SIZE];
    if (!allocation || allocation->kind == ALLOCATION_CONSTANT ||
        !find_offsets(offsets, warp, op, mask, UINT64_MAX, allocation->address, allocation->bytes))
        return false;
    log_global_words(warp, op, mask, allocation, offsets);
    FOR_EACH_LANE (lane)
        offsets[lane] += allocation->physical;
    struct transactions transactions;
    atomic_coalesce(warp->sm->launch, op, offsets, mask, &transactions);
    tally_begin(warp, SPACE_GLOBAL, transactions.line_count);
    tally_global(warp, ACCESS_ATOMIC, &transactions, 0);
    return true;
}

static void update_words(struct warp *warp, const struct op *op, uint32_t mask)
{
    uint64_t address = first_address(warp, op, mask);
    enum space space = op->instruction->space;
    if (space == SPACE_GENERIC)
        space = generic_space(warp->sm->launch->program, address);
    bool is_done = !sm_watches(warp->sm, EVENT_ACCESS) &&
                   (space == SPACE_SHARED ? try_shared(warp, op, mask, (uint32_t)address)
                                          : space == SPACE_GLOBAL && try_global(warp, op, mask, address));
    if (!is_done)
        execute_atomic(warp, op, mask);
}

op_handler *IN_BUILD(atomic_handler)(const struct op *op)
{
    bool is_one_word = op->access_bytes == WORD_BYTES && op->element_bytes == WORD_BYTES && !op->wide_dests &&
                       op->wide_sources <= 1;
    return is_one_word ? update_words : execute_atomic;
}
