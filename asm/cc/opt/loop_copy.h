/* Copies of a loop's body, which a pass wires together. The original loop is left unreachable. */
#pragma once

#include "asm/cc/opt/loops.h"

struct loop_copier {
    struct ir_function *function;
    struct ir_loops loops;
    /* The latest copy of each value and block, by id and index. */
    struct ir_value **values;
    struct ir_block **blocks;
};

/* Its header has no predecessor yet, and its latch still points at the original header. */
struct body_copy {
    struct ir_block *header, *latch;
    struct ir_value **carried; /* to the next trip, for each phi of the header */
};

/* Call it once the loops to be copied are marked as taken. */
void copier_prepare(struct loop_copier *c);
struct body_copy copier_copy_body(struct loop_copier *c, const struct ir_loop *loop);
/* A value of the loop as the latest copy has it; any other value as it is. */
struct ir_value *copier_latest(const struct loop_copier *c, const struct ir_loop *loop,
                               struct ir_value *value);
struct ir_value **copier_phi_inputs(struct loop_copier *c, const struct ir_loop *loop,
                                    const struct ir_block *from);
/* Makes the edge number `edge` of `from`, which no block lists yet, enter a copy's header. */
void copier_enter(struct ir_block *from, unsigned edge, struct ir_block *header, struct ir_value **inputs);
/* Gives a block that is empty, or ends with a jump, a branch whose edges are still to be entered. */
void copier_end_with_branch(struct ir_block *block, struct ir_value *condition, struct source_loc loc);
/* Which of the latch's edges goes to the header. */
unsigned loop_back_edge(const struct ir_loop *loop);
