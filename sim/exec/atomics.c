#include "sim/exec/atomics.h"

#include "sim/exec/access.h"
#include "sim/exec/lanes.h"
#include "sim/exec/scalar/atomic.h"
#include "sim/exec/tally.h"

uint64_t atomic_update(const struct op *op, enum space space, uint8_t *host, uint64_t operand,
                       uint64_t swap_value)
{
    if (op->element_bytes == sizeof(uint32_t)) {
        uint32_t *word = (uint32_t *)host, old = *word;
        *word = (uint32_t)atomic_combine(op->instruction, space, old, operand, swap_value);
        return old;
    }
    uint64_t old = 0;
    memcpy(&old, host, op->element_bytes);
    uint64_t updated = atomic_combine(op->instruction, space, old, operand, swap_value);
    memcpy(host, &updated, op->element_bytes);
    return old;
}

static uint64_t operand_of(const struct warp *warp, const struct op *op, unsigned source, unsigned lane)
{
    uint64_t value = source < op->source_count ? source_value(warp, op, source, lane) : 0;
    return value & UINT64_MAX >> (64 - 8 * op->element_bytes);
}

static void update_shared(struct warp *warp, const struct access *access, unsigned element)
{
    const struct op *op = access->op;
    FOR_ACTIVE_LANES (lane, access->lanes_in[SPACE_SHARED]) {
        uint64_t old =
            atomic_update(op, SPACE_SHARED, access->targets[lane].host + (size_t)element * op->element_bytes,
                          operand_of(warp, op, 1 + element, lane), operand_of(warp, op, 2, lane));
        if (op->dest_count)
            write_lane(warp, op, element, lane, old);
    }
}

struct logged_atomic *atomic_log(struct warp *warp, const struct op *op, unsigned element)
{
    struct store_log *log = &warp->sm->log;
    ARENA_RESERVE(log->arena, &log->atomics, 1);
    struct logged_atomic *atomic = &log->atomics.items[log->atomics.count++];
    atomic->warp = warp;
    atomic->op = op;
    atomic->element = element;
    atomic->level = warp->path.level;
    if (op->dest_count && !(op->flags & OP_RESULT_UNUSED)) {
        warp->has_pending_results = true;
        warp->sm->awaiting |= UINT64_C(1) << warp->index_in_sm;
    }
    return atomic;
}

static void log_global(struct warp *warp, const struct access *access, unsigned element)
{
    const struct op *op = access->op;
    struct logged_atomic *atomic = atomic_log(warp, op, element);
    for (uint32_t rest = access->lanes_in[SPACE_GLOBAL]; rest;) {
        const struct target *first = &access->targets[lowest_bit(rest)];
        uint64_t line = access->physical[lowest_bit(rest)] / LINE_BYTES;
        uint32_t in_line = 0;
        FOR_ACTIVE_LANES (lane, rest) {
            if (access->physical[lane] / LINE_BYTES != line)
                continue;
            atomic->offsets[lane] =
                (uint8_t)(access->physical[lane] % LINE_BYTES + (size_t)element * op->element_bytes);
            atomic->operands[lane] = operand_of(warp, op, 1 + element, lane);
            atomic->swap_values[lane] = operand_of(warp, op, 2, lane);
            in_line |= lane_bits[lane];
        }
        store_log_add_atomic(&warp->sm->log, first->allocation, (uint64_t)first->offset, warp->sm->cycle,
                             in_line);
        rest &= ~in_line;
    }
}

void execute_atomic(struct warp *warp, const struct op *op, uint32_t mask)
{
    struct access access;
    access_describe(&access, warp, op, mask, ACCESS_ATOMIC);
    if (!access_resolve(warp, &access))
        return;
    for (unsigned element = 0; element < op->access_bytes / op->element_bytes; element++) {
        if (access.lanes_in[SPACE_GLOBAL])
            log_global(warp, &access, element);
        update_shared(warp, &access, element);
    }
    access_tally(warp, &access);
}

/* Some GPUs add one for all the lanes on a shared word in a single pass. */
static bool counts_lanes(const struct gpu_config *config, const struct op *op)
{
    const struct instruction *instruction = op->instruction;
    if (!config->counting_shared_atomics || instruction->combiner != COMBINE_ADD)
        return false;
    const struct operand *amount = &instruction->operands[instruction->operand_count - 1];
    bool is_unused = instruction->dest_count == 0 || op->flags & OP_RESULT_UNUSED;
    return is_unused && op->access_bytes == sizeof(uint32_t) && amount->kind == OPERAND_IMMEDIATE &&
           amount->bits == 1;
}

struct bank_passes atomic_bank_passes(const struct gpu_config *config, const struct op *op,
                                      const uint64_t offsets[WARP_SIZE], uint32_t mask)
{
    return bank_passes(config->banking, offsets, mask, op->access_bytes,
                       counts_lanes(config, op) ? ACCESS_STORE : ACCESS_ATOMIC);
}

/* A pass takes one sector, and one lane for each address in it. A sector that several transactions hold
 * counts in the first. */
static void note_contention(struct transactions *transactions, const uint64_t *addresses, uint32_t mask)
{
    struct trail_line *end = transactions->lines + transactions->line_count;
    for (struct trail_line *line = transactions->lines; line < end; line++) {
        uint32_t in_sector[LINE_BYTES / SECTOR_BYTES] = {0};
        FOR_ACTIVE_LANES (lane, mask)
            in_sector[addresses[lane] % LINE_BYTES / SECTOR_BYTES] |=
                addresses[lane] / LINE_BYTES == line->number ? lane_bits[lane] : 0;
        for (unsigned sector = 0; sector < COUNT_OF(in_sector); sector++) {
            line->passes += most_on_one_address(addresses, in_sector[sector]);
            mask &= ~in_sector[sector];
        }
    }
}

void atomic_coalesce(const struct launch *launch, const struct op *op, const uint64_t addresses[WARP_SIZE],
                     uint32_t mask, struct transactions *transactions)
{
    coalesce(launch->config->coalescing, addresses, mask, op->access_bytes, false, transactions);
    if (launch->is_timed)
        note_contention(transactions, addresses, mask);
}

/* Other warps' changes to a word make a loop of compare-and-swap go round again, so timing needs the words.
 */
void atomic_tally_words(struct warp *warp, const struct op *op, const uint64_t offsets[WARP_SIZE],
                        uint32_t mask)
{
    if (!warp->trail || !op->retries)
        return;
    struct transactions words;
    words.bank_passes = words.line_count = 0;
    while (mask) {
        uint64_t offset = offsets[lowest_bit(mask)];
        LANES_WHERE(same, offsets[lane] == offset);
        words.lines[words.line_count++] = (struct trail_line){
            .number = offset / sizeof(uint32_t) * MAX_BLOCKS_PER_SM + warp->block->index_in_sm,
            .passes = count_bits(same & mask)};
        mask &= ~same;
    }
    tally_lines(warp, &words, 0);
}
