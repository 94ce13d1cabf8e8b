/* Unswitching: a short loop that tests a flag on each trip becomes a test and two loops. The flag must be the
 * same for a whole block, or a warp would have to run both. */
#include "asm/cc/opt/loop_copy.h"
#include "asm/cc/opt/passes.h"

enum { LARGEST_COST = 60, DEEPEST_FLAG = 4 };

static bool is_uniform(const struct ir_value *value, int depth)
{
    if (value->op == IR_SPECIAL)
        return value->text[0] == 'n' || value->text[0] == 'c'; /* ntid, nctaid or ctaid */
    if (value->op == IR_PARAMETER)
        return value->block->function->is_kernel;
    for (uint32_t i = 0; i < value->operand_count; i++)
        if (!depth || !is_uniform(ir_operand(value, i), depth - 1))
            return false;
    return value->op == IR_NUMBER || ir_op_is(value->op, IR_PURE);
}

static struct ir_value *find_flag_test(const struct ir_loop *loop)
{
    struct ir_value *found = NULL;
    uint32_t cost = 0;
    FOR_EACH_BLOCK (block, loop) {
        cost += loop_block_cost(block);
        if (cost > LARGEST_COST || loop_block_is_convergent(block))
            return NULL;
        struct ir_value *end = block->last;
        if (!found && end->op == IR_BRANCH && ir_is_invariant(loop, ir_operand(end, 0)) &&
            is_uniform(ir_operand(end, 0), DEEPEST_FLAG))
            found = end;
    }
    return found;
}

static void unswitch(struct loop_copier *c, const struct ir_loop *loop, struct ir_value *test)
{
    copier_end_with_branch(loop->preheader, ir_operand(test, 0), test->loc);
    for (unsigned edge = 0; edge < 2; edge++) {
        struct body_copy copy = copier_copy_body(c, loop);
        copier_latest(c, loop, test)->operands[0] = ir_number(c->function->module, IR_BOOL, !edge);
        copier_enter(loop->preheader, edge, copy.header, copier_phi_inputs(c, loop, loop->preheader));
        copier_enter(copy.latch, loop_back_edge(loop), copy.header, copy.carried);
    }
}

bool opt_unswitch_loops(struct ir_function *function)
{
    struct loop_copier c = {.function = function};
    LIST(struct ir_value *) tests = {0};
    loops_find_simple(function, &c.loops);
    LIST_FOR_EACH (loop, &c.loops.list) {
        struct ir_value *test = (*loop)->has_inner_loop ? NULL : find_flag_test(*loop);
        (*loop)->is_taken = test;
        if (test)
            ARENA_PUSH(&c.loops.arena, &tests, test);
    }
    if (tests.count)
        copier_prepare(&c);
    LIST_FOR_EACH (test, &tests)
        unswitch(&c, (*test)->block->loop, *test);
    ir_loops_free(&c.loops);
    return tests.count;
}
