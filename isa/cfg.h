/* A function's control-flow graph, with dominators and loops. */
#pragma once

#include "isa/module.h"

#define NO_BLOCK UINT32_MAX

struct cfg_block {
    uint32_t first, end;                     /* instructions */
    LIST(uint32_t) successors, predecessors; /* no duplicates; only reachable blocks are predecessors */
    bool is_reachable;
    uint32_t dominator;             /* immediate; NO_BLOCK for the entry */
    uint32_t tree_first, tree_size; /* it dominates the blocks whose tree_first lies in this range */
    uint32_t post_dominator;        /* immediate; the exit block for code that never ends */
    uint32_t loop;                  /* header of the innermost loop that holds this block, or NO_BLOCK */
    uint32_t outer_loop;            /* of a header: the header of the loop around its loop, or NO_BLOCK */
    uint32_t rank;                  /* position in cfg.order */
    uint32_t loop_end_rank;         /* of a header: the rank after the last block of its loop */
};

struct cfg {
    /* In program order. The last block is empty: ret, exit, trap and the end of the code lead to it. */
    LIST(struct cfg_block) blocks;
    uint32_t exit;
    uint32_t *block_of; /* for each instruction, and one past the last */
    /* Reachable blocks, the exit last. Only edges to a loop's header go backward, each loop is contiguous,
     * and ties follow program order. An irreducible cycle is a loop whose header is one of its entries. */
    LIST(uint32_t) order;
};

struct cfg *cfg_build(const struct function *function, struct arena *arena);
/* A block dominates and post-dominates itself. */
bool cfg_dominates(const struct cfg *cfg, uint32_t above, uint32_t block);
bool cfg_post_dominates(const struct cfg *cfg, uint32_t below, uint32_t block);
bool cfg_loop_contains(const struct cfg *cfg, uint32_t header, uint32_t block);
