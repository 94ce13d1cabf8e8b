/* What the issue loop needs of a warp. Every epoch visits every SM, so this is kept to a few lines of the
 * host's cache. */
#pragma once

#include "sim/core/pages.h"
#include "sim/timing/backlog.h"

struct timed_warp {
    const struct planned_operation *next; /* NULL while it has nothing to issue */
    const struct planned_operation *stretch_end;
    const union backlog_entry *entry; /* the next that it needs */
    struct scheduler *scheduler;
    moment earliest; /* whatever the operands */
    moment ready;    /* with the operands; not known while a load awaits its answer */
    uint8_t index;   /* in the SM */
    uint8_t block;   /* likewise */
    uint8_t rank;    /* its bit in masks: by age, the oldest lowest; it changes only between epochs */
    uint8_t swizzle, copy_group;
    bool needs_stretch; /* when the next epoch starts: it is new, or awaits the commit */
    bool is_done;
    moment scoreboard[];
};

/* An array of them, each with its scoreboard. */
struct timed_warps {
    char *memory;
    uint32_t count, stride;
};

static inline struct timed_warp *timed_warp_at(struct timed_warps warps, uint32_t index)
{
    return (struct timed_warp *)(warps.memory + (size_t)index * warps.stride);
}
