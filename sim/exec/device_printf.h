/* printf for one thread, with its format and arguments in device memory. */
#pragma once

#include "sim/exec/sm.h"

/* Strings and output are cut off soon after so many bytes. */
enum { MAX_PRINTED_AT_ONCE = 4 << 20 };

/* Returns the number of arguments, or -1 for a null format, as CUDA's printf does. It can fault the warp. */
int device_printf(struct warp *warp, const struct op *op, unsigned lane, uint64_t format, uint64_t arguments,
                  struct text *output);
/* Returns false after a fault. */
bool device_read_string(struct warp *warp, const struct op *op, unsigned lane, uint64_t address,
                        struct text *string);
