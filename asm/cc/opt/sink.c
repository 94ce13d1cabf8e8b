/* Moves each computation down to the last block that all its uses share, but never into a loop. Within a
 * block, what only feeds phis goes to the end, where it can take the phi's own register. */
#include "asm/cc/opt/passes.h"

static bool can_sink(const struct ir_value *value)
{
    return ir_is_speculable(value) && value->op != IR_PARAMETER;
}

static void sink(struct ir_value *value, struct ir_block *needed_in, bool is_read_here)
{
    struct ir_block *home = value->block;
    while (needed_in != home && needed_in->loop && !ir_loop_contains(needed_in->loop, home))
        needed_in = needed_in->loop->header->dominator;
    if (needed_in == home) {
        if (!is_read_here && value->op == IR_ADD && value->next != home->last)
            ir_move_before(value, home->last);
        return;
    }
    /* Out of a loop, the operands would have to outlive the copies for the next trip. */
    if (needed_in->loop == home->loop)
        ir_move_before(value, ir_first_after_phis(needed_in));
}

/* A load that only one arm needs goes into that arm, if nothing is written in between. */
static void sink_load(struct ir_value *load, const struct ir_block *needed_in)
{
    enum { FARTHEST_BRANCH = 32 };
    const struct ir_block *home = load->block;
    const struct ir_value *after = load->next;
    for (int i = 0; i < FARTHEST_BRANCH && !ir_has_effect(after); i++)
        after = after->next;
    for (uint32_t i = 0; after == home->last && i < home->successor_count; i++) {
        struct ir_block *arm = home->successors[i];
        if (arm->predecessors.count == 1 && arm->loop == home->loop && ir_dominates(arm, needed_in))
            ir_move_before(load, ir_first_after_phis(arm));
    }
}

void opt_sink_values(struct ir_function *function)
{
    struct ir_loops loops;
    ir_find_loops(function, &loops);
    struct ir_block **needed_in = alloc_zeroed(function->value_count, sizeof(struct ir_block *));
    bool *is_read = alloc_zeroed(function->value_count, sizeof(bool));
    LIST(struct ir_value *) order = {0};
    FOR_EACH_VALUE (value, function)
        if (value->op != IR_PHI)
            LIST_PUSH(&order, value);
    FOR_EACH_BLOCK (block, function)
        FOR_EACH_PHI (phi, block)
            LIST_PUSH(&order, phi);
    while (order.count) {
        struct ir_value *value = LIST_POP(&order);
        if (can_sink(value) && needed_in[value->id])
            sink(value, needed_in[value->id], is_read[value->id]);
        else if (value->op == IR_LOAD && !value->width && !ir_has_effect(value))
            sink_load(value, needed_in[value->id]);
        for (uint32_t i = 0; i < value->operand_count; i++) {
            uint32_t id = ir_operand(value, i)->id;
            struct ir_block *use = ir_block_of_use(value, i);
            if (id)
                needed_in[id] = needed_in[id] ? ir_common_dominator(needed_in[id], use) : use;
            is_read[id] |= value->op != IR_PHI;
        }
    }
    LIST_FREE(&order);
    free(needed_in);
    free(is_read);
    ir_loops_free(&loops);
}
