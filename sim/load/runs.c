/* Cuts basic blocks into runs: around ops that communicate, after calls, and where atomic results are needed.
 */
#include "sim/load/loader.h"

/* Keeps the work between two looks at the budget, and the trail, bounded. */
enum { MAX_RUN_OPS = 256, MAX_PENDING_ATOMICS = 8 };

/* Atomics of the block whose results may not have arrived. */
struct pending {
    const struct op *atomics[MAX_PENDING_ATOMICS];
    uint32_t count;
};

static enum run_end end_of(const struct op *op)
{
    switch (op->instruction->opcode) {
    case OP_BRA:
        return END_BRANCH;
    case OP_BRX_IDX:
        return END_INDEXED_BRANCH;
    case OP_CALL:
        return op->call->builtin ? END_NEXT : END_CALL;
    case OP_RET:
        return op->routine->function->is_kernel ? END_EXIT : END_BRANCH;
    case OP_EXIT:
        return END_EXIT;
    default:
        return END_NEXT;
    }
}

static bool names_register(const struct instruction *instruction, uint32_t reg)
{
    for (uint32_t i = 0; i < instruction->operand_count; i++)
        if (instruction->operands[i].kind == OPERAND_REGISTER && instruction->operands[i].reg == reg)
            return true;
    return false;
}

static bool must_await(const struct pending *pending, const struct op *op)
{
    if (!pending->count)
        return false;
    if (pending->count == MAX_PENDING_ATOMICS || end_of(op) != END_NEXT || op_meets_lanes(op) ||
        (op_communicates(op) && op->instruction->opcode != OP_ATOM))
        return true;
    for (uint32_t i = 0; i < pending->count; i++) {
        const struct instruction *atomic = pending->atomics[i]->instruction;
        if (atomic->order == ORDER_ACQUIRE || atomic->order == ORDER_ACQ_REL)
            return true;
        for (uint32_t k = 0; k < atomic->dest_count; k++)
            if (atomic->operands[k].kind == OPERAND_REGISTER &&
                names_register(op->instruction, atomic->operands[k].reg))
                return true;
    }
    return false;
}

static bool may_leave_pending_result(const struct op *op)
{
    return op->instruction->opcode == OP_ATOM && op->instruction->space != SPACE_SHARED &&
           !(op->flags & OP_RESULT_UNUSED);
}

static bool is_barrier_of_whole_block(const struct op *op)
{
    const struct operand *id = &op->instruction->operands[op->instruction->dest_count];
    return id->kind == OPERAND_IMMEDIATE && id->bits == 0 && !barrier_has_thread_count(op);
}

/* A barrier of the whole block joins the same warps whenever they come. And nobody can tell when a shared
 * atomic that returns nothing happened, except by polling. */
static void find_what_goes_ahead(struct program *program)
{
    program->passes_barriers_ahead = program->counts_ahead = !program->options.as_written;
    program->has_only_plain_barriers = true;
    LIST_FOR_EACH (op, &program->ops) {
        if (op->instruction->opcode == OP_BAR) {
            enum mode mode = op->instruction->mode;
            program->passes_barriers_ahead &= is_barrier_of_whole_block(op);
            program->has_only_plain_barriers &=
                is_barrier_of_whole_block(op) && mode != MODE_RED && mode != MODE_ARRIVE;
        }
        if ((op->flags & OP_POLLS) && op->instruction->space != SPACE_GLOBAL)
            program->counts_ahead = false;
    }
}

static bool can_execute_ahead(const struct program *program, const struct op *op)
{
    const struct instruction *instruction = op->instruction;
    if (instruction->opcode == OP_BAR)
        return program->passes_barriers_ahead;
    bool returns_nothing =
        instruction->opcode == OP_RED || (instruction->opcode == OP_ATOM && (op->flags & OP_RESULT_UNUSED));
    return program->counts_ahead && returns_nothing && instruction->space == SPACE_SHARED;
}

static struct run *start_run(struct loader *loader, const struct routine *routine, uint32_t block,
                             uint32_t first_op)
{
    struct program *program = loader->program;
    struct run run = {
        .first_op = first_op,
        .next = program->runs.count + 1,
        .target = NO_RUN,
        .rejoin = NO_RUN,
        .loop_last = NO_RUN,
        .block = block,
        .routine = routine,
    };
    ARENA_PUSH(loader->arena, &program->runs, run);
    return &LIST_LAST(&program->runs);
}

/* Returns whether atomic results are still pending at the block's end. */
static bool cut_block(struct loader *loader, const struct routine *routine, uint32_t index)
{
    const struct program *program = loader->program;
    const struct cfg_block *block = &routine->cfg->blocks.items[index];
    struct pending pending = {0};
    struct run *run = start_run(loader, routine, index, routine->first_op + block->first);
    for (uint32_t i = routine->first_op + block->first; i < routine->first_op + block->end; i++) {
        const struct op *op = &program->ops.items[i];
        unsigned flags = op_meets_lanes(op) ? RUN_MEETS : 0;
        if (program->options.as_written || op_communicates(op))
            flags |= RUN_COMMUNICATES | (can_execute_ahead(program, op) ? 0 : RUN_AT_ISSUE);
        flags |= op->instruction->opcode == OP_BAR ? RUN_BARRIER : 0;
        if (must_await(&pending, op)) {
            flags |= RUN_AWAITS_ATOMICS;
            pending.count = 0;
        }
        bool is_closed = run->end != END_NEXT || run->op_count == MAX_RUN_OPS ||
                         (run->flags & (RUN_COMMUNICATES | RUN_MEETS));
        if (run->op_count && (flags || is_closed))
            run = start_run(loader, routine, index, i);
        run->flags |= (uint8_t)flags;
        run->op_count++;
        run->end = (uint8_t)end_of(op);
        run->body_count += run->end == END_NEXT;
        if (may_leave_pending_result(op))
            pending.atomics[pending.count++] = op;
    }
    if (index == routine->cfg->exit)
        run->end = routine->function->is_kernel ? END_EXIT : END_RETURN;
    return pending.count > 0;
}

uint32_t routine_run_at_label(const struct routine *routine, uint32_t label)
{
    return routine->block_runs[routine->cfg->block_of[routine->function->labels.items[label].instruction]];
}

static void link_block(struct program *program, const struct routine *routine, struct run *last)
{
    const struct cfg *cfg = routine->cfg;
    const struct cfg_block *block = &cfg->blocks.items[last->block];
    last->next = last->block == cfg->exit ? NO_RUN : routine->block_runs[cfg->block_of[block->end]];
    if (last->op_count) {
        const struct op *op = &program->ops.items[last->first_op + last->op_count - 1];
        const struct instruction *instruction = op->instruction;
        if (last->end == END_BRANCH)
            last->target = instruction->opcode == OP_RET
                               ? routine->block_runs[cfg->exit]
                               : routine_run_at_label(routine, instruction->operands[0].label);
    }
    uint32_t index = (uint32_t)(last - program->runs.items);
    for (uint32_t loop = block->loop; loop != NO_BLOCK; loop = cfg->blocks.items[loop].outer_loop)
        program->runs.items[routine->block_runs[loop]].loop_last = index;
}

static void cut_routine(struct loader *loader, struct routine *routine)
{
    struct program *program = loader->program;
    const struct cfg *cfg = routine->cfg;
    uint32_t *last_runs = ARENA_ARRAY(&loader->scratch, uint32_t, cfg->blocks.count);
    bool *ends_pending = ARENA_ARRAY(&loader->scratch, bool, cfg->blocks.count);
    routine->block_runs = ARENA_ARRAY(loader->arena, uint32_t, cfg->blocks.count);
    memset(routine->block_runs, 0xFF, cfg->blocks.count * sizeof(uint32_t));

    routine->first_run = program->runs.count;
    LIST_FOR_EACH (block, &cfg->order) {
        routine->block_runs[*block] = program->runs.count;
        ends_pending[*block] = cut_block(loader, routine, *block);
        last_runs[*block] = program->runs.count - 1;
    }
    routine->run_count = program->runs.count - routine->first_run;

    LIST_FOR_EACH (block, &cfg->order) {
        struct run *last = &program->runs.items[last_runs[*block]];
        link_block(program, routine, last);
        if (ends_pending[*block] && last->next != NO_RUN)
            program->runs.items[last->next].flags |= RUN_AWAITS_ATOMICS;
    }
}

void build_runs(struct loader *loader)
{
    find_what_goes_ahead(loader->program);
    LIST_FOR_EACH (routine, &loader->program->routines)
        cut_routine(loader, *routine);
}
