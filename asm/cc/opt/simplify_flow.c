/* Tidies the flow graph. The blocks that lead into a loop's header are kept, since the loop passes want them.
 */
#include "asm/cc/opt/passes.h"

static bool resolve_constant_branches(struct ir_function *function)
{
    bool changed = false;
    FOR_EACH_BLOCK (block, function) {
        const struct ir_value *condition = block->last->op == IR_BRANCH ? ir_operand(block->last, 0) : NULL;
        if (condition && (condition->op == IR_NUMBER || condition->op == IR_UNDEFINED)) {
            ir_keep_successor(block, block->successors[!condition->bits]);
            changed = true;
        }
    }
    return changed;
}

static bool absorb_successor(struct ir_block *block)
{
    struct ir_block *next = block->successors[0];
    if (block->successor_count != 1 || next->predecessors.count != 1 || next == block)
        return false;
    FOR_EACH_PHI (phi, next)
        ir_replace(phi, ir_operand(phi, 0));
    ir_remove(block->last);
    ir_move_tail(next->first, block);
    next->predecessors.count = 0;
    return true;
}

static bool phis_agree(const struct ir_block *block, const struct ir_block *a, const struct ir_block *b)
{
    FOR_EACH_PHI (phi, block)
        if (ir_phi_input(phi, a) != ir_phi_input(phi, b))
            return false;
    return true;
}

static bool bypass_empty_block(struct ir_block *block, const bool *is_header)
{
    struct ir_block *target = block->successors[0];
    if (block->first->op != IR_JUMP || is_header[block->index])
        return false;
    if (is_header[target->index] && (block->predecessors.count != 1 || !ir_dominates(target, block)))
        return false;
    bool changed = false;
    for (uint32_t i = block->predecessors.count; i-- > 0;) {
        struct ir_block *from = block->predecessors.items[i];
        if (!ir_has_successor(from, target))
            ir_redirect(from, block, target, block);
        else if (phis_agree(target, from, block))
            ir_keep_successor(from, target);
        else
            continue;
        changed = true;
    }
    if (changed && !block->predecessors.count) {
        ir_remove_predecessor(target, block);
        block->successor_count = 0;
    }
    return changed;
}

/* A block that only branches on its phi is skipped by the edges that bring a constant. Not so at a loop's
 * ends: there the flag keeps a critical section inside a locking loop, which a reconvergence stack depends
 * on. */
static bool thread_jumps(struct ir_block *block, const bool *is_header)
{
    struct ir_value *phi = block->first;
    if (phi->op != IR_PHI || phi->next->op != IR_BRANCH || ir_operand(phi->next, 0) != phi ||
        phi->uses != 1 || is_header[block->index] || is_header[block->successors[0]->index] ||
        is_header[block->successors[1]->index])
        return false;
    bool changed = false;
    for (uint32_t i = phi->operand_count; i-- > 0 && block->predecessors.count > 1;) {
        struct ir_block *from = block->predecessors.items[i],
                        *target = block->successors[!ir_operand(phi, i)->bits];
        if (ir_operand(phi, i)->op == IR_NUMBER && !ir_has_successor(from, target)) {
            ir_redirect(from, block, target, block);
            changed = true;
        }
    }
    return changed;
}

bool opt_simplify_flow(struct ir_function *function)
{
    bool changed = resolve_constant_branches(function);
    ir_analyse_flow(function);
    bool *is_header = alloc_zeroed(function->blocks.count, sizeof(bool));
    FOR_EACH_BLOCK (block, function)
        is_header[block->index] = ir_is_loop_header(block);
    FOR_EACH_BLOCK (block, function)
        while (absorb_successor(block))
            changed = true;
    FOR_EACH_BLOCK (block, function)
        if (block->predecessors.count)
            changed |= bypass_empty_block(block, is_header) || thread_jumps(block, is_header);
    free(is_header);
    if (changed)
        ir_analyse_flow(function);
    return changed;
}
