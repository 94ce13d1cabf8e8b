#include "sim/exec/sm.h"

#include "sim/exec/emit.h"
#include "sim/exec/lanes.h"
#include "sim/exec/schedule.h"

/* Shared memory beyond this is set aside with the SM, where pages that nobody touches cost nothing. */
enum { SMALL_SHARED_BYTES = 16 << 10 };

static uint64_t reserved_shared_bytes(const struct launch *launch)
{
    return launch->shared_bytes > SMALL_SHARED_BYTES ? round_up(launch->shared_bytes, HOST_LINE_BYTES) : 0;
}

uint64_t sm_reserved_bytes(const struct launch *launch)
{
    return launch->blocks_per_sm *
           (reserved_shared_bytes(launch) + launch->warps_per_block * frames_reserved_bytes(launch->program));
}

static void *allocate_lines(struct arena *arena, size_t bytes)
{
    char *start = arena_alloc(arena, bytes + HOST_LINE_BYTES);
    return start + -(uintptr_t)start % HOST_LINE_BYTES;
}

void *sm_allocate(struct sm *sm, size_t bytes)
{
    return allocate_lines(&sm->arena, bytes);
}

struct sm *sm_create(const struct launch *launch, uint32_t index, struct arena_source *source, char *reserved)
{
    struct arena arena = {.source = source};
    struct sm *sm = allocate_lines(&arena, sizeof *sm);
    sm->arena = arena;
    sm->launch = launch;
    sm->index = index;
    sm->log.arena = &sm->arena;
    sm->blocks = sm_allocate(sm, launch->blocks_per_sm * sizeof *sm->blocks);
    sm->warps = sm_allocate(sm, (size_t)launch->blocks_per_sm * launch->warps_per_block * sizeof *sm->warps);
    if (reserved) {
        sm->reserved_shared = (uint8_t *)reserved;
        sm->unused_frames = reserved + launch->blocks_per_sm * reserved_shared_bytes(launch);
    }
    return sm;
}

void sm_free(struct sm *sm)
{
    LIST_FOR_EACH (request, &sm->services)
        text_free(&request->printed);
    LIST_FREE(&sm->services);
    free(sm->fault.message);
    struct arena arena = sm->arena;
    arena_free(&arena);
}

void sm_begin_epoch(struct sm *sm, struct access_memo *memo, struct frame_stack *frames)
{
    /* Both counts only grow, so their sum changes with either. */
    shortcuts_keep_for(memo, sm->launch->number + sm->launch->memory->free_count);
    sm->memo = memo;
    sm->thread_frames = frames;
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

static uint8_t *find_shared(struct sm *sm, uint32_t block)
{
    uint64_t reserved = reserved_shared_bytes(sm->launch);
    return reserved ? sm->reserved_shared + block * reserved
                    : sm_allocate(sm, round_up(sm->launch->shared_bytes, sizeof(uint64_t)));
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
        .shared = block->shared ? block->shared : find_shared(sm, index),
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
