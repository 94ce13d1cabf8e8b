/* Marks the runs by which sim/exec/skipped_barrier.c tells a thread that skips a barrier from one that
 * returns early. A join of a barrier is code that every thread comes to after the barrier, but that a thread
 * can also reach without it. A kernel whose barriers have none pays nothing. */
#include "sim/load/loader.h"

/* `waits` says which routines have a barrier, or call one that has. */
static bool may_wait(const struct op *op, const bool *waits)
{
    if (op->instruction->opcode != OP_CALL || op->call->builtin)
        return op->instruction->opcode == OP_BAR;
    LIST_FOR_EACH (callee, &op->routine->callees)
        if (waits[(*callee)->index])
            return true;
    return false;
}

static const struct op *run_op(const struct program *program, const struct run *run, uint32_t index)
{
    return &program->ops.items[run->first_op + index];
}

/* A barrier is a run of its own, and a call ends one. */
static bool ends_in_wait(const struct program *program, const struct run *run, const bool *waits)
{
    return run->op_count && may_wait(run_op(program, run, run->op_count - 1), waits);
}

static bool *find_waiting_routines(struct loader *loader)
{
    const struct program *program = loader->program;
    bool *waits = ARENA_ARRAY(&loader->scratch, bool, program->routines.count);
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        LIST_FOR_EACH (run, &program->runs)
            if (!waits[run->routine->index] && ends_in_wait(program, run, waits))
                waits[run->routine->index] = has_grown = true;
    }
    return waits;
}

static void mark_joins(struct program *program, const struct run *barrier)
{
    const struct routine *routine = barrier->routine;
    const struct cfg *cfg = routine->cfg;
    const struct cfg_block *blocks = cfg->blocks.items;
    if (run_op(program, barrier, barrier->op_count - 1)->flags & OP_GUARDED)
        program->runs.items[barrier->next].flags |= RUN_JOINS_BARRIER;
    /* The first join ends the branch or loop around the barrier, and the next the one around that. */
    for (uint32_t inside = barrier->block, block = inside; block != cfg->exit;) {
        block = blocks[block].post_dominator;
        bool has_left_loop =
            blocks[inside].loop != NO_BLOCK && !cfg_loop_contains(cfg, blocks[inside].loop, block);
        if (blocks[block].rank > blocks[inside].rank &&
            (has_left_loop || !cfg_dominates(cfg, inside, block))) {
            program->runs.items[routine->block_runs[block]].flags |= RUN_JOINS_BARRIER;
            inside = block;
        }
    }
}

/* nvcc merges the store before an early return with the kernel's last store, and leaves that without a line.
 */
static bool may_be_merged_store(const struct op *op)
{
    const struct function *function = op->routine->function;
    const struct instruction *instruction = op->instruction,
                             *end = function->instructions.items + function->instructions.count;
    if (instruction->opcode != OP_ST || instruction->origin.line || function->annotations.count)
        return false;
    while (instruction < end && instruction->opcode != OP_RET && instruction->opcode != OP_BRA)
        instruction++;
    return instruction < end && instruction->opcode == OP_RET;
}

bool op_is_visible_work(const struct op *op)
{
    enum space space = op->instruction->space;
    bool accesses =
        (op->flags & OP_ACCESSES) && space != SPACE_LOCAL && space != SPACE_CONST && !may_be_merged_store(op);
    return !(op->flags & OP_GUARDED) && (accesses || op->instruction->opcode == OP_BAR);
}

static bool does_work(const struct program *program, const struct run *run)
{
    for (uint32_t i = 0; i < run->op_count; i++)
        if (op_is_visible_work(run_op(program, run, i)))
            return true;
    return false;
}

void mark_barrier_joins(struct loader *loader)
{
    struct program *program = loader->program;
    const bool *waits = find_waiting_routines(loader);
    LIST_FOR_EACH (run, &program->runs)
        if (ends_in_wait(program, run, waits))
            mark_joins(program, run);

    bool functions_have_joins = false, is_past_join = false;
    LIST_FOR_EACH (run, &program->runs) {
        if (run->end == END_EXIT && !run->body_count && run->next == NO_RUN)
            run->flags &= (uint8_t)~RUN_JOINS_BARRIER;
        functions_have_joins |= (run->flags & RUN_JOINS_BARRIER) && !run->routine->function->is_kernel;
    }
    LIST_FOR_EACH (run, &program->runs) {
        is_past_join |= run->flags & RUN_JOINS_BARRIER;
        if ((is_past_join || functions_have_joins) && does_work(program, run))
            run->flags |= RUN_WORKS_AFTER_JOIN;
    }
}
