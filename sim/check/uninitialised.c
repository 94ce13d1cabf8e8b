#include "sim/check/uninitialised.h"

#include "sim/exec/lanes.h"

void block_memory_start(struct block_memory *memory, const struct launch *launch)
{
    size_t words = divide_up(launch->shared_bytes, BYTES_PER_MAP_WORD) + 1;
    if (!memory->shared_written) {
        memory->shared_written = alloc_zeroed(words, sizeof *memory->shared_written);
        memory->shared_left = alloc_zeroed(launch->shared.placements.count + 1, sizeof *memory->shared_left);
    }
    memset(memory->shared_written, 0, words * sizeof *memory->shared_written);
    for (uint32_t i = 0; i < launch->shared.placements.count; i++)
        memory->shared_left[i] = launch->shared.placements.items[i].bytes;
    for (uint32_t warp = 0; warp < launch->warps_per_block; warp++)
        memory->local_written[warp].count = 0;
}

void block_memory_free(struct block_memory *memory)
{
    free(memory->shared_written);
    free(memory->shared_left);
    for (unsigned warp = 0; warp < WARP_SIZE; warp++)
        LIST_FREE(&memory->local_written[warp]);
}

static const char *remedy(const struct access_event *access)
{
    if (access->space == SPACE_SHARED)
        return "Shared memory starts with whatever the last block left: write each element before a barrier "
               "that precedes its reads.";
    if (access->space == SPACE_LOCAL)
        return "A local array starts with no values: give it an initialiser.";
    return "A fresh buffer holds arbitrary bytes: copy data into it, or clear it, first.";
}

/* `written` has a bit for each of the 32 aligned bytes around the lane's, of which the lane's start at
 * `phase`. */
static void judge_read(const struct access_event *access, unsigned lane, uint32_t written, uint32_t phase,
                       struct incidents *incidents)
{
    const struct event *event = &access->event;
    const struct op_facts *facts = &incidents->facts->ops[event->where];
    uint32_t missing = (~written & byte_bits(phase, access->lane_bytes)) >> phase & facts->needed_bytes;
    uint32_t unit = MAX(facts->copy_unit, access->lane_bytes);
    if (!missing || (facts->copy_unit && (written & byte_bits(phase - phase % unit, unit))))
        return;
    enum incident_type type = facts->may_discard ? INCIDENT_DISCARDED_READ : INCIDENT_UNWRITTEN_READ;
    struct text *text =
        incidents_add(incidents, (struct sighting){type, event->where, event->where, IN_ONE_WARP});
    if (!text)
        return;
    describe_deed(text, incidents->launch, event->block, event->warp_in_block * WARP_SIZE + lane,
                  event->where, false);
    describe_accessed(text, incidents->launch, access,
                      access->first + access->deltas[lane] + lowest_bit(missing));
    text_format(text, " in %s memory, which nothing has written\n  %s", space_names[access->space],
                facts->may_discard ? "That is harmless if the condition that follows discards the value."
                                   : remedy(access));
}

/* `start` is the first lane's offset in the map. Returns how many bytes it wrote for the first time. */
static uint32_t check_in_map(uint32_t *map, int64_t start, const struct access_event *access,
                             struct incidents *incidents)
{
    uint32_t bytes = access->lane_bytes, bits = byte_bits(0, bytes), fresh = 0;
    FOR_ACTIVE_LANES (lane, access->kind == ACCESS_STORE ? 0 : access->event.mask) {
        uint64_t offset = (uint64_t)(start + access->deltas[lane]);
        uint32_t written = map[offset / BYTES_PER_MAP_WORD], phase = offset % BYTES_PER_MAP_WORD;
        if (UNLIKELY(~written >> phase & bits))
            judge_read(access, lane, written, phase, incidents);
    }
    if (access->kind == ACCESS_STORE && access->is_consecutive)
        return (uint32_t)mark_span(map, (uint64_t)start, (uint64_t)WARP_SIZE * bytes);
    FOR_ACTIVE_LANES (lane, access->kind == ACCESS_LOAD ? 0 : access->event.mask)
        fresh += mark_bytes(map, (uint64_t)(start + access->deltas[lane]), bytes);
    return fresh;
}

void uninitialised_check_shared(struct block_memory *memory, const struct access_event *access,
                                struct incidents *incidents)
{
    uint32_t *left = &memory->shared_left[access->placement - incidents->launch->shared.placements.items];
    if (*left)
        *left -= check_in_map(memory->shared_written, access->placement->offset + access->first, access,
                              incidents);
}

void uninitialised_check_global(const struct access_event *access, struct incidents *incidents)
{
    if (!access->allocation->unwritten.count)
        return;
    struct unwritten *map = &memory_find(incidents->launch->memory, access->allocation->address)->unwritten;
    map->count -= check_in_map(map->written, access->first, access, incidents);
    if (!map->count)
        unwritten_free(map);
}

/* The lanes that have written each byte of the variable. A word of the map lies before and after it. */
static uint32_t *local_variable(struct block_memory *memory, const struct access_event *access,
                                const struct program *program)
{
    uint32_t frame = program->frame.local_bytes / WARP_SIZE, window = program->window.local_bytes / WARP_SIZE;
    uint32_t start = BYTES_PER_MAP_WORD + access->placement->offset +
                     (access->level ? frame + (access->level - 1U) * window : 0);
    uint32_t end = start + access->placement->bytes + BYTES_PER_MAP_WORD;
    __typeof__(memory->local_written[0]) *bytes = &memory->local_written[access->event.warp_in_block];
    if (bytes->count < end) {
        LIST_RESERVE(bytes, end - bytes->count);
        memset(bytes->items + bytes->count, 0, (end - bytes->count) * sizeof *bytes->items);
        bytes->count = end;
    }
    return bytes->items + start;
}

static void judge_local_read(const uint32_t *writers, const struct access_event *access, unsigned lane,
                             struct incidents *incidents)
{
    int64_t offset = access->first + access->deltas[lane];
    uint32_t phase = (uint32_t)(access->placement->address + offset) % BYTES_PER_MAP_WORD, written = 0;
    for (unsigned i = 0; i < BYTES_PER_MAP_WORD; i++)
        written |= (writers[offset - phase + i] >> lane & 1) << i;
    judge_read(access, lane, written, phase, incidents);
}

void uninitialised_check_local(struct block_memory *memory, const struct access_event *access,
                               struct incidents *incidents)
{
    /* A call writes its arguments without an access. */
    if (access->placement->variable->space == SPACE_PARAM)
        return;
    uint32_t *writers = local_variable(memory, access, incidents->launch->program);
    bool is_uniform = access->lowest == access->highest;
    for (uint32_t rest = access->event.mask, lanes; rest; rest &= ~lanes) {
        lanes = is_uniform ? rest : lane_bits[lowest_bit(rest)];
        uint32_t *bytes = writers + access->first + access->deltas[lowest_bit(rest)], lacking = 0;
        for (unsigned i = 0; i < access->lane_bytes; i++) {
            bytes[i] |= access->kind == ACCESS_STORE ? lanes : 0;
            lacking |= lanes & ~bytes[i];
        }
        FOR_ACTIVE_LANES (lane, lacking)
            judge_local_read(writers, access, lane, incidents);
    }
}

void uninitialised_assume_textures_written(struct device_memory *memory)
{
    LIST_FOR_EACH (texture, &memory->textures.entries) {
        struct allocation *allocation = memory_find(memory, texture->address);
        if (allocation)
            unwritten_free(&allocation->unwritten);
    }
}
