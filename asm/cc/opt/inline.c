/* Inlining: a copy of the callee's blocks takes the place of a call. */
#include "asm/cc/opt/passes.h"

enum { LONGEST_INTRINSIC_VALUES = 20 };

struct inliner {
    struct ir_value *call;
    struct ir_function *caller;
    const struct ir_function *callee;
    struct ir_value **values; /* by the callee's ids */
    struct ir_block **blocks; /* by the callee's indices */
    uint32_t first_slot;
};

static struct ir_value *translate(const struct inliner *in, struct ir_value *value)
{
    if (value->op == IR_VARIABLE && value->variable->space == IR_LOCAL)
        return in->caller->slots.items[in->first_slot + value->variable->index]->address;
    return value->block ? in->values[value->id] : value;
}

static void copy_slots(struct inliner *in)
{
    in->first_slot = in->caller->slots.count;
    LIST_FOR_EACH (slot, &in->callee->slots) {
        struct ir_variable *copy = ir_add_slot(in->caller, (*slot)->bytes, (*slot)->align);
        copy->description = (*slot)->description;
        copy->loc = (*slot)->loc;
    }
}

static void copy_instructions(struct inliner *in, const struct ir_block *block, struct ir_block *to,
                              struct ir_value *before)
{
    FOR_EACH_INSTRUCTION (value, block) {
        if (value->op == IR_PARAMETER) {
            in->values[value->id] = ir_operand(in->call, 1 + value->index);
            continue;
        }
        struct ir_value *copy = in->values[value->id] = ir_clone_value(in->caller, value);
        if (in->callee->is_built_in) {
            copy->loc = in->call->loc;
            copy->flags &= ~(uint32_t)IR_WAS_BRANCH;
            copy->flags |= in->callee->value_count > LONGEST_INTRINSIC_VALUES ? IR_FROM_LIBRARY : 0;
        }
        ir_insert(copy, to, before);
    }
}

static void translate_operands(const struct inliner *in)
{
    FOR_EACH_VALUE (value, in->callee)
        for (uint32_t i = 0; i < value->operand_count; i++)
            in->values[value->id]->operands[i] = translate(in, ir_operand(value, i));
}

static void finish_call(struct ir_value *call, struct ir_value *result)
{
    if (call->type == IR_VOID)
        ir_remove(call);
    else
        ir_replace(call, result);
}

/* Most built-in functions are one block, which needs no edges. */
static void inline_block(struct inliner *in)
{
    copy_instructions(in, in->callee->blocks.items[0], in->call->block, in->call);
    translate_operands(in);
    struct ir_value *end = in->call->previous;
    ir_remove(end);
    finish_call(in->call, end->operand_count ? ir_operand(end, 0) : NULL);
}

/* Turns the copied return into a jump to `rest`, and gives the returned value. */
static struct ir_value *continue_at(const struct inliner *in, struct ir_block *rest)
{
    FOR_EACH_BLOCK (block, in->callee) {
        struct ir_builder b = {in->caller, in->blocks[block->index], NULL, in->call->loc};
        struct ir_value *end = b.block->last;
        if (end->op == IR_RETURN) {
            ir_remove(end);
            ir_jump(&b, rest);
            return end->operand_count ? ir_operand(end, 0) : NULL;
        }
    }
    return ir_undefined(in->caller->module, in->call->type);
}

static void inline_blocks(struct inliner *in)
{
    struct ir_block *start = in->call->block, *rest = ir_add_block(in->caller);
    ir_move_tail(in->call->next, rest);
    FOR_EACH_BLOCK (block, in->callee)
        in->blocks[block->index] = ir_add_block(in->caller);
    struct ir_builder b = {in->caller, start, NULL, in->call->loc};
    ir_jump(&b, in->blocks[0]);
    FOR_EACH_BLOCK (block, in->callee) {
        struct ir_block *copy = in->blocks[block->index];
        copy->unroll = block->unroll;
        LIST_FOR_EACH (from, &block->predecessors)
            ir_add_predecessor(copy, in->blocks[(*from)->index], NULL);
        for (; copy->successor_count < block->successor_count; copy->successor_count++)
            copy->successors[copy->successor_count] =
                in->blocks[block->successors[copy->successor_count]->index];
        copy_instructions(in, block, copy, NULL);
    }
    translate_operands(in);
    finish_call(in->call, continue_at(in, rest));
}

void opt_inline_call(struct ir_value *call)
{
    struct ir_function *callee = ir_operand(call, 0)->function;
    struct inliner in = {
        .call = call,
        .caller = call->block->function,
        .callee = callee,
        .values = alloc_zeroed(callee->value_count, sizeof(struct ir_value *)),
        .blocks = alloc_zeroed(callee->blocks.count, sizeof(struct ir_block *)),
    };
    copy_slots(&in);
    if (callee->blocks.count == 1)
        inline_block(&in);
    else
        inline_blocks(&in);
    free(in.values);
    free(in.blocks);
}
