/* Facts about the flow between runs: predecessors, dominators and loops. */
#include "sim/load/timed/code.h"

static uint32_t last_run_of_block(const struct routine *routine, uint32_t block)
{
    const struct cfg *cfg = routine->cfg;
    uint32_t next_rank = cfg->blocks.items[block].rank + 1;
    if (next_rank == cfg->order.count)
        return routine->first_run + routine->run_count - 1;
    return routine->block_runs[cfg->order.items[next_rank]] - 1;
}

static void add_predecessor(struct run_facts *facts, uint32_t run)
{
    facts->first_predecessor = MIN(facts->first_predecessor, run);
    facts->last_predecessor = MAX(facts->last_predecessor, run);
}

static struct loop *start_loop(struct code *code, uint32_t first_run, uint32_t entry_run, struct loop *outer)
{
    struct loop *loop = ARENA_NEW(&code->arena, struct loop);
    *loop = (struct loop){
        .first_run = first_run,
        .last_run = code_run(code, first_run)->loop_last,
        .entry_run = entry_run,
        .outer = outer,
        .depth = outer ? outer->depth + 1 : 1,
    };
    return loop;
}

/* Returns the run's immediate dominator, or NO_RUN for a routine's entry. */
static uint32_t link_run(struct code *code, uint32_t index)
{
    const struct run *run = code_run(code, index);
    const struct routine *routine = run->routine;
    const struct cfg_block *block = &routine->cfg->blocks.items[run->block];
    struct run_facts *facts = &code->runs[index];
    facts->first_predecessor = NO_RUN;
    if (routine->block_runs[run->block] != index) {
        add_predecessor(facts, index - 1);
        return index - 1;
    }
    LIST_FOR_EACH (predecessor, &block->predecessors)
        add_predecessor(facts, last_run_of_block(routine, *predecessor));
    return block->dominator == NO_BLOCK ? NO_RUN : last_run_of_block(routine, block->dominator);
}

/* A dominator comes before what it dominates, so two sweeps number the tree. */
static void number_dominator_tree(struct code *code, uint32_t count)
{
    uint32_t *sizes = ARENA_ARRAY(&code->arena, uint32_t, count);
    for (uint32_t run = count; run--;) {
        sizes[run]++;
        if (code->runs[run].dominator != NO_RUN)
            sizes[code->runs[run].dominator] += sizes[run];
    }
    uint32_t next_root = 0;
    for (uint32_t run = 0; run < count; run++) {
        uint32_t *next = code->runs[run].dominator == NO_RUN
                             ? &next_root
                             : &code->runs[code->runs[run].dominator].dominated_end;
        code->runs[run].dominated_first = *next;
        code->runs[run].dominated_end = *next + 1;
        *next += sizes[run];
    }
}

void timed_find_flow(struct code *code)
{
    uint32_t count = code->program->runs.count;
    code->runs = ARENA_ARRAY(&code->arena, struct run_facts, count);
    struct loop *loop = NULL;
    for (uint32_t run = 0; run < count; run++) {
        code->runs[run].dominator = link_run(code, run);
        while (loop && run > loop->last_run)
            loop = loop->outer;
        if (code_run(code, run)->loop_last != NO_RUN)
            loop = start_loop(code, run, code->runs[run].dominator, loop);
        code->runs[run].loop = loop;
    }
    number_dominator_tree(code, count);
}

bool run_dominates(const struct code *code, uint32_t dominator, uint32_t run)
{
    uint32_t place = code->runs[run].dominated_first;
    return place >= code->runs[dominator].dominated_first && place < code->runs[dominator].dominated_end;
}

bool run_is_conditional(const struct code *code, uint32_t index)
{
    const struct run *run = code_run(code, index);
    return run->end != END_NEXT && run->op_count &&
           (code->program->ops.items[run->first_op + run->op_count - 1].flags & OP_GUARDED);
}

bool run_only_exits(const struct code *code, uint32_t index)
{
    if (index == NO_RUN)
        return false;
    const struct run *run = code_run(code, index);
    if (run->op_count > 1 || run_is_conditional(code, index))
        return false;
    if (run->end == END_BRANCH)
        run = code_run(code, run->target);
    return run->end == END_EXIT && run->op_count <= 1 &&
           !run_is_conditional(code, (uint32_t)(run - code->program->runs.items));
}
