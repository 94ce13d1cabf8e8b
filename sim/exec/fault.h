/* Stops a warp with a finding that names the line, the thread and what it did. */
#pragma once

#include "sim/exec/access.h"

/* The message reads "thread T of block B " + the formatted text, then the call stack. The op belongs to the
 * current path. Only an SM's first fault is kept. */
void warp_fault(struct warp *warp, const struct op *op, unsigned lane, const char *kind, const char *format,
                ...) PRINTF_LIKE(5);
/* `space` is where the lane's address pointed. */
void fault_out_of_bounds(struct warp *warp, const struct access *access, unsigned lane, enum space space);
void fault_misaligned(struct warp *warp, const struct access *access, unsigned lane);
op_handler execute_trap;

/* The call that led a lane into the op's function, or NULL in the kernel. `level` becomes the caller's. */
const struct op *calling_op(const struct warp *warp, const struct op *op, unsigned lane, uint32_t *level);
/* The line to blame for an op of a path: inside a library's function, that of the call. */
struct source_place path_place(const struct warp *warp, const struct path *path, const struct op *op);
/* `thread 5 of block (3,1)`: only the dimensions that the launch uses. */
void describe_thread(struct text *text, const struct launch *launch, uint64_t block, uint32_t thread);
void describe_block(struct text *text, const struct launch *launch, uint64_t block);
/* `lane 3`, or `lanes 0-7, 12`. */
void describe_set(struct text *text, const char *noun, uint32_t members);
/* Appends a line for each path of the warp: its lanes, where it is and what it waits for. */
void describe_paths(struct text *text, const struct warp *warp);
