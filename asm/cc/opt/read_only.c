/* A kernel's `restrict` parameter through which nothing is written can be read with ld.global.nc. */
#include "asm/cc/opt/passes.h"
#include "asm/cc/opt/pointers.h"

struct parameter_use {
    bool is_written;
    bool escapes; /* pointers of unknown origin may be derived from it */
};

static bool writes_through(const struct ir_value *user, uint32_t operand)
{
    return access_is_writer(user) && (user->op != IR_STORE || operand == 0);
}

static bool writes_anywhere(const struct pointers *pointers, const struct ir_value *value)
{
    if (!access_is_writer(value))
        return false;
    int address = ir_address_operand(value);
    if (address < 0)
        return value->op == IR_CALL || value->assembly->reads_memory;
    struct pointer_origin origin = pointer_origin(pointers, ir_operand(value, address));
    return !origin.root && origin.space <= IR_GLOBAL;
}

static const struct ir_value *parameter_behind(const struct pointers *pointers,
                                               const struct ir_value *pointer)
{
    struct pointer_origin origin = pointer_origin(pointers, pointer);
    return origin.space == IR_GLOBAL && origin.root && origin.root->op == IR_PARAMETER ? origin.root : NULL;
}

void opt_mark_read_only_loads(struct ir_function *kernel)
{
    struct pointers pointers;
    ir_analyse_flow(kernel);
    pointers_analyse(&pointers, kernel);
    struct parameter_use *uses = alloc_zeroed(kernel->parameters.count + 1, sizeof *uses);
    bool has_unknown_write = false;
    FOR_EACH_VALUE (value, kernel) {
        has_unknown_write |= writes_anywhere(&pointers, value);
        for (uint32_t i = 0; i < value->operand_count; i++) {
            const struct ir_value *root = parameter_behind(&pointers, ir_operand(value, i));
            if (!root)
                continue;
            uses[root->index].is_written |= writes_through(value, i);
            uses[root->index].escapes |=
                (int)i != ir_address_operand(value) && parameter_behind(&pointers, value) != root;
        }
    }
    FOR_EACH_VALUE (load, kernel) {
        const struct ir_value *root =
            load->op == IR_LOAD ? parameter_behind(&pointers, ir_operand(load, 0)) : NULL;
        if (root && kernel->parameters.items[root->index].is_restrict && !(load->flags & IR_VOLATILE) &&
            !uses[root->index].is_written && !(uses[root->index].escapes && has_unknown_write))
            load->flags |= IR_READ_ONLY;
    }
    free(uses);
    pointers_free(&pointers);
}
