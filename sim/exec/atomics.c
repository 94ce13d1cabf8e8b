#include "sim/exec/atomics.h"

#include "sim/exec/access.h"
#include "sim/exec/lanes.h"
#include "sim/exec/scalar/atomic.h"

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

static void log_global(struct warp *warp, const struct access *access, unsigned element)
{
    const struct op *op = access->op;
    struct store_log *log = &warp->sm->log;
    ARENA_RESERVE(log->arena, &log->atomics, 1);
    struct logged_atomic *atomic = &log->atomics.items[log->atomics.count++];
    atomic->warp = warp;
    atomic->op = op;
    atomic->element = element;
    atomic->level = warp->path.level;

    for (uint32_t rest = access->lanes_in[SPACE_GLOBAL]; rest;) {
        const struct target *first = &access->targets[lowest_bit(rest)];
        uint64_t line = access->physical[lowest_bit(rest)] / LINE_BYTES;
        struct log_entry *entry =
            store_log_add_atomic(log, first->allocation, (uint64_t)first->offset, warp->sm->cycle);
        FOR_ACTIVE_LANES (lane, rest) {
            if (access->physical[lane] / LINE_BYTES != line)
                continue;
            atomic->offsets[lane] =
                (uint8_t)(access->physical[lane] % LINE_BYTES + (size_t)element * op->element_bytes);
            atomic->operands[lane] = operand_of(warp, op, 1 + element, lane);
            atomic->swap_values[lane] = operand_of(warp, op, 2, lane);
            entry->touched |= bytes_at(atomic->offsets[lane], op->element_bytes);
            entry->atomic_lanes |= lane_bits[lane];
        }
        rest &= ~entry->atomic_lanes;
    }
    if (op->dest_count && !(op->flags & OP_RESULT_UNUSED)) {
        warp->has_pending_results = true;
        warp->sm->awaiting |= UINT64_C(1) << warp->index_in_sm;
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
