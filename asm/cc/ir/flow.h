/* Control-flow analysis: block order, dominators and loops. Results last until an edge changes. */
#pragma once

#include "asm/cc/ir/ir.h"

struct ir_loop {
    struct ir_block *header;
    struct ir_block *preheader; /* the one way in, if it only jumps to the header; otherwise NULL */
    struct ir_block *latch;     /* the one way back, or NULL */
    struct ir_loop *parent;
    LIST(struct ir_block *) blocks; /* in the function's order, those of inner loops included */
    uint32_t depth;                 /* 1 for an outermost loop */
    bool has_inner_loop;
    bool is_taken; /* for the running pass */
};

struct ir_loops {
    struct arena arena;
    LIST(struct ir_loop *) list; /* each before the loops around it */
};

/* Drops unreachable blocks and finds dominators. The blocks are put in a depth-first order of the dominator
 * tree in which, but for loops, each comes after its predecessors. */
void ir_analyse_flow(struct ir_function *function);
/* Analyses the flow too. Cycles with several entries are not loops. */
void ir_find_loops(struct ir_function *function, struct ir_loops *loops);
void ir_loops_free(struct ir_loops *loops);

struct ir_block *ir_common_dominator(struct ir_block *a, const struct ir_block *b);
bool ir_is_loop_header(const struct ir_block *block);
bool ir_loop_contains(const struct ir_loop *loop, const struct ir_block *block);
/* Whether the value is made outside the loop. */
bool ir_is_invariant(const struct ir_loop *loop, const struct ir_value *value);
/* The successor of a loop's block that is outside it, or NULL. */
struct ir_block *ir_exit_from(const struct ir_loop *loop, const struct ir_block *block);

static inline bool ir_dominates(const struct ir_block *a, const struct ir_block *b)
{
    return a->index <= b->index && b->index < a->tree_end;
}
