#include "sim/exec/access.h"

#include "sim/exec/atomics.h"
#include "sim/exec/emit.h"
#include "sim/exec/fault.h"
#include "sim/exec/lanes.h"
#include "sim/exec/local_memory.h"
#include "sim/exec/tally.h"

static uint64_t generic_window(const struct program *program)
{
    return program->image->module->address_bits == 64 ? GENERIC_WINDOW : 0;
}

enum space generic_space(const struct program *program, uint64_t address)
{
    if (address >= CONSTANT_START && address < PARAMETER_START)
        return SPACE_CONST;
    uint64_t narrow = address - generic_window(program);
    if (narrow >= SHARED_START && narrow < CONSTANT_START)
        return SPACE_SHARED;
    if (narrow >= PARAMETER_START && narrow < FUNCTION_START)
        return SPACE_PARAM;
    return narrow >= LOCAL_START && narrow < NARROW_GLOBAL_START ? SPACE_LOCAL : SPACE_GLOBAL;
}

void access_describe(struct access *access, const struct warp *warp, const struct op *op, uint32_t mask,
                     enum access_kind kind)
{
    access->op = op;
    access->kind = kind;
    access->space = op->instruction->space;
    access->mask = mask;
    access->bytes = op->access_bytes;
    access->stored = NULL;
    FOR_EACH_LANE (lane) {
        uint64_t address = source_value(warp, op, 0, lane) + (uint64_t)op->offset;
        access->addresses[lane] = op->wide_sources & 1 ? address : (uint32_t)address;
    }
}

static bool fits(int64_t offset, uint32_t bytes, uint64_t available)
{
    return offset >= 0 && (uint64_t)offset + bytes <= available;
}

/* `near` is the allocation of the lane before, or NULL. */
static bool resolve_global(const struct warp *warp, struct access *access, unsigned lane,
                           const struct allocation *near)
{
    uint64_t address = access->addresses[lane];
    if (!near || address - near->address >= near->bytes)
        near = memory_find(warp->sm->launch->memory, address);
    if (!near || !fits((int64_t)(address - near->address), access->bytes, near->bytes))
        return false;
    uint64_t offset = address - near->address;
    bool is_constant = near->kind == ALLOCATION_CONSTANT;
    enum space space = is_constant && access->space == SPACE_CONST ? SPACE_CONST : SPACE_GLOBAL;
    access->targets[lane] = (struct target){space, near->host + offset, near, NULL, (int64_t)offset};
    access->physical[lane] = near->physical + offset;
    return !is_constant || access->kind == ACCESS_LOAD;
}

static bool resolve_shared(const struct warp *warp, struct access *access, unsigned lane)
{
    uint32_t address = (uint32_t)access->addresses[lane];
    const struct placement *placement = space_map_find(&warp->sm->launch->shared, address);
    int64_t offset = placement ? (int64_t)address - placement->address : -1;
    if (!placement || !fits(offset, access->bytes, placement->bytes))
        return false;
    access->physical[lane] = placement->offset + (uint64_t)offset;
    access->targets[lane] =
        (struct target){SPACE_SHARED, warp->block->shared + access->physical[lane], NULL, placement, offset};
    return true;
}

static bool resolve_local(const struct warp *warp, struct access *access, unsigned lane)
{
    struct local_place place = local_place_of(warp, (uint32_t)access->addresses[lane]);
    if (!local_place_holds(warp, place, access->bytes) || access->kind == ACCESS_ATOMIC)
        return false;
    uint32_t lane_offset = lane * WORD_BYTES;
    access->targets[lane] = (struct target){SPACE_LOCAL, local_host(warp, place) + lane_offset, NULL,
                                            place.placement, place.offset};
    access->physical[lane] = local_physical(warp, place) + lane_offset;
    return true;
}

static bool resolve_parameter(const struct warp *warp, struct access *access, unsigned lane)
{
    const struct launch *launch = warp->sm->launch;
    int64_t offset = (int64_t)(uint32_t)access->addresses[lane] - PARAMETER_START;
    if (!fits(offset, access->bytes, launch->program->parameter_bytes) || access->kind != ACCESS_LOAD)
        return false;
    access->targets[lane] = (struct target){SPACE_PARAM, launch->parameters + offset, NULL, NULL, offset};
    return true;
}

static enum space space_of_lane(const struct warp *warp, const struct access *access, unsigned lane)
{
    if (access->space == SPACE_GENERIC)
        return generic_space(warp->sm->launch->program, access->addresses[lane]);
    /* The parameters of calls live in local memory. */
    bool is_of_call = access->space == SPACE_PARAM && (uint32_t)access->addresses[lane] >= LOCAL_START;
    return is_of_call ? SPACE_LOCAL : access->space;
}

bool access_resolve(struct warp *warp, struct access *access)
{
    const struct allocation *near = NULL;
    memset(access->lanes_in, 0, sizeof access->lanes_in);
    FOR_ACTIVE_LANES (lane, access->mask) {
        enum space space = space_of_lane(warp, access, lane);
        bool is_valid = space == SPACE_SHARED  ? resolve_shared(warp, access, lane)
                        : space == SPACE_LOCAL ? resolve_local(warp, access, lane)
                        : space == SPACE_PARAM ? resolve_parameter(warp, access, lane)
                                               : resolve_global(warp, access, lane, near);
        if (!is_valid) {
            fault_out_of_bounds(warp, access, lane, space);
            return false;
        }
        /* Compilers do not always declare the alignment with which they then read a parameter. */
        uint32_t alignment = access->space == SPACE_PARAM ? MIN(access->bytes, WORD_BYTES) : access->bytes;
        if (access->addresses[lane] & (alignment - 1)) {
            fault_misaligned(warp, access, lane);
            return false;
        }
        near = access->targets[lane].allocation;
        access->lanes_in[access->targets[lane].space] |= lane_bits[lane];
    }
    return true;
}

bool target_read(const struct warp *warp, const struct target *target, uint32_t bytes, uint8_t *data)
{
    if (target->allocation)
        return store_log_read(&warp->sm->log, target->host, bytes, data);
    if (target->space == SPACE_LOCAL && bytes > WORD_BYTES)
        for (uint32_t at = 0; at < bytes; at += WORD_BYTES)
            memcpy(data + at, target->host + interleave(at), WORD_BYTES);
    else
        memcpy(data, target->host, bytes);
    return true;
}

void target_write(struct warp *warp, const struct target *target, uint32_t bytes, const uint8_t *data)
{
    if (target->allocation) {
        struct store_log *log = &warp->sm->log;
        struct log_entry *entry =
            store_log_open(log, target->allocation, (uint64_t)target->offset, warp->sm->cycle);
        store_log_write(log, entry, (uint32_t)(target->offset % LINE_BYTES), data, bytes);
    } else if (target->space == SPACE_LOCAL && bytes > WORD_BYTES) {
        for (uint32_t at = 0; at < bytes; at += WORD_BYTES)
            memcpy(target->host + interleave(at), data + at, WORD_BYTES);
    } else {
        memcpy(target->host, data, bytes);
    }
}

static void tally_local(struct warp *warp, const struct access *access, uint32_t mask)
{
    warp->sm->counters[access->kind == ACCESS_LOAD ? COUNTER_LOCAL_LOAD_REQUESTS
                                                   : COUNTER_LOCAL_STORE_REQUESTS]++;
    if (!warp->sm->launch->is_timed)
        return;
    struct transactions transactions;
    coalesce(COALESCE_SECTORS, access->physical, mask, MIN(access->bytes, WORD_BYTES), true, &transactions);
    for (uint32_t row = 0; row < divide_up(access->bytes, WORD_BYTES); row++)
        tally_lines(warp, &transactions, row);
}

static void emit_if_watched(const struct warp *warp, const struct access *access, struct access_event figures)
{
    if (sm_watches(warp->sm, EVENT_ACCESS))
        emit_resolved_access(warp, access, figures);
}

void access_tally(struct warp *warp, const struct access *access)
{
    const struct gpu_config *config = warp->sm->launch->config;
    const uint32_t *lanes_in = access->lanes_in;
    struct transactions transactions;
    if (!(access->op->flags & OP_ACCESSES))
        return;
    tally_begin(warp, access->mask ? access->targets[lowest_bit(access->mask)].space : access->space,
                count_bits(access->mask) * (uint32_t)divide_up(access->bytes, WORD_BYTES) + WARP_SIZE);
    if (lanes_in[SPACE_GLOBAL]) {
        if (access->kind == ACCESS_ATOMIC)
            atomic_coalesce(warp->sm->launch, access->op, access->physical, lanes_in[SPACE_GLOBAL],
                            &transactions);
        else
            coalesce(config->coalescing, access->physical, lanes_in[SPACE_GLOBAL], access->bytes,
                     access->kind == ACCESS_LOAD && access->op->goes_through_l1, &transactions);
        tally_global(warp, access->kind, &transactions, 0);
        emit_if_watched(warp, access,
                        (struct access_event){.space = SPACE_GLOBAL,
                                              .sectors = (uint16_t)transactions.sectors,
                                              .used_bytes = (uint16_t)transactions.used_bytes});
    }
    if (lanes_in[SPACE_CONST]) {
        coalesce(COALESCE_SECTORS, access->physical, lanes_in[SPACE_CONST], access->bytes, false,
                 &transactions);
        uint32_t passes = constant_passes(config->banking, access->physical, lanes_in[SPACE_CONST]);
        tally_constant(warp, passes, &transactions, 0);
        emit_if_watched(warp, access, (struct access_event){.space = SPACE_CONST, .passes = (uint8_t)passes});
    }
    if (lanes_in[SPACE_SHARED]) {
        struct bank_passes banks =
            access->kind == ACCESS_ATOMIC
                ? atomic_bank_passes(config, access->op, access->physical, lanes_in[SPACE_SHARED])
                : bank_passes(config->banking, access->physical, lanes_in[SPACE_SHARED], access->bytes,
                              access->kind);
        tally_shared(warp, access->kind, banks.passes, banks.conflicts);
        atomic_tally_words(warp, access->op, access->physical, lanes_in[SPACE_SHARED]);
        emit_if_watched(warp, access,
                        (struct access_event){.space = SPACE_SHARED,
                                              .passes = (uint8_t)banks.passes,
                                              .conflicts = (uint8_t)banks.conflicts});
    }
    if (lanes_in[SPACE_LOCAL]) {
        tally_local(warp, access, lanes_in[SPACE_LOCAL]);
        emit_if_watched(warp, access, (struct access_event){.space = SPACE_LOCAL});
    }
}

bool access_must_retry(struct warp *warp, const struct op *op)
{
    if (warp->resume_op == op)
        return false;
    warp->resume_op = op;
    warp_await_commit(warp);
    return true;
}

bool access_read_generic(struct warp *warp, const struct op *op, unsigned lane, uint64_t address, void *data,
                         uint32_t bytes)
{
    struct access access;
    access.op = op;
    access.kind = ACCESS_LOAD;
    access.space = SPACE_GENERIC;
    access.mask = lane_bits[lane];
    access.bytes = 1;
    for (uint32_t i = 0; i < bytes; i++) {
        access.addresses[lane] = address + i;
        if (!access_resolve(warp, &access))
            return false;
        target_read(warp, &access.targets[lane], 1, (uint8_t *)data + i);
    }
    return true;
}

void load_generally(struct warp *warp, const struct op *op, uint32_t mask)
{
    struct access access;
    access_describe(&access, warp, op, mask, ACCESS_LOAD);
    if (!access_resolve(warp, &access))
        return;
    uint8_t data[WARP_SIZE][MAX_ACCESS_BYTES];
    bool is_settled = true;
    FOR_ACTIVE_LANES (lane, mask)
        is_settled &= target_read(warp, &access.targets[lane], access.bytes, data[lane]);
    if (!is_settled && access_must_retry(warp, op))
        return;
    for (size_t element = 0; element < op->dest_count; element++)
        FOR_ACTIVE_LANES (lane, mask)
            write_lane(warp, op, (unsigned)element, lane,
                       read_element(data[lane] + element * op->element_bytes, op->instruction->types[0]));
    access_tally(warp, &access);
}

void store_generally(struct warp *warp, const struct op *op, uint32_t mask)
{
    struct access access;
    access_describe(&access, warp, op, mask, ACCESS_STORE);
    if (!access_resolve(warp, &access))
        return;
    uint8_t stored[WARP_SIZE * MAX_ACCESS_BYTES];
    access.stored = stored;
    FOR_ACTIVE_LANES (lane, mask) {
        uint8_t *data = stored + (size_t)lane * access.bytes;
        for (size_t element = 0; element + 1 < op->source_count; element++) {
            uint64_t value = source_value(warp, op, (unsigned)element + 1, lane);
            memcpy(data + element * op->element_bytes, &value, op->element_bytes);
        }
        target_write(warp, &access.targets[lane], access.bytes, data);
    }
    access_tally(warp, &access);
}

/* cp.async [shared], [global], size{, source size | ignore source} */
static uint32_t bytes_to_copy(const struct warp *warp, const struct op *op, unsigned lane, uint32_t size)
{
    if (op->source_count < 4)
        return size;
    if (op->instruction->operands[3].type == TYPE_PRED)
        return source_predicate(warp, op, 3) & lane_bits[lane] ? 0 : size;
    return MIN((uint32_t)source_value(warp, op, 3, lane), size);
}

/* The copy is made at once; only its timing is asynchronous. */
void copy_async(struct warp *warp, const struct op *op, uint32_t mask)
{
    struct access to, from;
    uint32_t size = (uint32_t)source_value(warp, op, 2, 0), reading = 0;
    uint8_t data[WARP_SIZE * MAX_ACCESS_BYTES] = {0};
    bool is_settled = true;
    access_describe(&from, warp, op, mask, ACCESS_LOAD);
    from.space = SPACE_GLOBAL;
    FOR_ACTIVE_LANES (lane, mask) {
        uint32_t count = bytes_to_copy(warp, op, lane, size);
        if (!count)
            continue;
        /* A short source may end with its buffer, so the first byte stands for the alignment and the last for
         * the bounds. */
        uint64_t address = source_value(warp, op, 1, lane) + (uint64_t)op->instruction->operands[1].offset;
        from.mask = lane_bits[lane];
        from.bytes = count == size || address % size ? size : 1;
        from.addresses[lane] = address + (from.bytes == 1 ? count - 1 : 0);
        if (!access_resolve(warp, &from))
            return;
        from.targets[lane].host -= from.addresses[lane] - address;
        from.targets[lane].offset -= (int64_t)(from.addresses[lane] - address);
        from.physical[lane] -= from.addresses[lane] - address;
        is_settled &= target_read(warp, &from.targets[lane], count, data + (size_t)lane * size);
        reading |= lane_bits[lane];
    }
    if (!is_settled && access_must_retry(warp, op))
        return;

    access_describe(&to, warp, op, mask, ACCESS_STORE);
    to.space = SPACE_SHARED;
    to.bytes = size;
    if (!access_resolve(warp, &to))
        return;
    FOR_ACTIVE_LANES (lane, mask)
        target_write(warp, &to.targets[lane], size, data + (size_t)lane * size);
    memset(from.lanes_in, 0, sizeof from.lanes_in);
    from.mask = from.lanes_in[SPACE_GLOBAL] = reading;
    from.bytes = size;
    access_tally(warp, &from);
    /* Hardware writes the copy past the banks' counters. */
    to.stored = data;
    emit_if_watched(warp, &to, (struct access_event){.space = SPACE_SHARED});
}

/* cvta of shared, local and parameter addresses; those of other spaces are generic as they are. */
void convert_address(struct warp *warp, const struct op *op, uint32_t mask)
{
    uint64_t window = op->instruction->flags & FLAG_TO ? 0 : generic_window(warp->sm->launch->program);
    FOR_ACTIVE_LANES (lane, mask)
        write_lane(warp, op, 0, lane, window + (uint32_t)source_value(warp, op, 0, lane));
}

void test_address_space(struct warp *warp, const struct op *op, uint32_t mask)
{
    uint32_t bits = 0;
    FOR_ACTIVE_LANES (lane, mask) {
        enum space space = generic_space(warp->sm->launch->program, source_value(warp, op, 0, lane));
        /* Constants and kernel parameters lie inside the global window. */
        bool is_global_too = space == SPACE_CONST || space == SPACE_PARAM;
        if (space == op->instruction->space || (is_global_too && op->instruction->space == SPACE_GLOBAL))
            bits |= lane_bits[lane];
    }
    write_predicate(warp, op->dest[0], bits, mask);
}
