/* Gives a function one way out. */
#include "asm/cc/opt/passes.h"

static void close_open_blocks(struct ir_function *function)
{
    FOR_EACH_BLOCK (block, function) {
        if (block->last && ir_op_is(block->last->op, IR_TERMINATOR))
            continue;
        struct ir_builder b = {function, block, NULL, block->last ? block->last->loc : NO_LOC};
        bool has_result = function->return_type != IR_VOID;
        ir_return(&b, has_result ? ir_undefined(function->module, function->return_type) : NULL);
    }
}

void opt_join_returns(struct ir_function *function)
{
    close_open_blocks(function);
    ir_analyse_flow(function);
    LIST(struct ir_value *) returns = {0};
    FOR_EACH_BLOCK (block, function)
        if (block->last->op == IR_RETURN)
            LIST_PUSH(&returns, block->last);
    if (returns.count > 1) {
        struct ir_builder exit = {function, ir_add_block(function), NULL, NO_LOC};
        LIST_FOR_EACH (end, &returns) {
            struct ir_builder b = {function, (*end)->block, NULL, (*end)->loc};
            if (b.loc.line > exit.loc.line)
                exit.loc = b.loc;
            ir_remove(*end);
            ir_jump(&b, exit.block);
        }
        struct ir_value *result =
            function->return_type == IR_VOID ? NULL : ir_add_phi(exit.block, function->return_type);
        for (uint32_t i = 0; result && i < returns.count; i++)
            result->operands[i] = ir_operand(returns.items[i], 0);
        ir_return(&exit, result);
    }
    LIST_FREE(&returns);
}
