/* The normal form of loops, their size, and their preparation for being copied. */
#include "asm/cc/opt/loops.h"

static void gather_header_edges(const struct ir_loop *loop, bool from_inside)
{
    LIST(struct ir_block *) sources = {0};
    LIST_FOR_EACH (from, &loop->header->predecessors)
        if (ir_loop_contains(loop, *from) == from_inside)
            LIST_PUSH(&sources, *from);
    struct ir_block *gathered = ir_gather_edges(loop->header, sources.items, sources.count);
    gathered->loop = from_inside ? loop->header->loop : loop->parent;
    LIST_FREE(&sources);
}

void loops_find_simple(struct ir_function *function, struct ir_loops *loops)
{
    ir_find_loops(function, loops);
    uint32_t block_count = function->blocks.count;
    LIST_FOR_EACH (loop, &loops->list) {
        if (!(*loop)->preheader)
            gather_header_edges(*loop, false);
        /* An inner loop's latch cannot be this one's too. */
        if (!(*loop)->latch || (*loop)->latch->loop != *loop)
            gather_header_edges(*loop, true);
    }
    if (function->blocks.count != block_count) {
        ir_loops_free(loops);
        ir_find_loops(function, loops);
    }
}

static struct ir_value *spill(struct ir_value *value)
{
    unsigned bytes = ir_type_bytes(value->type);
    struct ir_value *after = value->op == IR_PHI ? ir_first_after_phis(value->block) : value->next;
    struct ir_builder b = ir_before(after);
    struct ir_value *slot = ir_slot(&b, bytes, bytes, NULL);
    if (value->holds)
        slot->variable->description =
            (struct ir_description){value->holds->name, value->holds->kind, bytes, NULL, 0};
    ir_store(&b, slot, value, bytes, 0);
    return slot;
}

void loops_isolate_regions(struct ir_function *function, struct ir_loop *const *regions)
{
    struct ir_value **slots = alloc_zeroed(function->value_count, sizeof(struct ir_value *));
    FOR_EACH_VALUE (user, function)
        for (uint32_t i = 0; i < user->operand_count; i++) {
            struct ir_value *value = ir_operand(user, i);
            struct ir_block *use = ir_block_of_use(user, i);
            if (!value->block || !regions[value->block->index] ||
                regions[value->block->index] == regions[use->index])
                continue;
            if (!slots[value->id])
                slots[value->id] = spill(value);
            struct ir_builder b = ir_before(user->op == IR_PHI ? use->last : user);
            user->operands[i] = ir_load(&b, value->type, slots[value->id], ir_type_bytes(value->type), 0);
        }
    free(slots);
}

void loops_isolate_taken(struct ir_function *function, const struct ir_loops *loops)
{
    struct ir_loop **regions = alloc_zeroed(function->blocks.count, sizeof(struct ir_loop *));
    LIST_FOR_EACH (loop, &loops->list)
        if ((*loop)->is_taken)
            FOR_EACH_BLOCK (block, *loop)
                regions[block->index] = *loop;
    loops_isolate_regions(function, regions);
    free(regions);
}

bool loop_block_is_convergent(const struct ir_block *block)
{
    FOR_EACH_INSTRUCTION (value, block)
        if (ir_is_convergent(value))
            return true;
    return false;
}

/* nvcc unrolls around a call to its math library as if the function were a fraction of its size. */
uint32_t loop_block_cost(const struct ir_block *block)
{
    enum { LIBRARY_DISCOUNT = 4 };
    uint32_t cost = 0;
    FOR_EACH_INSTRUCTION (value, block)
        if (!ir_is_free(value))
            cost += value->flags & IR_FROM_LIBRARY ? 1 : LIBRARY_DISCOUNT;
    return (uint32_t)divide_up(cost, LIBRARY_DISCOUNT);
}

bool loop_exits_only_at_latch(const struct ir_loop *loop)
{
    FOR_EACH_BLOCK (block, loop)
        if ((ir_exit_from(loop, block) != NULL) != (block == loop->latch))
            return false;
    return true;
}
