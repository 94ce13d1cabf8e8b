/* What both arms of a branch do first is done once before it, and a store with which both end is done once
 * after. Arms with a barrier or another convergent operation keep their stores, so code that follows an early
 * return is never mistaken for code that follows the barrier. */
#include "asm/cc/opt/passes.h"
#include "asm/cc/opt/pointers.h"

enum { FARTHEST_MATCH = 16 };

static bool is_plain_load(const struct ir_value *value)
{
    return value->op == IR_LOAD && !(value->flags & IR_VOLATILE);
}

static bool needs_nothing_from(const struct ir_value *value, const struct ir_block *block)
{
    for (uint32_t i = 0; i < value->operand_count; i++)
        if (ir_operand(value, i)->block == block)
            return false;
    return true;
}

static struct ir_value *find_twin(const struct ir_value *value, const struct ir_block *arm)
{
    struct ir_value *other = arm->first;
    for (int i = 0; i < FARTHEST_MATCH && !ir_has_effect(other); i++, other = other->next)
        if (ir_same_operation(value, other))
            return other;
    return NULL;
}

static bool hoist_common_start(struct ir_block *block)
{
    struct ir_block *arm = block->successors[0];
    struct ir_value *value = arm->first;
    bool changed = false;
    for (int skipped = 0; skipped < FARTHEST_MATCH && !ir_has_effect(value);) {
        struct ir_value *next = value->next, *twin = NULL;
        if ((is_plain_load(value) || ir_is_speculable(value)) && needs_nothing_from(value, arm))
            twin = find_twin(value, block->successors[1]);
        if (twin) {
            value->flags &= twin->flags;
            ir_move_before(value, block->last);
            ir_replace(twin, value);
            changed = true;
        }
        skipped += !twin;
        value = next;
    }
    return changed;
}

/* The store with which an arm's memory accesses end, or NULL. */
static struct ir_value *final_store(const struct ir_block *arm)
{
    struct ir_value *last = NULL;
    FOR_EACH_INSTRUCTION (value, arm) {
        if (ir_is_convergent(value))
            return NULL;
        if (value != arm->last && !ir_is_speculable(value))
            last = value;
    }
    return last && last->op == IR_STORE && !(last->flags & IR_VOLATILE) ? last : NULL;
}

static bool sink_common_store(struct ir_block *block)
{
    struct ir_block **arms = block->successors, *join = arms[0]->successors[0];
    if (arms[0]->successor_count != 1 || arms[1]->successor_count != 1 || arms[1]->successors[0] != join)
        return false;
    struct ir_value *stores[] = {final_store(arms[0]), final_store(arms[1])};
    if (!stores[0] || !stores[1] || ir_operand(stores[0], 0) != ir_operand(stores[1], 0) ||
        ir_operand(stores[0], 1)->type != ir_operand(stores[1], 1)->type)
        return false;
    if (join->predecessors.count > 2)
        join = ir_gather_edges(join, arms, 2);
    struct ir_value *phi = ir_add_phi(join, ir_operand(stores[0], 1)->type);
    for (int i = 0; i < 2; i++)
        phi->operands[ir_predecessor_index(join, arms[i])] = ir_operand(stores[i], 1);
    stores[0]->operands[1] = phi;
    stores[0]->align = MIN(stores[0]->align, stores[1]->align);
    ir_move_before(stores[0], ir_first_after_phis(join));
    ir_remove(stores[1]);
    return true;
}

bool opt_merge_arms(struct ir_function *function)
{
    bool changed = false;
    for (uint32_t i = function->blocks.count; i-- > 0;) {
        struct ir_block *block = function->blocks.items[i];
        if (block->successor_count != 2 || block->successors[0]->predecessors.count != 1 ||
            block->successors[1]->predecessors.count != 1)
            continue;
        changed |= hoist_common_start(block);
        while (sink_common_store(block))
            changed = true;
    }
    return changed;
}
