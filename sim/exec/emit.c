#include "sim/exec/emit.h"

#include "sim/exec/lanes.h"
#include "sim/exec/local_memory.h"

void *emit_event(const struct warp *warp, enum event_kind kind, size_t bytes, uint32_t where, uint32_t mask)
{
    struct event_buffer *buffer = warp->sm->events;
    uint32_t words = (uint32_t)divide_up(bytes, sizeof(uint64_t));
    LIST_RESERVE(&buffer->words, words);
    struct event *event = (struct event *)&buffer->words.items[buffer->words.count];
    buffer->words.count += words;
    *event = (struct event){
        .bytes = (uint16_t)(words * sizeof(uint64_t)),
        .kind = (uint8_t)kind,
        .warp_in_sm = (uint8_t)warp->index_in_sm,
        .warp_in_block = (uint8_t)warp->index_in_block,
        .block_in_sm = (uint8_t)warp->block->index_in_sm,
        .where = where,
        .mask = mask,
        .block = warp->block->number,
        .cycle = warp->sm->cycle,
    };
    return event;
}

void emit_paths(const struct warp *warp, enum event_kind kind, const struct path *paths, uint32_t count)
{
    struct paths_event *event =
        emit_event(warp, kind, sizeof *event + count * sizeof *paths, warp->path.run, warp->path.mask);
    event->count = count;
    memcpy(event->paths, paths, count * sizeof *paths);
}

void emit_run_start(const struct warp *warp)
{
    if (warp->parked.count && sm_watches(warp->sm, EVENT_PATHS))
        emit_paths(warp, EVENT_PATHS, warp->parked.items, warp->parked.count);
    if (sm_watches(warp->sm, EVENT_RUN))
        emit_event(warp, EVENT_RUN, sizeof(struct event), warp->path.run, warp->path.mask);
}

void emit_barrier(const struct warp *warp, enum event_kind kind, uint32_t op, uint32_t mask, uint32_t id)
{
    struct barrier_event *event = emit_event(warp, kind, sizeof *event, op, mask);
    event->id = id;
}

void emit_shared_copies(const struct warp *warp, uint32_t op)
{
    const struct block *block = warp->block;
    if (block->number != warp->sm->copied_block ||
        (op != UINT32_MAX && block->barrier_releases >= MOST_COPIED_BARRIERS))
        return;
    LIST_FOR_EACH (placement, &warp->sm->launch->shared.placements) {
        uint32_t bytes = MIN(placement->bytes, MOST_COPIED_BYTES);
        if (!bytes)
            continue;
        struct copy_event *event = emit_event(warp, EVENT_SHARED_COPY, sizeof *event + bytes, op, 0);
        event->placement = placement;
        event->barrier = (uint32_t)MIN(block->barrier_releases, UINT32_MAX);
        event->byte_count = bytes;
        memcpy(event->data, block->shared + placement->offset, bytes);
    }
}

void emit_access(const struct warp *warp, const struct op *op, uint32_t mask,
                 const struct access_event *access, const uint8_t *data)
{
    size_t data_bytes =
        data && sm_watches(warp->sm, EVENT_STORED_DATA) ? (size_t)WARP_SIZE * access->lane_bytes : 0;
    struct access_event *event = emit_event(warp, EVENT_ACCESS, sizeof *event + data_bytes,
                                            (uint32_t)(op - warp->sm->launch->program->ops.items), mask);
    memcpy((char *)event + sizeof(struct event), (const char *)access + sizeof(struct event),
           sizeof *event - sizeof(struct event));
    if (data_bytes)
        memcpy(event->data, data, data_bytes);
}

static uint32_t level_of(const struct warp *warp, const struct access *access, unsigned lane)
{
    bool is_local = access->targets[lane].space == SPACE_LOCAL;
    return is_local ? local_place_of(warp, (uint32_t)access->addresses[lane]).level : 0;
}

void emit_resolved_access(const struct warp *warp, const struct access *access, struct access_event figures)
{
    figures.starts_request = true;
    for (uint32_t rest = access->lanes_in[figures.space]; rest;
         figures = (struct access_event){.space = figures.space}) {
        const struct target *first = &access->targets[lowest_bit(rest)];
        figures.allocation = first->allocation;
        figures.placement = first->placement;
        figures.first = first->offset;
        figures.kind = (uint8_t)access->kind;
        figures.lane_bytes = (uint8_t)access->bytes;
        figures.level = (uint16_t)level_of(warp, access, lowest_bit(rest));
        uint32_t lanes = 0;
        FOR_ACTIVE_LANES (lane, rest) {
            const struct target *target = &access->targets[lane];
            int64_t delta = target->offset - first->offset;
            if (target->allocation == first->allocation && target->placement == first->placement &&
                delta == (int32_t)delta && level_of(warp, access, lane) == figures.level) {
                figures.deltas[lane] = (int32_t)delta;
                figures.lowest = MIN(figures.lowest, (int32_t)delta);
                figures.highest = MAX(figures.highest, (int32_t)delta);
                lanes |= lane_bits[lane];
            }
        }
        emit_access(warp, access->op, lanes, &figures, access->stored);
        rest &= ~lanes;
    }
}
