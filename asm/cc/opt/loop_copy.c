/* Copies loops, for unrolling and unswitching. */
#include "asm/cc/opt/loop_copy.h"

void copier_prepare(struct loop_copier *c)
{
    loops_isolate_taken(c->function, &c->loops);
    c->values = ARENA_ARRAY(&c->loops.arena, struct ir_value *, c->function->value_count);
    c->blocks = ARENA_ARRAY(&c->loops.arena, struct ir_block *, c->function->blocks.count);
}

struct ir_value *copier_latest(const struct loop_copier *c, const struct ir_loop *loop,
                               struct ir_value *value)
{
    return ir_is_invariant(loop, value) ? value : c->values[value->id];
}

static void copy_edges(const struct loop_copier *c, const struct ir_loop *loop, const struct ir_block *block)
{
    struct ir_block *copy = c->blocks[block->index];
    LIST_FOR_EACH (from, &block->predecessors)
        if (block != loop->header)
            ARENA_PUSH(&c->function->module->arena, &copy->predecessors, c->blocks[(*from)->index]);
    copy->successor_count = block->successor_count;
    for (uint32_t i = 0; i < block->successor_count; i++) {
        struct ir_block *successor = copy->successors[i] = block->successors[i];
        if (ir_loop_contains(loop, successor)) {
            copy->successors[i] = successor == loop->header ? successor : c->blocks[successor->index];
            continue;
        }
        ir_add_predecessor(successor, copy, block);
        FOR_EACH_PHI (phi, successor)
            phi->operands[phi->operand_count - 1] =
                copier_latest(c, loop, phi->operands[phi->operand_count - 1]);
    }
}

struct ir_value **copier_phi_inputs(struct loop_copier *c, const struct ir_loop *loop,
                                    const struct ir_block *from)
{
    LIST(struct ir_value *) inputs = {0};
    FOR_EACH_PHI (phi, loop->header)
        ARENA_PUSH(&c->loops.arena, &inputs, copier_latest(c, loop, ir_phi_input(phi, from)));
    return inputs.items;
}

struct body_copy copier_copy_body(struct loop_copier *c, const struct ir_loop *loop)
{
    FOR_EACH_BLOCK (block, loop) {
        struct ir_block *copy = c->blocks[block->index] = ir_add_block(c->function);
        copy->unroll = block->unroll;
        FOR_EACH_INSTRUCTION (value, block)
            ir_insert(c->values[value->id] = ir_clone_value(c->function, value), copy, NULL);
    }
    FOR_EACH_VALUE (value, loop)
        for (uint32_t i = 0; i < value->operand_count; i++)
            c->values[value->id]->operands[i] = copier_latest(c, loop, ir_operand(value, i));
    FOR_EACH_BLOCK (block, loop)
        copy_edges(c, loop, block);
    struct body_copy trip = {c->blocks[loop->header->index], c->blocks[loop->latch->index],
                             copier_phi_inputs(c, loop, loop->latch)};
    FOR_EACH_PHI (phi, trip.header)
        phi->operand_count = 0;
    return trip;
}

void copier_enter(struct ir_block *from, unsigned edge, struct ir_block *header, struct ir_value **inputs)
{
    struct arena *arena = &header->function->module->arena;
    from->successors[edge] = header;
    ARENA_PUSH(arena, &header->predecessors, from);
    FOR_EACH_PHI (phi, header) {
        phi->operands = memcpy(ARENA_ARRAY(arena, struct ir_value *, 4), phi->operands,
                               phi->operand_count * sizeof(struct ir_value *));
        phi->operands[phi->operand_count++] = *inputs++;
    }
}

unsigned loop_back_edge(const struct ir_loop *loop)
{
    return loop->latch->successors[0] != loop->header;
}

void copier_end_with_branch(struct ir_block *block, struct ir_value *condition, struct source_loc loc)
{
    struct ir_builder b = {block->function, block, NULL, loc};
    if (block->last)
        ir_remove(block->last);
    ir_emit(&b, IR_BRANCH, IR_VOID, condition, NULL, NULL);
    block->successor_count = 2;
}
