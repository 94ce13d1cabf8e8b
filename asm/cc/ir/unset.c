/* Finds scalar variables that are read before they have a value. To raise no false alarm, it reports only
 * those whose address is never taken and whose every assignment comes after a read, as in `float sum; sum +=
 * x`. */
#include "asm/cc/ir/flow.h"
#include "asm/cc/ir/inspect.h"

struct accesses {
    const struct ir_value *first_read;
    uint32_t read_until; /* a read dominates the blocks from here to below this index */
    bool may_be_set;
};

static void note_access(struct accesses *accesses, const struct ir_value *user, uint32_t operand)
{
    if (user->op == IR_LOAD) {
        accesses->first_read = accesses->first_read ? accesses->first_read : user;
        accesses->read_until = MAX(accesses->read_until, user->block->tree_end);
    } else if (user->op != IR_STORE || operand != 0 || user->block->index >= accesses->read_until) {
        accesses->may_be_set = true;
    }
}

static bool is_named_scalar(const struct ir_description *description)
{
    return description->name && !description->dimension_count && strcmp(description->kind, "struct") != 0;
}

void ir_warn_of_unset_variables(struct ir_function *function, struct diag *diag)
{
    struct accesses *slots = alloc_zeroed(function->slots.count, sizeof *slots);
    ir_analyse_flow(function);
    FOR_EACH_VALUE (user, function)
        for (uint32_t i = 0; i < user->operand_count; i++) {
            const struct ir_value *operand = ir_operand(user, i);
            if (operand->op == IR_VARIABLE && operand->variable->space == IR_LOCAL)
                note_access(&slots[operand->variable->index], user, i);
        }
    LIST_FOR_EACH (slot, &function->slots) {
        const struct accesses *accesses = &slots[(*slot)->index];
        if (accesses->first_read && !accesses->may_be_set && is_named_scalar(&(*slot)->description))
            diag_warning(diag, accesses->first_read->loc, "'%s' is used before it is given a value",
                         (*slot)->description.name);
    }
    free(slots);
}
