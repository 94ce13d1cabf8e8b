/* Small frames pass from SM to SM on one host thread, and are cleared, so that no result depends on the
 * threads. Large ones stay with their SM, where pages that a kernel never touches cost nothing. */
#include "sim/exec/frames.h"

#include "sim/exec/lanes.h"
#include "sim/exec/sm.h"

enum { SMALL_FRAME_BYTES = 12 << 10, MOST_FRAMES_OF_A_THREAD = 64 };

struct free_frame {
    struct free_frame *next;
};

static uint64_t frame_bytes(const struct program *program)
{
    return MAX((uint64_t)program->frame.register_bytes + program->frame.local_bytes, HOST_LINE_BYTES);
}

uint64_t frames_reserved_bytes(const struct program *program)
{
    return frame_bytes(program) > SMALL_FRAME_BYTES ? frame_bytes(program) : 0;
}

static void push(struct frame_stack *stack, struct free_frame *frame)
{
    frame->next = stack->top;
    stack->top = frame;
    stack->count++;
}

static char *pop_and_clear(struct frame_stack *stack, uint64_t bytes)
{
    struct free_frame *frame = stack->top;
    stack->top = frame->next;
    stack->count--;
    /* Of a large one, only what would show a host address in a register that is read before it is written. */
    return memset(frame, 0, bytes <= SMALL_FRAME_BYTES ? bytes : sizeof *frame);
}

/* An SM uses up its own first, so that it never holds more than it has warps. */
static char *find_frame(struct sm *sm)
{
    uint64_t bytes = frame_bytes(sm->launch->program);
    if (sm->own_frames.count > 0)
        return pop_and_clear(&sm->own_frames, bytes);
    if (sm->thread_frames->count > 0)
        return pop_and_clear(sm->thread_frames, bytes);
    if (bytes <= SMALL_FRAME_BYTES)
        return sm_allocate(sm, bytes);
    sm->unused_frames += bytes;
    return sm->unused_frames - bytes;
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

void frames_give(struct warp *warp)
{
    warp->storage[STORAGE_REGISTERS] = find_frame(warp->sm);
    LIST_FOR_EACH (special, &warp->sm->launch->program->warp_specials)
        fill_special(warp, special);
}

void frames_take_back(struct warp *warp)
{
    struct sm *sm = warp->sm;
    bool passes_on = frame_bytes(sm->launch->program) <= SMALL_FRAME_BYTES &&
                     sm->thread_frames->count < MOST_FRAMES_OF_A_THREAD;
    push(passes_on ? sm->thread_frames : &sm->own_frames,
         (struct free_frame *)warp->storage[STORAGE_REGISTERS]);
    warp->storage[STORAGE_REGISTERS] = NULL;
}
