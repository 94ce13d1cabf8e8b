/* Instruction selection. It needs counted uses, and no folding may follow it. */
#include "asm/cc/opt/fold.h"
#include "asm/cc/opt/passes.h"

/* The 32 bits that give this 64-bit factor when extended, or NULL. */
static struct ir_value *narrow_factor(struct ir_builder *b, struct ir_value *factor, enum ir_op extension)
{
    if (factor->op == extension && ir_operand(factor, 0)->type == IR_I32)
        return ir_operand(factor, 0);
    if (factor->op != IR_NUMBER)
        return NULL;
    struct ir_value *narrow = ir_convert(b, factor, false, IR_I32, false);
    return ir_convert(b, narrow, extension == IR_SEXT, IR_I64, false) == factor ? narrow : NULL;
}

/* Whether a loop soon after `block` adds the value to a counter. nvcc scales such a step with a shift, and
 * ptxas gives the loop other instructions, and fewer loads in flight, than after a `mul.wide`. */
static bool is_counter_step(const struct ir_value *step, const struct ir_block *block)
{
    enum { SEARCH_BLOCKS = 4 };
    const struct ir_function *function = block->function;
    for (uint32_t i = block->index + 1; i < MIN(block->index + 1 + SEARCH_BLOCKS, function->blocks.count);
         i++)
        FOR_EACH_INSTRUCTION (add, function->blocks.items[i])
            if (add->op == IR_ADD && ir_operand(add, 0)->op == IR_PHI && ir_operand(add, 1) == step)
                return true;
    return false;
}

static struct ir_value *select_multiply(struct ir_builder *b, struct ir_value *value)
{
    struct ir_value *x = ir_operand(value, 0), *y = ir_operand(value, 1);
    if ((x->op == IR_SEXT || x->op == IR_ZEXT) && !is_counter_step(x, value->block)) {
        struct ir_value *narrow_x = narrow_factor(b, x, x->op), *narrow_y = narrow_factor(b, y, x->op);
        if (narrow_x && narrow_y)
            return ir_emit(b, x->op == IR_SEXT ? IR_SMUL_WIDE : IR_UMUL_WIDE, IR_I64, narrow_x, narrow_y,
                           NULL);
    }
    if (y->op == IR_NUMBER && is_power_of_two(y->bits))
        return ir_binary(b, IR_SHL, x, ir_int(b, IR_I32, lowest_bit(y->bits)), 0);
    return NULL;
}

static bool is_fusable(const struct ir_value *product, enum ir_op multiply, const struct ir_value *sum)
{
    return product->op == multiply && product->block->loop == sum->block->loop &&
           (product->uses == 1 || (multiply == IR_FMUL && product->block == sum->block));
}

static struct ir_value *select_add(struct ir_builder *b, struct ir_value *value)
{
    bool is_real = ir_is_float(value->type);
    for (unsigned i = 0; i < 2 && value->type != IR_I64; i++) {
        struct ir_value *product = ir_operand(value, i), *addend = ir_operand(value, 1 - i);
        if (!is_fusable(product, is_real ? IR_FMUL : IR_MUL, value))
            continue;
        if (i == 0 && addend->op == product->op && addend->uses < product->uses &&
            is_fusable(addend, addend->op, value))
            continue;
        return ir_emit(b, is_real ? IR_FMA : IR_MAD, value->type, ir_operand(product, 0),
                       ir_operand(product, 1), addend);
    }
    return NULL;
}

/* Other differences are left for ptxas, whose multiply-add can negate an operand. */
static struct ir_value *select_subtract(struct ir_builder *b, struct ir_value *value)
{
    struct ir_value *product = ir_operand(value, 1);
    if (!is_fusable(product, IR_FMUL, value) || ir_operand(product, 1)->op != IR_NUMBER)
        return NULL;
    return ir_emit(b, IR_FMA, value->type, ir_operand(product, 0), ir_negate(b, ir_operand(product, 1)),
                   ir_operand(value, 0));
}

static struct ir_value *select_extension(struct ir_value *value)
{
    struct ir_value *load = ir_operand(value, 0);
    if (load->op != IR_LOAD || load->uses != 1 || load->type == IR_BOOL || load->memory_bytes)
        return NULL;
    load->memory_bytes = (uint8_t)ir_type_bytes(load->type);
    load->type = value->type;
    load->flags |= value->op == IR_SEXT ? IR_SIGN_EXTENDS : 0;
    return load;
}

/* Predicates have no place in memory, so they travel as a byte. */
static struct ir_value *select_load(struct ir_builder *b, struct ir_value *load)
{
    if (load->type != IR_BOOL)
        return NULL;
    struct ir_value *byte = ir_clone_value(b->function, load);
    byte->type = IR_I32;
    byte->memory_bytes = 1;
    byte->holds = NULL;
    ir_insert(byte, load->block, load);
    return ir_convert(b, byte, false, IR_BOOL, false);
}

static void select_store(struct ir_builder *b, struct ir_value *store)
{
    struct ir_value *stored = ir_operand(store, 1);
    if (store->operand_count > 2 || (stored->type != IR_BOOL && stored->op != IR_TRUNCATE))
        return;
    store->memory_bytes = (uint8_t)ir_type_bytes(stored->type);
    store->operands[1] =
        stored->type == IR_BOOL ? ir_convert(b, stored, false, IR_I32, false) : ir_operand(stored, 0);
}

static void select_address(struct ir_value *access, unsigned operand)
{
    struct ir_value *address = ir_operand(access, operand);
    if (is_op_with_number(address, IR_ADD) || is_op_with_number(address, IR_OFFSET)) {
        int64_t displacement = ir_signed_value(ir_operand(address, 1));
        if (displacement == (int32_t)displacement) {
            access->displacement = (int32_t)displacement;
            address = ir_operand(address, 0);
        }
    }
    access->operands[operand] = address->op == IR_ADDRESS && access->space ? ir_operand(address, 0) : address;
}

static struct ir_value *select_instruction(struct ir_value *value)
{
    struct ir_builder b = ir_before(value);
    if (ir_address_operand(value) >= 0)
        select_address(value, (unsigned)ir_address_operand(value));
    switch (value->op) {
    case IR_MUL:
        return select_multiply(&b, value);
    case IR_ADD:
    case IR_FADD:
        return select_add(&b, value);
    case IR_FSUB:
        return select_subtract(&b, value);
    case IR_SEXT:
    case IR_ZEXT:
        return select_extension(value);
    case IR_LOAD:
        return select_load(&b, value);
    case IR_STORE:
        select_store(&b, value);
        return NULL;
    default:
        return NULL;
    }
}

void opt_select_instructions(struct ir_function *function)
{
    struct ir_loops loops;
    ir_find_loops(function, &loops);
    FOR_EACH_VALUE (value, function) {
        struct ir_value *selected = select_instruction(value);
        if (selected)
            ir_replace(value, selected);
    }
    ir_loops_free(&loops);
}
