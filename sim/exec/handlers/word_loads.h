/* Most loads are of one 32-bit word into a 32-bit register, and get handlers of their own. */
#pragma once

#include "sim/exec/lanes.h"

static inline bool loads_one_word(const struct op *op)
{
    return op->dest_count == 1 && op->element_bytes == sizeof(uint32_t) && !op->wide_dests;
}

/* For such a load from shared, global or constant memory. */
op_handler *IN_BUILD(word_load_handler)(const struct op *op);

/* In memory.c: these do without a shortcut, and leave one for next time. */
op_handler IN_BUILD(load_shared_word), IN_BUILD(load_global_word);
