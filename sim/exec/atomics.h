/* atom and red. Shared atomics happen at once, lowest lane first; global ones are logged for the commit. */
#pragma once

#include "sim/exec/coalescer.h"
#include "sim/exec/sm.h"

op_handler execute_atomic;

/* Changes one element of memory, and returns its old value. */
uint64_t atomic_update(const struct op *op, enum space space, uint8_t *host, uint64_t operand,
                       uint64_t swap_value);

/* Nearly all atomics do, and for them atomic_add_word is the same as atomic_update. */
static inline bool atomic_adds_words(const struct op *op)
{
    const struct instruction *instruction = op->instruction;
    return instruction->combiner == COMBINE_ADD &&
           (instruction->types[0] == TYPE_U32 || instruction->types[0] == TYPE_S32);
}

static inline uint32_t atomic_add_word(uint8_t *host, uint32_t operand)
{
    uint32_t old = *(uint32_t *)host;
    *(uint32_t *)host = old + operand;
    return old;
}

/* Adds an element of a global atomic to the SM's log. The caller fills in its lanes, and adds its entries. */
struct logged_atomic *atomic_log(struct warp *warp, const struct op *op, unsigned element);

/* What an atomic costs, given the offsets in shared memory or the physical addresses. */
struct bank_passes atomic_bank_passes(const struct gpu_config *config, const struct op *op,
                                      const uint64_t offsets[WARP_SIZE], uint32_t mask);
void atomic_coalesce(const struct launch *launch, const struct op *op, const uint64_t addresses[WARP_SIZE],
                     uint32_t mask, struct transactions *transactions);
/* Adds to the trail access of a shared atomic, which has room for a line for each lane. */
void atomic_tally_words(struct warp *warp, const struct op *op, const uint64_t offsets[WARP_SIZE],
                        uint32_t mask);
