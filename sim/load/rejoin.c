/* Where divergent lanes come together. With independent scheduling that is wherever two ways forward meet, as
 * measured on an H100. A reconvergence stack has one point for each branch, its immediate post-dominator,
 * unless an early return pushes that to the end of the kernel. */
#include "sim/load/loader.h"

/* Nothing is left to do from here on. */
static bool is_final(const struct routine *routine, uint32_t index)
{
    const struct cfg_block *block = &routine->cfg->blocks.items[index];
    if (index == routine->cfg->exit)
        return true;
    if (block->end - block->first != 1)
        return false;
    const struct instruction *only = &routine->function->instructions.items[block->first];
    return (only->opcode == OP_RET || only->opcode == OP_EXIT) && only->guard.kind == OPERAND_NONE;
}

static bool is_forward_join(const struct cfg *cfg, const struct cfg_block *block)
{
    uint32_t count = 0;
    LIST_FOR_EACH (predecessor, &block->predecessors)
        count += cfg->blocks.items[*predecessor].rank < block->rank;
    return count > 1;
}

static bool leaves_loop(const struct cfg *cfg, const struct cfg_block *from, uint32_t to)
{
    return from->loop != NO_BLOCK && !cfg_loop_contains(cfg, from->loop, to);
}

static void mark(struct program *program, const struct routine *routine, uint32_t block)
{
    program->runs.items[routine->block_runs[block]].flags |= RUN_REJOINS;
}

/* Returns, for each block, the last join that it immediately dominates; the entry block stands for none. */
static uint32_t *mark_joins(struct loader *loader, const struct routine *routine)
{
    const struct cfg *cfg = routine->cfg;
    uint32_t *last_join = ARENA_ARRAY(&loader->scratch, uint32_t, cfg->blocks.count);
    LIST_FOR_EACH (index, &cfg->order) {
        const struct cfg_block *block = &cfg->blocks.items[*index];
        if (is_forward_join(cfg, block) && !is_final(routine, *index)) {
            mark(loader->program, routine, *index);
            last_join[block->dominator] = *index;
        }
        /* A loop with an early return has no common exit, so each exit gathers its own lanes. */
        LIST_FOR_EACH (successor, &block->successors)
            if (leaves_loop(cfg, block, *successor) && is_final(routine, block->post_dominator))
                mark(loader->program, routine, *successor);
    }
    return last_join;
}

/* The nearest join that still lies ahead of a block, or else `final`. */
static uint32_t join_ahead(const struct cfg *cfg, const uint32_t *last_join, uint32_t block, uint32_t final)
{
    const struct cfg_block *blocks = cfg->blocks.items;
    for (uint32_t above = block; above != NO_BLOCK; above = blocks[above].dominator)
        if (blocks[last_join[above]].rank > blocks[block].rank)
            return last_join[above];
    return final;
}

void mark_rejoin_points(struct loader *loader, const struct routine *routine)
{
    struct program *program = loader->program;
    const uint32_t *last_join = mark_joins(loader, routine);
    for (uint32_t i = 0; i < routine->run_count; i++) {
        struct run *run = &program->runs.items[routine->first_run + i];
        if (run->end == END_BRANCH || run->end == END_INDEXED_BRANCH) {
            uint32_t block = routine->cfg->blocks.items[run->block].post_dominator;
            if (routine->cfg->blocks.items[run->block].successors.count > 1)
                mark(program, routine, block);
            /* Lanes that exit drop out of a reconvergence stack; lanes that return would not. */
            if (routine->function->is_kernel && is_final(routine, block))
                block = join_ahead(routine->cfg, last_join, run->block, block);
            run->rejoin = routine->block_runs[block];
        } else if (run->end == END_CALL) {
            run->rejoin = run->next;
            program->runs.items[run->next].flags |= RUN_REJOINS;
        }
    }
    if (!routine->function->is_kernel)
        mark(program, routine, routine->cfg->exit);
}
