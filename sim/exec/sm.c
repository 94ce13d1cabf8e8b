#include "sim/exec/sm.h"

#include "sim/exec/emit.h"
#include "sim/exec/lanes.h"
#include "sim/exec/schedule.h"

enum { CACHE_LINE_BYTES = 64 };

struct free_frame {
    struct free_frame *next;
};

struct sm_layout {
    uint64_t blocks, warps, shared, frames, end;
};

static uint64_t frame_bytes(const struct program *program)
{
    return MAX((uint64_t)program->frame.register_bytes + program->frame.local_bytes, CACHE_LINE_BYTES);
}

static uint64_t shared_stride(const struct launch *launch)
{
    return round_up(launch->shared_bytes, CACHE_LINE_BYTES);
}

static struct sm_layout lay_out(const struct launch *launch)
{
    uint64_t blocks = launch->blocks_per_sm, warps = blocks * launch->warps_per_block;
    struct sm_layout layout;
    layout.blocks = round_up(sizeof(struct sm), CACHE_LINE_BYTES);
    layout.warps = layout.blocks + round_up(blocks * sizeof(struct block), CACHE_LINE_BYTES);
    layout.shared = layout.warps + round_up(warps * sizeof(struct warp), CACHE_LINE_BYTES);
    layout.frames = layout.shared + blocks * shared_stride(launch);
    layout.end = layout.frames + warps * frame_bytes(launch->program);
    return layout;
}

uint64_t sm_bytes(const struct launch *launch)
{
    return lay_out(launch).end;
}

struct sm *sm_create(void *memory, const struct launch *launch, uint32_t index)
{
    struct sm_layout layout = lay_out(launch);
    char *start = memory;
    struct sm *sm = memory;
    sm->launch = launch;
    sm->index = index;
    sm->blocks = (struct block *)(start + layout.blocks);
    sm->warps = (struct warp *)(start + layout.warps);
    sm->shared = (uint8_t *)(start + layout.shared);
    sm->unused_frames = start + layout.frames;
    return sm;
}

void sm_destroy(struct sm *sm)
{
    /* Places are taken lowest first, so the first that was never used ends the search. */
    for (uint32_t index = 0; index < sm->launch->blocks_per_sm && sm->blocks[index].warps; index++) {
        for (uint32_t i = 0; i < sm->launch->warps_per_block; i++) {
            struct warp *warp = &sm->blocks[index].warps[i];
            LIST_FREE(&warp->parked);
            LIST_FREE(&warp->skips.joins);
            free(warp->windows);
        }
    }
    LIST_FOR_EACH (request, &sm->services)
        free(request->printed);
    LIST_FREE(&sm->services);
    store_log_free(&sm->log);
    free(sm->fault.message);
}

void sm_begin_epoch(struct sm *sm, struct pattern_cache *patterns)
{
    sm->patterns = patterns;
    store_log_clear(&sm->log);
    for (; sm->awaiting; sm->awaiting &= sm->awaiting - 1) {
        struct warp *warp = &sm->warps[lowest_bit(sm->awaiting)];
        warp->has_pending_results = false;
        if (warp->state == WARP_AWAITS_COMMIT)
            warp->state = WARP_READY;
    }
}

static void start_warp(struct sm *sm, struct block *block, uint32_t index)
{
    const struct launch *launch = sm->launch;
    uint32_t threads = launch->threads_per_block - index * WARP_SIZE;
    struct warp *warp = &block->warps[index];
    warp->storage[STORAGE_CONSTANTS] = launch->constants;
    warp->sm = sm;
    warp->block = block;
    warp->state = WARP_READY;
    warp->live = threads >= WARP_SIZE ? ALL_LANES : lane_bits[threads] - 1;
    warp->path = (struct path){.mask = warp->live, .rejoin_run = NO_RUN};
    warp->carry = 0;
    warp->index_in_block = index;
    warp->index_in_sm = (uint32_t)(warp - sm->warps);
    warp->watch = (struct loop_watch){0};
    warp->skips.joins.count = warp->skips.absent = warp->skips.late = 0;
}

struct block *sm_start_block(struct sm *sm, uint64_t position)
{
    const struct launch *launch = sm->launch;
    uint64_t number = schedule_block(launch, position);
    uint32_t index = 0;
    while (sm->blocks[index].is_resident)
        index++;
    struct block *block = &sm->blocks[index];
    *block = (struct block){
        .is_resident = true,
        .number = number,
        .index_in_sm = index,
        .warps = sm->warps + (size_t)index * launch->warps_per_block,
        .live_warps = launch->warps_per_block,
        .shared = sm->shared + index * shared_stride(launch),
    };
    launch_block_position(launch, number, block->position);
    for (uint32_t i = 0; i < launch->warps_per_block; i++)
        start_warp(sm, block, i);
    sm->resident_blocks++;
    sm->has_progressed = true;
    if (sm_watches(sm, EVENT_BLOCK_START))
        emit_event(block->warps, EVENT_BLOCK_START, sizeof(struct event), 0, 0);
    return block;
}

void sm_retire_block(struct sm *sm, struct block *block)
{
    if (sm_watches(sm, EVENT_SHARED_COPY))
        emit_shared_copies(block->warps, UINT32_MAX);
    if (sm_watches(sm, EVENT_BLOCK_END))
        emit_event(block->warps, EVENT_BLOCK_END, sizeof(struct event), 0, 0);
    block->is_resident = false;
    sm->resident_blocks--;
    sm->retired_blocks++;
    sm->has_progressed = true;
}

static void fill_special(struct warp *warp, const struct special_slot *special)
{
    void *lanes = slot_lanes(warp, special->where);
    if (special->special > SPECIAL_TID_Z) {
        uint32_t value = special->special == SPECIAL_WARPID ? warp->index_in_sm
                         : special->special == SPECIAL_SMID
                             ? warp->sm->index
                             : warp->block->position[special->special - SPECIAL_CTAID_X];
        fill_lanes(lanes, value, special->is_wide);
        return;
    }
    const uint32_t *ids =
        warp->sm->launch->thread_ids[warp->index_in_block][special->special - SPECIAL_TID_X];
    if (special->is_wide)
        FOR_EACH_LANE (lane)
            ((uint64_t *)lanes)[lane] = ids[lane];
    else
        memcpy(lanes, ids, WARP_SIZE * sizeof *ids);
}

void sm_give_frame(struct warp *warp)
{
    struct sm *sm = warp->sm;
    char *frame = (char *)sm->free_frames;
    if (frame) {
        sm->free_frames = sm->free_frames->next;
        /* A register that is read before it is written must not show a host address. */
        memset(frame, 0, sizeof(struct free_frame));
    } else {
        frame = sm->unused_frames;
        sm->unused_frames += frame_bytes(sm->launch->program);
    }
    warp->storage[STORAGE_REGISTERS] = frame;
    LIST_FOR_EACH (special, &sm->launch->program->warp_specials)
        fill_special(warp, special);
}

void sm_take_frame(struct warp *warp)
{
    struct free_frame *frame = (struct free_frame *)warp->storage[STORAGE_REGISTERS];
    frame->next = warp->sm->free_frames;
    warp->sm->free_frames = frame;
    warp->storage[STORAGE_REGISTERS] = NULL;
}
