/* The instructions around a program's own work: the prologue, BSSY and BSYNC where a warp may split and meet,
 * and exits and returns. */
#include "sim/load/timed/passes.h"

static struct node *create_in(struct code *code, struct block *block, enum machine_opcode opcode)
{
    struct node model = block_end_model(code, block);
    return node_create(code, opcode, &model);
}

static void prepend(struct code *code, struct block *block, enum machine_opcode opcode)
{
    struct node *node = create_in(code, block, opcode);
    node->step = 0;
    node->op = MIN(node->op, code_run(code, block_first_run(block))->first_op);
    ARENA_PUSH(&code->arena, &block->nodes, node);
    memmove((void *)(block->nodes.items + 1), (void *)block->nodes.items,
            (block->nodes.count - 1) * sizeof(struct node *));
    block->nodes.items[0] = node;
}

static bool accesses_global_memory(const struct code *code)
{
    LIST_FOR_EACH (op, &code->program->ops)
        if ((op->flags & OP_ACCESSES) && op->instruction->space <= SPACE_GLOBAL)
            return true;
    return false;
}

/* The stack pointer, and the descriptor that global accesses name. */
static void add_prologue(struct code *code)
{
    struct block *entry = code->blocks.items[0];
    if (code->target.has_memory_descriptors && accesses_global_memory(code))
        prepend(code, entry, M_ULDC);
    if (code->target.has_stack_pointer)
        prepend(code, entry, code->target.has_constant_operands ? M_MOV : M_LDC);
}

/* BSSY goes where all lanes are still together: in the rejoin's dominator, or before that block's loop. */
static void add_convergence(struct code *code, struct block *block)
{
    uint32_t rejoin = block_first_run(block), before = code->runs[rejoin].dominator;
    if (block->trips > 1 || !code->runs[rejoin].joins_divergence || run_only_exits(code, rejoin) ||
        before == NO_RUN)
        return;
    for (const struct loop *loop = code->runs[before].loop; loop && !loop_contains(loop, rejoin);
         loop = loop->outer)
        if (loop->entry_run != NO_RUN)
            before = loop->entry_run;
    struct block *start = code->runs[before].block;
    block_append(code, start, create_in(code, start, M_BSSY));
    if (code->target.has_convergence_barriers)
        prepend(code, block, M_BSYNC);
}

/* A branch to an exit is itself the exit, and a branch to the next block is nothing. */
static void finish_block(struct code *code, struct block *block)
{
    uint32_t last = block_last_run(block);
    const struct run *run = code_run(code, last);
    struct node *branch = block_branch(code, block);
    if (branch && last && block->steps.count == 1 && run_only_exits(code, last)) {
        block->nodes.count--;
    } else if (branch && run->end == END_BRANCH && run_only_exits(code, run->target)) {
        branch->opcode = M_EXIT;
    } else if (branch && run->end == END_BRANCH && !branch->guard && run->target == last + 1) {
        block->nodes.count--;
    } else if (run->end == END_RETURN) {
        block_append(code, block, create_in(code, block, M_RET));
    } else if (!branch && run->end == END_NEXT && run_only_exits(code, run->next)) {
        block_append(code, block, create_in(code, block, M_EXIT));
    }
}

void timed_add_control(struct code *code)
{
    if (!code->program->ops.count)
        return;
    FOR_EACH_BLOCK (block, code) {
        finish_block(code, block);
        add_convergence(code, block);
    }
    add_prologue(code);
}
