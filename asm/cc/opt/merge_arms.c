/* What both arms of a branch do first is done once before it. Two arms that only store to the same place
 * become one store after them. An arm with a barrier keeps its store, so code that follows an early return is
 * never mistaken for code that follows the barrier. */
#include "asm/cc/opt/passes.h"
#include "asm/cc/opt/pointers.h"

enum { FARTHEST_MATCH = 16 };

static bool is_plain_load(const struct ir_value *value)
{
    return value->op == IR_LOAD && !(value->flags & IR_VOLATILE);
}

static struct ir_value *find_twin(const struct ir_value *value, const struct ir_block *arm)
{
    struct ir_value *other = arm->first;
    for (int i = 0; i < FARTHEST_MATCH && !ir_has_effect(other); i++, other = other->next) {
        if (ir_same_operation(value, other))
            return other;
        if (other->op == IR_LOAD)
            break;
    }
    return NULL;
}

static bool hoist_common_start(struct ir_block *block)
{
    struct ir_block *arm = block->successors[0];
    struct ir_value *value = arm->first;
    bool changed = false;
    for (int skipped = 0; skipped < FARTHEST_MATCH && !ir_has_effect(value);) {
        struct ir_value *next = value->next, *twin = NULL;
        if ((is_plain_load(value) || ir_is_speculable(value)) && !ir_uses_values_of(value, arm))
            twin = find_twin(value, block->successors[1]);
        if (twin) {
            value->flags &= twin->flags;
            ir_move_before(value, block->last);
            ir_replace(twin, value);
            changed = true;
        } else if (value->op == IR_LOAD) {
            break;
        }
        skipped += !twin;
        value = next;
    }
    return changed;
}

/* The store that is all an arm does but for arithmetic, or NULL. */
static struct ir_value *only_store(const struct ir_block *arm)
{
    struct ir_value *store = NULL;
    for (struct ir_value *value = arm->first; value != arm->last; value = value->next) {
        if (ir_is_speculable(value))
            continue;
        if (store || value->op != IR_STORE || value->flags & IR_VOLATILE)
            return NULL;
        store = value;
    }
    return store;
}

static bool sink_common_store(struct ir_block *block)
{
    struct ir_block **arms = block->successors, *join = arms[0]->successors[0];
    if (arms[0]->successor_count != 1 || arms[1]->successor_count != 1 || arms[1]->successors[0] != join ||
        join->predecessors.count != 2)
        return false;
    struct ir_value *stores[] = {only_store(arms[0]), only_store(arms[1])};
    if (!stores[0] || !stores[1] || ir_operand(stores[0], 0) != ir_operand(stores[1], 0) ||
        ir_operand(stores[0], 1)->type != ir_operand(stores[1], 1)->type)
        return false;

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
        changed |= sink_common_store(block);
    }
    return changed;
}
