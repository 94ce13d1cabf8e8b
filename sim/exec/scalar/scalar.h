/* The meaning of every instruction that computes registers from registers, one lane at a time. It executes
 * the rare forms, and is what the vectorised handlers are tested against. */
#pragma once

#include "sim/load/program.h"

bool scalar_covers(enum opcode opcode);
op_handler scalar_execute;

/* The Boolean step of set and setp, bit by bit. Without one, the result is `a`. */
static inline uint64_t combine_bits(enum combiner combiner, uint64_t a, uint64_t b)
{
    return combiner == COMBINE_AND   ? a & b
           : combiner == COMBINE_OR  ? a | b
           : combiner == COMBINE_XOR ? a ^ b
                                     : a;
}
