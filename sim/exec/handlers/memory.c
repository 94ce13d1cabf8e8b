/* The quick paths of loads and stores: all active lanes are aligned and inside one buffer or variable.
 * Anything else goes to sim/exec/access.c. */
#include "sim/exec/handlers/memory.h"

#include "sim/exec/access.h"
#include "sim/exec/emit.h"
#include "sim/exec/handlers/atomic.h"
#include "sim/exec/handlers/transfer.h"
#include "sim/exec/handlers/word_loads.h"
#include "sim/exec/local_memory.h"
#include "sim/exec/tally.h"

/* `target` has the space, and the first active lane's place in it. `stored` is NULL for a load. */
NOINLINE static void emit_pattern(const struct warp *warp, const struct op *op, const struct pattern *pattern,
                                  struct target target, const uint8_t *stored)
{
    bool is_global = target.space == SPACE_GLOBAL;
    struct access_event event = {
        .allocation = target.allocation,
        .placement = target.placement,
        .first = target.offset,
        .lowest = pattern->lowest,
        .highest = pattern->highest,
        .kind = stored ? ACCESS_STORE : ACCESS_LOAD,
        .space = (uint8_t)target.space,
        .lane_bytes = op->access_bytes,
        .is_consecutive = pattern->is_consecutive,
        .starts_request = true,
        .passes = is_global ? 0 : pattern->passes,
        .conflicts = target.space == SPACE_SHARED ? pattern->conflicts : 0,
        .sectors = is_global ? (uint16_t)pattern->transactions.sectors : 0,
        .used_bytes = is_global ? (uint16_t)pattern->transactions.used_bytes : 0,
    };
    memcpy(event.deltas, pattern->deltas, sizeof event.deltas);
    emit_access(warp, op, (uint32_t)pattern->key, &event, stored);
}

static int64_t line_distance(const struct trail_line *line)
{
    return (int64_t)(line->number - PATTERN_FIRST_LINE) * LINE_BYTES;
}

static bool log_has_any_line(const struct store_log *log, const uint8_t *first,
                             const struct transactions *transactions)
{
    for (uint32_t i = 0; i < transactions->line_count; i++)
        if (store_log_has_line(log, first + line_distance(&transactions->lines[i])))
            return true;
    return false;
}

/* Loads from a copy of the lines, with the SM's own stores in them. Returns false if they lie too far apart,
 * or await an atomic. */
NOINLINE static bool load_through_log(struct warp *warp, const struct op *op, uint32_t mask,
                                      const uint8_t *first, const struct pattern *pattern)
{
    enum { REACH = 16 * LINE_BYTES };
    _Alignas(LINE_BYTES) uint8_t copy[2 * REACH + 2 * LINE_BYTES];
    if (pattern->lowest < -REACH || pattern->highest >= REACH)
        return false;
    for (uint32_t i = 0; i < pattern->transactions.line_count; i++) {
        int64_t distance = line_distance(&pattern->transactions.lines[i]);
        if (!store_log_read_line(&warp->sm->log, first + distance, copy + REACH + distance))
            return false;
    }
    load_registers(warp, op, mask, copy + REACH + (uintptr_t)first % LINE_BYTES, pattern, (struct bounds){0},
                   false);
    return true;
}

ALWAYS_INLINE bool try_load_global(struct warp *warp, const struct op *op, uint32_t mask, uint64_t address,
                                   bool is_word)
{
    uint32_t bytes = is_word ? sizeof(uint32_t) : op->access_bytes;
    struct sm *sm = warp->sm;
    const struct allocation *allocation = find_allocation(sm, op, address);
    if (!allocation)
        return false;
    uint64_t offset = address - allocation->address;
    bool is_constant =
        UNLIKELY(allocation->kind == ALLOCATION_CONSTANT) && op->instruction->space == SPACE_CONST;
    enum pattern_use use = is_constant           ? PATTERN_CONSTANT
                           : op->goes_through_l1 ? PATTERN_GLOBAL_THROUGH_L1
                                                 : PATTERN_GLOBAL_PAST_L1;
    const struct pattern *pattern =
        find_pattern(warp, op, pattern_key(use, bytes, offset % LINE_BYTES, mask));
    const uint8_t *first = allocation->host + offset;
    struct bounds bounds = {(int64_t)offset, allocation->bytes};
    if (!stays_inside(pattern, bounds, bytes))
        return false;

    prefetch_for_next_warp(first + pattern->highest);
    bool is_logged = sm->log.filter && (sm->log.filter & store_log_filter_bit(allocation)) &&
                     log_has_any_line(&sm->log, first, &pattern->transactions);
    if (is_word && use == PATTERN_GLOBAL_THROUGH_L1 && takes_global_shortcuts(warp) && !is_logged)
        shortcut_learn_global(sm->memo, op, pattern, allocation, offset);
    if (LIKELY(!is_logged))
        load_registers(warp, op, mask, first, pattern, bounds, is_word);
    else if (!load_through_log(warp, op, mask, first, pattern))
        return false;
    uint64_t shift = (allocation->physical + offset) / LINE_BYTES - PATTERN_FIRST_LINE;
    enum space space = is_constant ? SPACE_CONST : SPACE_GLOBAL;
    if (sm_watches(sm, EVENT_ACCESS))
        emit_pattern(warp, op, pattern, (struct target){space, NULL, allocation, NULL, (int64_t)offset},
                     NULL);
    tally_begin(warp, space, pattern->transactions.line_count);
    if (is_constant)
        tally_constant(warp, pattern->passes, &pattern->transactions, shift);
    else
        tally_global(warp, ACCESS_LOAD, &pattern->transactions, shift);
    return true;
}

static void log_consecutive(struct sm *sm, const struct allocation *allocation, uint64_t offset,
                            const uint8_t *data, uint32_t total)
{
    while (total) {
        uint32_t in_line = offset % LINE_BYTES, count = MIN(total, LINE_BYTES - in_line);
        struct log_entry *entry = store_log_open(&sm->log, allocation, offset, sm->cycle);
        if (count == LINE_BYTES)
            store_log_write(&sm->log, entry, 0, data, LINE_BYTES);
        else
            store_log_write(&sm->log, entry, in_line, data, count);
        offset += count;
        data += count;
        total -= count;
    }
}

static void log_rows(struct sm *sm, const struct allocation *allocation, uint64_t first,
                     const struct pattern *pattern, const uint8_t *data, uint32_t bytes)
{
    uint32_t mask = (uint32_t)pattern->key;
    FOR_ACTIVE_LANES (lane, pattern->row_starts) {
        uint64_t followers = (uint64_t)(mask & ~pattern->row_starts) >> (lane + 1);
        log_consecutive(sm, allocation, first + (uint64_t)pattern->deltas[lane], data + (size_t)lane * bytes,
                        (1 + lowest_bit(~followers)) * bytes);
    }
}

ALWAYS_INLINE void log_scattered(struct sm *sm, const struct allocation *allocation, uint64_t first,
                                 const int32_t *deltas, uint32_t mask, const uint8_t *data, uint32_t bytes)
{
    struct log_entry *entry = NULL;
    uint64_t open_line = 0;
    FOR_ACTIVE_LANES (lane, mask) {
        uint64_t offset = first + (uint64_t)deltas[lane];
        if (!entry || offset / LINE_BYTES != open_line)
            entry = store_log_open(&sm->log, allocation, offset, sm->cycle);
        open_line = offset / LINE_BYTES;
        store_log_write(&sm->log, entry, offset % LINE_BYTES, data + (size_t)lane * bytes, bytes);
    }
}

ALWAYS_INLINE bool try_store_global(struct warp *warp, const struct op *op, uint32_t mask, uint64_t address)
{
    struct sm *sm = warp->sm;
    const struct allocation *allocation = find_allocation(sm, op, address);
    if (!allocation || allocation->kind == ALLOCATION_CONSTANT)
        return false;
    uint64_t offset = address - allocation->address;
    uint32_t bytes = op->access_bytes;
    const struct pattern *pattern =
        find_pattern(warp, op, pattern_key(PATTERN_GLOBAL_PAST_L1, bytes, offset % LINE_BYTES, mask));
    if (!stays_inside(pattern, (struct bounds){(int64_t)offset, allocation->bytes}, bytes))
        return false;

    _Alignas(uint64_t) uint8_t packed[WARP_SIZE * MAX_ACCESS_BYTES];
    const uint8_t *data = stored_bytes(warp, op, packed);
    if (pattern->has_few_rows)
        log_rows(sm, allocation, offset, pattern, data, bytes);
    else
        WITH_CONSTANT_SIZE(bytes, log_scattered, sm, allocation, offset, pattern->deltas, mask, data);
    if (sm_watches(sm, EVENT_ACCESS))
        emit_pattern(warp, op, pattern,
                     (struct target){SPACE_GLOBAL, NULL, allocation, NULL, (int64_t)offset}, data);
    tally_begin(warp, SPACE_GLOBAL, pattern->transactions.line_count);
    tally_global(warp, ACCESS_STORE, &pattern->transactions,
                 (allocation->physical + offset) / LINE_BYTES - PATTERN_FIRST_LINE);
    return true;
}

ALWAYS_INLINE void scatter(uint8_t *first, const struct pattern *pattern, uint32_t mask, const uint8_t *data,
                           uint32_t bytes)
{
    if (pattern->is_consecutive)
        memcpy(first, data, (size_t)WARP_SIZE * bytes);
    else
        FOR_ACTIVE_LANES (lane, mask)
            memcpy(first + pattern->deltas[lane], data + (size_t)lane * bytes, bytes);
}

ALWAYS_INLINE bool try_shared(struct warp *warp, const struct op *op, uint32_t mask, uint32_t address,
                              enum access_kind kind, bool is_word)
{
    uint32_t bytes = is_word ? sizeof(uint32_t) : op->access_bytes;
    const struct placement *placement = space_map_find(&warp->sm->launch->shared, address);
    if (!placement)
        return false;
    int64_t offset = (int64_t)address - placement->address;
    enum pattern_use use = kind == ACCESS_LOAD ? PATTERN_SHARED_LOAD : PATTERN_SHARED_STORE;
    const struct pattern *pattern =
        find_pattern(warp, op, pattern_key(use, bytes, address & ((bytes - 1) | 3), mask));
    struct bounds bounds = {offset, placement->bytes};
    if (!stays_inside(pattern, bounds, bytes))
        return false;

    if (is_word && !sm_watches(warp->sm, EVENT_ACCESS))
        shortcut_learn_shared(warp->sm->memo, op, pattern, placement);
    uint8_t *first = warp->block->shared + placement->offset + offset;
    _Alignas(uint64_t) uint8_t packed[WARP_SIZE * MAX_ACCESS_BYTES];
    const uint8_t *data = kind == ACCESS_STORE ? stored_bytes(warp, op, packed) : NULL;
    if (kind == ACCESS_STORE)
        WITH_CONSTANT_SIZE(bytes, scatter, first, pattern, mask, data);
    else
        load_registers(warp, op, mask, first, pattern, bounds, is_word);
    if (sm_watches(warp->sm, EVENT_ACCESS))
        emit_pattern(warp, op, pattern, (struct target){SPACE_SHARED, NULL, NULL, placement, offset}, data);
    tally_begin(warp, SPACE_SHARED, 0);
    tally_shared(warp, kind, pattern->passes, pattern->conflicts);
    return true;
}

static void load_local_rows(struct warp *warp, const struct op *op, const uint32_t *row, uint32_t mask)
{
    for (unsigned element = 0; element < op->dest_count;
         element++, row += (size_t)op->element_bytes * WARP_SIZE / WORD_BYTES) {
        if (op->element_bytes == WORD_BYTES) {
            write_narrow_element(warp, op, element, row, mask);
            continue;
        }
        uint64_t values[WARP_SIZE];
        FOR_EACH_LANE (lane)
            values[lane] = (uint64_t)row[WARP_SIZE + lane] << 32 | row[lane];
        write_lanes64(warp, op->dest[element], values, mask);
    }
}

static void store_local_rows(struct warp *warp, const struct op *op, uint32_t *row, uint32_t mask)
{
    for (unsigned source = 1; source < op->source_count; source++) {
        const void *lanes = source_lanes(warp, op, source);
        bool is_wide = op->wide_sources >> source & 1;
        for (unsigned shift = 0; shift < 8U * op->element_bytes; shift += 32, row += WARP_SIZE)
            FOR_EACH_LANE (lane)
                row[lane] =
                    mask & lane_bits[lane] ? (uint32_t)(get_lane(lanes, is_wide, lane) >> shift) : row[lane];
    }
}

static void tally_local_rows(struct warp *warp, const struct op *op, uint32_t mask, enum access_kind kind,
                             struct local_place place)
{
    struct transactions rows;
    struct trail_line line = {.number = local_physical(warp, place) / LINE_BYTES};
    for (unsigned sector = 0; sector < LINE_BYTES / SECTOR_BYTES; sector++) {
        uint8_t lanes = (uint8_t)(mask >> 8 * sector);
        line.sectors |= (lanes != 0) << sector;
        line.whole_sectors |= (lanes == UINT8_MAX) << sector;
    }
    for (rows.line_count = 0; rows.line_count < op->access_bytes / WORD_BYTES; line.number++)
        rows.lines[rows.line_count++] = line;
    rows.bank_passes = rows.line_count;
    warp->sm->counters[kind == ACCESS_LOAD ? COUNTER_LOCAL_LOAD_REQUESTS : COUNTER_LOCAL_STORE_REQUESTS]++;
    if (sm_watches(warp->sm, EVENT_ACCESS)) {
        struct access_event event = {
            .placement = place.placement,
            .first = place.offset,
            .kind = (uint8_t)kind,
            .space = SPACE_LOCAL,
            .lane_bytes = op->access_bytes,
            .starts_request = true,
            .level = (uint16_t)place.level,
        };
        _Alignas(uint64_t) uint8_t packed[WARP_SIZE * MAX_ACCESS_BYTES];
        emit_access(warp, op, mask, &event, kind == ACCESS_STORE ? stored_bytes(warp, op, packed) : NULL);
    }
    tally_begin(warp, SPACE_LOCAL, rows.line_count);
    tally_lines(warp, &rows, 0);
}

/* Whole words at one address for all lanes, which are whole rows of local memory. */
static bool try_local(struct warp *warp, const struct op *op, uint32_t mask, uint32_t address,
                      enum access_kind kind)
{
    const struct pattern *pattern =
        find_pattern(warp, op, pattern_key(PATTERN_LOCAL, op->access_bytes, 0, mask));
    struct local_place place = local_place_of(warp, address);
    if (!pattern || !pattern->is_uniform || op->element_bytes < WORD_BYTES ||
        address & (op->access_bytes - 1U) || !local_place_holds(warp, place, op->access_bytes))
        return false;
    uint32_t *row = (uint32_t *)local_host(warp, place);
    if (kind == ACCESS_LOAD)
        load_local_rows(warp, op, row, mask);
    else
        store_local_rows(warp, op, row, mask);
    if (op->flags & OP_ACCESSES)
        tally_local_rows(warp, op, mask, kind, place);
    return true;
}

ALWAYS_INLINE void access_memory(struct warp *warp, const struct op *op, uint32_t mask, enum space space,
                                 enum access_kind kind, bool is_word)
{
    uint64_t address = first_address(warp, op, mask);
    if (space == SPACE_GENERIC)
        space = generic_space(warp->sm->launch->program, address);
    bool is_done = space == SPACE_SHARED  ? try_shared(warp, op, mask, (uint32_t)address, kind, is_word)
                   : space == SPACE_LOCAL ? try_local(warp, op, mask, (uint32_t)address, kind)
                   : kind == ACCESS_LOAD  ? try_load_global(warp, op, mask, address, is_word)
                                          : try_store_global(warp, op, mask, address);
    if (UNLIKELY(!is_done))
        (kind == ACCESS_LOAD ? load_generally : store_generally)(warp, op, mask);
}

#define HANDLER(name, ...)                                                  \
    static void name(struct warp *warp, const struct op *op, uint32_t mask) \
    {                                                                       \
        access_memory(warp, op, mask, __VA_ARGS__);                         \
    }

HANDLER(load_generic, SPACE_GENERIC, ACCESS_LOAD, false)
HANDLER(load_global, SPACE_GLOBAL, ACCESS_LOAD, false)
HANDLER(load_shared, SPACE_SHARED, ACCESS_LOAD, false)
HANDLER(load_local, SPACE_LOCAL, ACCESS_LOAD, false)
HANDLER(store_generic, SPACE_GENERIC, ACCESS_STORE, false)
HANDLER(store_global, SPACE_GLOBAL, ACCESS_STORE, false)
HANDLER(store_shared, SPACE_SHARED, ACCESS_STORE, false)
HANDLER(store_local, SPACE_LOCAL, ACCESS_STORE, false)

WORD_LOAD_HANDLER(IN_BUILD(load_global_word), access_memory, SPACE_GLOBAL, ACCESS_LOAD, true)
WORD_LOAD_HANDLER(IN_BUILD(load_shared_word), access_memory, SPACE_SHARED, ACCESS_LOAD, true)

static void copy_sources(struct warp *warp, const struct op *op, uint32_t mask)
{
    for (unsigned i = 0; i < op->dest_count; i++) {
        if (op->dest[i] == op->source[i])
            continue;
        if (op->wide_dests >> i & 1)
            write_lanes64(warp, op->dest[i], source_lanes(warp, op, i), mask);
        else
            write_lanes32(warp, op->dest[i], source_lanes(warp, op, i), mask);
    }
}

op_handler *IN_BUILD(memory_handler)(const struct op *op)
{
    static op_handler *const loads[SPACE_COUNT] = {
        [SPACE_GENERIC] = load_generic, [SPACE_GLOBAL] = load_global, [SPACE_SHARED] = load_shared,
        [SPACE_LOCAL] = load_local,     [SPACE_CONST] = load_global,  [SPACE_PARAM] = load_local,
    };
    static op_handler *const stores[SPACE_COUNT] = {
        [SPACE_GENERIC] = store_generic, [SPACE_GLOBAL] = store_global, [SPACE_SHARED] = store_shared,
        [SPACE_LOCAL] = store_local,     [SPACE_CONST] = store_global,  [SPACE_PARAM] = store_local,
    };
    enum space space = op->instruction->space;
    switch (op->instruction->opcode) {
    case OP_LD:
    case OP_LDU:
        if (op->flags & OP_READS_LAUNCH)
            return copy_sources;
        if (loads_one_word(op) && (loads[space] == load_global || space == SPACE_SHARED))
            return IN_BUILD(word_load_handler)(op);
        return loads[space];
    case OP_ST:
        return stores[space];
    case OP_ATOM:
    case OP_RED:
        return IN_BUILD(atomic_handler)(op);
    case OP_CVTA:
        return (space == SPACE_GLOBAL || space == SPACE_CONST) && op->wide_dests == op->wide_sources
                   ? copy_sources
                   : convert_address;
    default:
        return NULL;
    }
}
