/* Dead code: whatever no effect depends on, cycles of phis included. The survivors get dense ids. */
#include "asm/cc/opt/passes.h"

void opt_remove_dead_code(struct ir_function *function)
{
    LIST(struct ir_value *) work = {0};
    FOR_EACH_VALUE (value, function) {
        value->id = ir_has_effect(value);
        value->uses = 0;
        if (value->id)
            LIST_PUSH(&work, value);
    }
    while (work.count) {
        const struct ir_value *value = LIST_POP(&work);
        for (uint32_t i = 0; i < value->operand_count; i++) {
            struct ir_value *operand = ir_operand(value, i);
            operand->uses++;
            if (operand->block && !operand->id) {
                operand->id = 1;
                LIST_PUSH(&work, operand);
            }
        }
    }
    LIST_FREE(&work);
    function->value_count = 1;
    FOR_EACH_VALUE (value, function) {
        if (value->id)
            value->id = function->value_count++;
        else
            ir_remove(value);
    }
}
