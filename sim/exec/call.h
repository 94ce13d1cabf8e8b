/* Calls and returns. Each function has registers and local memory of its own, and a recursive one has them
 * once for each level, so a call only copies its arguments and notes where to return. */
#pragma once

#include "sim/exec/sm.h"

/* Starts the calls of the current path, and gives the paths that follow: one for each target, and one for
 * lanes that the guard keeps out. Returns their number, or 0 after a fault. */
unsigned call_functions(struct warp *warp, const struct run *run, const struct op *op, struct path *sides);
/* Hands the results over, and gives the path after the call. */
struct path return_to_caller(struct warp *warp, const struct routine *callee);

/* For a path in a function: the run that called it. `level` becomes the caller's. */
const struct run *calling_run(const struct warp *warp, const struct routine *callee, unsigned lane,
                              uint32_t *level);

/* One lane of a scalar argument or result. */
uint64_t call_value_read(const struct warp *warp, const struct call_value *value, uint32_t level,
                         unsigned lane);
void call_value_write(struct warp *warp, const struct call_value *value, uint32_t level, unsigned lane,
                      uint64_t bits);
