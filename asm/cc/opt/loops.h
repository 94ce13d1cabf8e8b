/* What the loop passes share. */
#pragma once

#include "asm/cc/ir/edit.h"
#include "asm/cc/ir/flow.h"

/* Like ir_find_loops(), but first gives every loop a preheader and one latch. */
void loops_find_simple(struct ir_function *function, struct ir_loops *loops);
/* Sends through a stack slot each value that is used outside its region, so that regions can be copied;
 * promotion restores SSA form afterwards. `regions` is by block index, NULL for a block in none. A phi just
 * outside a region may go on using the region's values. */
void loops_isolate_regions(struct ir_function *function, struct ir_loop *const *regions);
/* The same, for the loops that are taken. None of them may contain another. */
void loops_isolate_taken(struct ir_function *function, const struct ir_loops *loops);
bool loop_block_is_convergent(const struct ir_block *block);
/* Roughly the instructions that the block will become, addressing left aside. */
uint32_t loop_block_cost(const struct ir_block *block);
bool loop_exits_only_at_latch(const struct ir_loop *loop);

/* A loop that goes on while `next`, which is `phi` + `step`, compares with `bound` by `condition`. */
struct counted_loop {
    struct ir_value *phi, *next, *start, *step, *bound;
    enum ir_condition condition;
    bool is_guarded; /* the same test holds for `start` */
};

/* Succeeds only if the latch's test allows loop_emit_trip_count(). */
bool loop_find_counter(const struct ir_loop *loop, struct counted_loop *counted);
/* How often the latch is reached, unless the loop is left elsewhere. */
struct ir_value *loop_emit_trip_count(struct ir_builder *b, const struct counted_loop *counted);
/* Runs a test that depends on constants alone. Returns how often `exiting` is reached, or 0 if that is
 * unknown or above `most`. */
uint32_t loop_simulate_trips(const struct ir_loop *loop, const struct ir_block *exiting, uint32_t most);
