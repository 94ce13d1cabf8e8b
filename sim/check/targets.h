/* Which buffers a launch can write, found by following pointers from the kernel's parameters to its stores.
 * Reads of the others cannot race and need no shadow, and they are most reads. */
#pragma once

#include "sim/exec/launch.h"

/* Where a pointer may come from. The low bits stand for the 8-byte words of the parameters. */
#define TARGET_ON_CHIP (UINT64_C(1) << 61)
#define TARGET_VARIABLE (UINT64_C(1) << 62)
#define TARGET_ANYWHERE (UINT64_C(1) << 63)

struct targets {
    uint64_t origins;
    LIST(const struct allocation *) buffers;
};

uint64_t targets_of_stores(const struct program *program);
void targets_resolve(struct targets *targets, uint64_t origins, const struct launch *launch);

static inline bool targets_include(const struct targets *targets, const struct allocation *allocation)
{
    LIST_FOR_EACH (buffer, &targets->buffers)
        if (*buffer == allocation)
            return true;
    return allocation->kind == ALLOCATION_VARIABLE ? targets->origins & (TARGET_VARIABLE | TARGET_ANYWHERE)
                                                   : targets->origins & TARGET_ANYWHERE;
}
