/* A warp holds a frame, for its registers and local memory, only from its first instruction to its last. So
 * warps that run one after another use the same host memory, even on different SMs. */
#pragma once

#include "sim/exec/warp.h"

/* Frames that are not in use. A zeroed stack is empty. */
struct frame_stack {
    _Alignas(64) struct free_frame *top;
    uint32_t count;
};

/* What an SM must set aside for each warp. Small frames need nothing, as they come from its arena. */
uint64_t frames_reserved_bytes(const struct program *program);

void frames_give(struct warp *warp);
/* Gives the warp a window for one more level of recursion, which it keeps until it ends. Returns false if its
 * SM has none left. */
bool frames_add_window(struct warp *warp);
/* The warp has ended, and hands back its frame and its windows. */
void frames_take_back(struct warp *warp);
