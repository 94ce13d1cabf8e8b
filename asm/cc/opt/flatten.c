/* If-conversion. Only a few cheap instructions without effects may run for lanes that would have skipped
 * them. */
#include "asm/cc/opt/passes.h"

enum { MOST_SPECULATED = 4, MOST_SELECTS = 6 };

static bool is_slow(const struct ir_value *value)
{
    if (value->op == IR_ASM)
        return strstr(value->assembly->text, "sqrt") || strstr(value->assembly->text, "div.") ||
               strstr(value->assembly->text, "rcp.");
    return ir_op_is(value->op, IR_EXPENSIVE) &&
           (value->op == IR_FDIV || ir_operand(value, 1)->op != IR_NUMBER);
}

/* Whether `arm` is entered only from `block`, and is cheap enough to run there. */
static bool is_cheap_arm(const struct ir_block *arm, const struct ir_block *block)
{
    if (arm->predecessors.count != 1 || arm == block)
        return false;
    unsigned cost = 0;
    for (const struct ir_value *value = arm->first; value != arm->last; value = value->next) {
        cost += !ir_is_free(value);
        if (!ir_is_speculable(value) || is_slow(value) || cost > MOST_SPECULATED)
            return false;
    }
    return true;
}

static void hoist_arm(struct ir_block *arm, struct ir_block *block)
{
    while (arm->first != arm->last) {
        /* The variable gets this value only if the arm is taken. */
        arm->first->holds = NULL;
        ir_move_before(arm->first, block->last);
    }
}

static unsigned count_differing_phis(const struct ir_block *join, const struct ir_block *a,
                                     const struct ir_block *b)
{
    unsigned count = 0;
    FOR_EACH_PHI (phi, join)
        count += ir_phi_input(phi, a) != ir_phi_input(phi, b);
    return count;
}

/* Gives both edges the value that the branch of `block` would have chosen. */
static void select_phi_inputs(struct ir_block *block, struct ir_block *join, const struct ir_block *if_true,
                              const struct ir_block *if_false)
{
    struct ir_builder b = ir_before(block->last);
    uint32_t first = ir_predecessor_index(join, if_true), second = ir_predecessor_index(join, if_false);
    FOR_EACH_PHI (phi, join) {
        if (ir_operand(phi, first) == ir_operand(phi, second))
            continue;
        struct ir_value *select =
            ir_select(&b, ir_operand(block->last, 0), ir_operand(phi, first), ir_operand(phi, second));
        if (select->op == IR_SELECT) {
            select->flags |= IR_WAS_BRANCH;
            select->holds = phi->holds;
        }
        phi->operands[first] = phi->operands[second] = select;
    }
}

static void discard(struct ir_block *arm)
{
    for (uint32_t i = 0; i < arm->successor_count; i++)
        ir_remove_predecessor(arm->successors[i], arm);
    arm->successor_count = 0;
}

/* A triangle or a diamond. */
static bool make_selects(struct ir_block *block)
{
    struct ir_block *last[2], *joins[2];
    for (int i = 0; i < 2; i++) {
        struct ir_block *arm = block->successors[i];
        bool is_cheap = arm->successor_count == 1 && is_cheap_arm(arm, block);
        last[i] = is_cheap ? arm : block;
        joins[i] = is_cheap ? arm->successors[0] : arm;
    }
    struct ir_block *join = joins[0];
    if (join != joins[1] || count_differing_phis(join, last[0], last[1]) > MOST_SELECTS)
        return false;
    for (int i = 0; i < 2; i++)
        if (last[i] != block)
            hoist_arm(last[i], block);
    select_phi_inputs(block, join, last[0], last[1]);
    struct ir_block *dropped = last[0] == block ? last[1] : last[0];
    ir_keep_successor(block, ir_other_successor(block, dropped));
    discard(dropped);
    return true;
}

/* `a && b` and `a || b`: the test in `second` shares a target with the test before it. */
static bool join_tests(struct ir_block *block, struct ir_block *second)
{
    struct ir_block *shared = ir_other_successor(block, second);
    if (second->successor_count != 2 || !ir_has_successor(second, shared) || !is_cheap_arm(second, block) ||
        count_differing_phis(shared, block, second))
        return false;
    hoist_arm(second, block);
    struct ir_builder b = ir_before(block->last);
    struct ir_value *condition = ir_operand(block->last, 0);
    bool shared_if_true = second->successors[0] == shared;
    if ((block->successors[0] == shared) != shared_if_true)
        condition = ir_not(&b, condition);
    block->last->operands[0] =
        ir_binary(&b, shared_if_true ? IR_OR : IR_AND, condition, ir_operand(second->last, 0), 0);
    ir_redirect(block, second, ir_other_successor(second, shared), second);
    memcpy(block->successors, second->successors, sizeof block->successors);
    discard(second);
    return true;
}

bool opt_flatten_branches(struct ir_function *function)
{
    bool changed = false;
    FOR_EACH_BLOCK (block, function)
        while (block->successor_count == 2 &&
               (make_selects(block) || join_tests(block, block->successors[0]) ||
                join_tests(block, block->successors[1])))
            changed = true;
    if (changed)
        ir_analyse_flow(function);
    return changed;
}
