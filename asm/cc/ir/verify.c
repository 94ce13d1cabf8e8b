/* Checks the rules of the form, so that a fault in the compiler is an error and never wrong code. */
#include "asm/cc/ir/edit.h"
#include "asm/cc/ir/flow.h"
#include "asm/cc/ir/inspect.h"

static bool operand_types_fit(const struct ir_value *value)
{
    enum ir_type type = value->type, types[3] = {IR_VOID};
    for (uint32_t i = 0; i < MIN(value->operand_count, COUNT_OF(types)); i++)
        types[i] = ir_operand(value, i)->type;
    switch (value->op) {
    case IR_SHL:
    case IR_LSHR:
    case IR_ASHR:
        return types[0] == type && types[1] == IR_I32;
    case IR_SMUL_WIDE:
    case IR_UMUL_WIDE:
        return types[0] == IR_I32 && types[1] == IR_I32;
    case IR_FNEG:
    case IR_MOVE:
    case IR_PHI:
        return types[0] == type;
    case IR_COMPARE:
        return types[0] == types[1] && types[0] >= IR_I32;
    case IR_SELECT:
        return types[0] == IR_BOOL && types[1] == type && types[2] == type;
    case IR_TRUNCATE:
        return types[0] > type && types[0] <= IR_I64;
    case IR_SEXT:
    case IR_ZEXT:
        return types[0] < type && type <= IR_I64;
    case IR_BITCAST:
        return ir_type_bits(types[0]) == ir_type_bits(type);
    case IR_OFFSET:
        return types[0] == IR_PTR && types[1] == IR_I64;
    case IR_BRANCH:
        return types[0] == IR_BOOL;
    case IR_RETURN:
        return types[0] == value->block->function->return_type;
    default:
        break;
    }
    if (value->op < IR_ADD || value->op > IR_FMA)
        return true;
    return types[0] == type && types[1] == type && ir_is_float(type) == (value->op >= IR_FADD);
}

static const char *check_instruction(const struct ir_value *value, const bool *is_defined)
{
    if (ir_op_is(value->op, IR_TERMINATOR) != !value->next)
        return "a terminator is missing or misplaced";
    if (value->op == IR_PHI && (value->operand_count != value->block->predecessors.count ||
                                (value->previous && value->previous->op != IR_PHI)))
        return "a phi is misplaced or does not match its block";
    for (uint32_t i = 0; i < value->operand_count; i++) {
        const struct ir_value *operand = ir_operand(value, i);
        if (ir_op_is(operand->op, IR_NO_BLOCK))
            continue;
        if (!operand->block || !ir_dominates(operand->block, ir_block_of_use(value, i)) ||
            (value->op != IR_PHI && !is_defined[operand->id]))
            return "a value is used where it is not defined";
    }
    return operand_types_fit(value) ? NULL : "an operand has the wrong type";
}

static const char *check_edges(const struct ir_block *block)
{
    if (!block->last)
        return "a block is empty";
    if (block->successor_count != (block->last->op == IR_BRANCH ? 2U : block->last->op == IR_JUMP))
        return "a terminator does not match its block's edges";
    if (block->successor_count == 2 && block->successors[0] == block->successors[1])
        return "a branch has one target twice";
    LIST_FOR_EACH (from, &block->predecessors)
        if (!ir_has_successor(*from, block))
            return "a predecessor has no edge";
    return NULL;
}

const char *ir_verify(struct ir_function *function)
{
    ir_analyse_flow(function);
    bool *is_defined = alloc_zeroed(function->value_count, sizeof(bool));
    const char *broken = NULL;
    FOR_EACH_BLOCK (block, function) {
        broken = broken ? broken : check_edges(block);
        for (const struct ir_value *value = block->first; value && !broken; value = value->next) {
            broken = check_instruction(value, is_defined);
            is_defined[value->id] = true;
        }
    }
    free(is_defined);
    return broken;
}
