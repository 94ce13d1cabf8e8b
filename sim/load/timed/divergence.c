/* Which values can differ between the lanes of a warp, and which code only some lanes run. Both start from
 * "none" and grow until nothing changes. */
#include "sim/load/timed/passes.h"

static bool node_varies(const struct code *code, struct node *node)
{
    if (node_has(node, VARIES) ||
        (node->opcode == M_LOAD && node_instruction(code, node)->space == SPACE_LOCAL))
        return true;
    if (node->opcode == M_VOTE)
        return false;
    FOR_EACH_INPUT (input, node)
        if ((*input)->is_varying)
            return true;
    return false;
}

static bool set_flag(bool *flag)
{
    bool changes = !*flag;
    *flag = true;
    return changes;
}

/* Lanes that exit leave the others together. */
static bool splits_warp(const struct code *code, uint32_t index)
{
    const struct run *run = code_run(code, index);
    if (run->end == END_BRANCH)
        return !run_only_exits(code, run->target) &&
               (run->target <= index || !run_only_exits(code, run->next));
    return run->end == END_INDEXED_BRANCH;
}

/* Marks the runs between a divergent branch and the place where its lanes meet again. */
static bool diverge(struct code *code, uint32_t index)
{
    const struct run *run = code_run(code, index);
    uint32_t end = run->rejoin == NO_RUN ? run->routine->first_run + run->routine->run_count : run->rejoin;
    uint32_t first = index + 1;
    for (const struct loop *loop = code->runs[index].loop; loop && !loop_contains(loop, end);
         loop = loop->outer)
        first = loop->first_run;
    if (run->rejoin != NO_RUN)
        code->runs[run->rejoin].joins_divergence = true;
    bool changed = false;
    /* An earlier branch to the same place has marked everything from some run on. */
    for (uint32_t i = first; i < end && code->runs[i].divergent_until < end; i++) {
        changed |= !code->runs[i].divergent_until;
        code->runs[i].divergent_until = end;
    }
    return changed;
}

static bool sweep_block(struct code *code, struct block *block)
{
    bool changed = false;
    FOR_EACH_NODE (node, &block->nodes)
        for (unsigned i = 0; i < node->dest_count; i++)
            if (!node->dests[i]->is_varying && node_varies(code, node))
                node->dests[i]->is_varying = true;
    uint32_t run = block_first_run(block);
    block->is_divergent =
        code->runs[run].divergent_until || !code_run(code, run)->routine->function->is_kernel;
    LIST_FOR_EACH (assignment, &block->assignments)
        if (assignment->value->is_varying || block->is_divergent)
            changed |= set_flag(&assignment->variable->is_varying);
    struct node *branch = block_branch(code, block);
    if (branch && branch->opcode == M_BRA && node_varies(code, branch) &&
        splits_warp(code, block_deciding_run(block)))
        changed |= diverge(code, block_deciding_run(block));
    return changed;
}

void timed_find_divergence(struct code *code)
{
    for (uint32_t run = 0; run < code->program->runs.count; run++) {
        code->runs[run].divergent_until = 0;
        code->runs[run].joins_divergence = false;
    }
    bool changed = true;
    for (unsigned sweep = 0; changed && sweep < MAX_SWEEPS; sweep++) {
        changed = false;
        FOR_EACH_BLOCK (block, code)
            changed |= sweep_block(code, block);
    }
}
