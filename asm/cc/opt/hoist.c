/* Loop-invariant code motion. A load moves only if the first trip is sure to make it. A location that the
 * loop reads and then writes on each trip is carried in a register. */
#include "asm/cc/opt/loops.h"
#include "asm/cc/opt/passes.h"
#include "asm/cc/opt/pointers.h"

enum { MOST_WRITERS = 256 };

struct hoister {
    struct pointers pointers;
    const struct ir_loop *loop;
    LIST(struct ir_value *) writers;
    bool has_hidden_cycle; /* one with several entries, whose blocks may run more than once a trip */
    const struct ir_block *last_certain; /* every trip runs this block and those that dominate it */
};

static bool has_invariant_operands(const struct ir_loop *loop, const struct ir_value *value)
{
    for (uint32_t i = 0; i < value->operand_count; i++)
        if (!ir_is_invariant(loop, ir_operand(value, i)))
            return false;
    return true;
}

static bool is_read_elsewhere(const struct hoister *h, const struct ir_value *store)
{
    FOR_EACH_VALUE (value, h->loop)
        if (access_may_read(&h->pointers, value, store))
            return true;
    return false;
}

static bool comes_before(const struct ir_value *a, const struct ir_value *b)
{
    return a->block == b->block ? a->id < b->id : ir_dominates(a->block, b->block);
}

static bool carry_in_register(struct hoister *h, struct ir_value *load, struct ir_value *store)
{
    const struct ir_loop *loop = h->loop;
    if (h->has_hidden_cycle || store->op != IR_STORE || store->flags & IR_VOLATILE ||
        !access_same_location(load, store) || ir_operand(store, 1)->type != load->type ||
        store->block->loop != loop || load->block->loop != loop || !ir_dominates(store->block, loop->latch) ||
        !comes_before(load, store))
        return false;
    struct ir_value *first = ir_clone_value(loop->header->function, load),
                    *phi = ir_add_phi(loop->header, load->type);
    ir_insert(first, loop->preheader, loop->preheader->last);
    phi->operands[ir_predecessor_index(loop->header, loop->preheader)] = first;
    phi->operands[ir_predecessor_index(loop->header, loop->latch)] = ir_operand(store, 1);
    ir_replace(load, phi);
    return true;
}

/* The one instruction of the loop that may write what `access` touches; `access` itself if there are several.
 */
static struct ir_value *only_writer(const struct hoister *h, struct ir_value *access)
{
    struct ir_value *found = NULL;
    LIST_FOR_EACH (writer, &h->writers)
        if (*writer != access && access_may_write(&h->pointers, *writer, access)) {
            if (found)
                return access;
            found = *writer;
        }
    return found;
}

static bool hoist(struct hoister *h, struct ir_value *value, bool accesses)
{
    if (value->op == IR_PHI || !has_invariant_operands(h->loop, value))
        return false;
    bool is_certain = ir_dominates(value->block, h->last_certain);
    if (value->op == IR_LOAD && accesses && is_certain && !(value->flags & IR_VOLATILE)) {
        struct ir_value *writer = only_writer(h, value);
        if (writer)
            return carry_in_register(h, value, writer);
    } else if (!ir_is_speculable(value) ||
               (ir_op_is(value->op, IR_EXPENSIVE) && !ir_dominates(value->block, h->loop->latch))) {
        return false;
    }
    value->holds = NULL;
    ir_move_before(value, h->loop->preheader->last);
    return true;
}

/* Only the last trip's store matters, if nothing in the loop can see the others. */
static void find_stores_to_sink(const struct hoister *h, bool *sinks)
{
    LIST_FOR_EACH (each, &h->writers) {
        struct ir_value *store = *each;
        sinks[store->id] |= store->op == IR_STORE && store->block->loop == h->loop &&
                            ir_dominates(store->block, h->loop->latch) &&
                            ir_is_invariant(h->loop, ir_operand(store, 0)) && !only_writer(h, store) &&
                            !is_read_elsewhere(h, store);
    }
}

static bool sink_stores(struct ir_function *function, const bool *sinks)
{
    LIST(struct ir_value *) stores = {0};
    FOR_EACH_VALUE (value, function)
        if (value->op == IR_STORE && sinks[value->id])
            LIST_PUSH(&stores, value);
    LIST_FOR_EACH (store, &stores) {
        struct ir_loop *loop = (*store)->block->loop;
        struct ir_block *exit = ir_other_successor(loop->latch, loop->header);
        ir_move_before(*store, ir_gather_edges(exit, &loop->latch, 1)->last);
    }
    bool changed = stores.count;
    LIST_FREE(&stores);
    return changed;
}

static void survey(struct hoister *h, const struct ir_loop *loop)
{
    struct ir_block *certain = loop->latch;
    h->loop = loop;
    h->writers.count = 0;
    h->has_hidden_cycle = false;
    FOR_EACH_BLOCK (block, loop) {
        if (ir_exit_from(loop, block))
            certain = ir_common_dominator(certain, block);
        LIST_FOR_EACH (from, &block->predecessors)
            h->has_hidden_cycle |= (*from)->index > block->index && !ir_dominates(block, *from);
        FOR_EACH_INSTRUCTION (value, block)
            if (access_is_writer(value))
                LIST_PUSH(&h->writers, value);
    }
    h->last_certain = certain;
}

bool opt_hoist_invariants(struct ir_function *function, bool accesses)
{
    struct ir_loops loops;
    struct hoister h = {0};
    bool changed = false;
    loops_find_simple(function, &loops);
    /* Ids then tell the order within a block. */
    opt_remove_dead_code(function);
    pointers_analyse(&h.pointers, function);
    bool *sinks = alloc_zeroed(function->value_count, sizeof(bool));
    LIST_FOR_EACH (loop, &loops.list) {
        survey(&h, *loop);
        bool moves_accesses = accesses && h.writers.count <= MOST_WRITERS;
        FOR_EACH_VALUE (value, *loop)
            changed |= hoist(&h, value, moves_accesses);
        if (moves_accesses && loop_exits_only_at_latch(*loop))
            find_stores_to_sink(&h, sinks);
    }
    changed |= sink_stores(function, sinks);
    free(sinks);
    LIST_FREE(&h.writers);
    pointers_free(&h.pointers);
    ir_loops_free(&loops);
    return changed;
}
