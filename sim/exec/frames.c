/* Small frames pass from SM to SM on one host thread, and are cleared, so that no result depends on the
 * threads. Large ones stay with their SM, where pages that a kernel never touches cost nothing. */
#include "sim/exec/frames.h"

#include "sim/exec/sm.h"

enum { SMALL_FRAME_BYTES = 12 << 10, MOST_FRAMES_OF_A_THREAD = 64 };
/* For the windows of all SMs. Endless recursion must end in a fault before the host runs out of memory, but a
 * full H100 must hold what its own stacks of 1 KB a thread do, and windows are several times as large. */
#define RECURSION_BYTES (UINT64_C(2) << 30)

struct free_frame {
    struct free_frame *next;
};

static uint64_t frame_bytes(const struct program *program)
{
    uint64_t bytes = (uint64_t)program->frame.register_bytes + program->frame.local_bytes;
    return round_up(MAX(bytes, 1), HOST_LINE_BYTES);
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

static char *pop(struct frame_stack *stack)
{
    struct free_frame *frame = stack->top;
    stack->top = frame->next;
    stack->count--;
    return (char *)frame;
}

static char *new_frame(struct sm *sm, uint64_t bytes)
{
    if (bytes <= SMALL_FRAME_BYTES)
        return sm_allocate(sm, bytes);
    sm->unused_frames += bytes;
    return sm->unused_frames - bytes;
}

void frames_give(struct warp *warp)
{
    struct sm *sm = warp->sm;
    const struct program *program = sm->launch->program;
    uint64_t bytes = frame_bytes(program);
    /* An SM uses up its own first, so that it never holds more than it has warps. */
    struct frame_stack *stack = sm->own_frames.count > 0 ? &sm->own_frames : sm->thread_frames;
    if (stack->count == 0) {
        warp->storage[STORAGE_REGISTERS] = new_frame(sm, bytes);
        program->prepare_frame(warp, 0);
        return;
    }
    warp->storage[STORAGE_REGISTERS] = pop(stack);
    /* Of a large one, only what would show a host address in a register that is read before it is written. */
    program->prepare_frame(warp, bytes <= SMALL_FRAME_BYTES ? bytes : sizeof(struct free_frame));
}

bool frames_add_window(struct warp *warp)
{
    struct sm *sm = warp->sm;
    const struct launch *launch = sm->launch;
    if (sm->free_windows.count == 0) {
        const struct frame_size *window = &launch->program->window;
        uint64_t bytes = (uint64_t)window->register_bytes + window->local_bytes;
        uint64_t busy_sms = MIN(launch->config->sm_count, launch->block_count);
        if ((sm->window_count + 1) * bytes > RECURSION_BYTES / busy_sms)
            return false;
        sm->window_count++;
        ARENA_PUSH(&sm->arena, &sm->free_windows, sm_allocate(sm, bytes));
    }
    ARENA_PUSH(&sm->arena, &warp->windows, LIST_POP(&sm->free_windows));
    return true;
}

void frames_take_back(struct warp *warp)
{
    struct sm *sm = warp->sm;
    while (warp->windows.count > 0)
        ARENA_PUSH(&sm->arena, &sm->free_windows, LIST_POP(&warp->windows));
    bool passes_on = frame_bytes(sm->launch->program) <= SMALL_FRAME_BYTES &&
                     sm->thread_frames->count < MOST_FRAMES_OF_A_THREAD;
    push(passes_on ? sm->thread_frames : &sm->own_frames,
         (struct free_frame *)warp->storage[STORAGE_REGISTERS]);
    warp->storage[STORAGE_REGISTERS] = NULL;
}
