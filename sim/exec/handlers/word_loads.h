/* Most loads are of one 32-bit word into a 32-bit register, and get handlers of their own. */
#pragma once

#include "sim/exec/emit.h"
#include "sim/exec/lanes.h"

static inline bool loads_one_word(const struct op *op)
{
    return op->dest_count == 1 && op->element_bytes == sizeof(uint32_t) && !op->wide_dests;
}

/* A shortcut knows neither the lines that a trail needs, nor all that an event holds. */
ALWAYS_INLINE bool takes_global_shortcuts(const struct warp *warp)
{
    return !warp->trail && !sm_watches(warp->sm, EVENT_ACCESS);
}

/* Defines a declared handler that calls `load(warp, op, mask, ...)`. Knowing that all lanes are active halves
 * the work. */
#define WORD_LOAD_HANDLER(name, load, ...)                                                         \
    NOINLINE static void PASTE_BUILD(name, in_some_lanes)(struct warp * warp, const struct op *op, \
                                                          uint32_t mask)                           \
    {                                                                                              \
        load(warp, op, mask, ##__VA_ARGS__);                                                       \
    }                                                                                              \
    void name(struct warp *warp, const struct op *op, uint32_t mask)                               \
    {                                                                                              \
        if (mask == ALL_LANES)                                                                     \
            load(warp, op, ALL_LANES, ##__VA_ARGS__);                                              \
        else                                                                                       \
            PASTE_BUILD(name, in_some_lanes)(warp, op, mask);                                      \
    }

/* For a load of one word from shared, global or constant memory. */
op_handler *IN_BUILD(word_load_handler)(const struct op *op);

/* In memory.c: these do without a shortcut, and leave one for next time. */
op_handler IN_BUILD(load_shared_word), IN_BUILD(load_global_word);
