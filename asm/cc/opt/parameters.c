/* A kernel works on a copy of each structure parameter. One that is indexed by a variable cannot be promoted,
 * but if it is only read, the parameter itself can take its place and no local memory is needed. */
#include "asm/cc/opt/passes.h"
#include "asm/cc/opt/pointers.h"

struct copy {
    struct ir_value *source; /* the address of the parameter that every store copies from */
    bool is_needed;
};

static struct copy *copy_behind(const struct pointers *pointers, struct copy *copies,
                                const struct ir_value *pointer)
{
    struct pointer_origin origin = pointer_origin(pointers, pointer);
    return origin.space == IR_LOCAL && origin.root ? &copies[origin.root->variable->index] : NULL;
}

/* The parameter whose bytes a store puts at the same offset of its slot, or NULL. */
static struct ir_value *copied_parameter(const struct ir_value *store)
{
    const struct ir_value *load = ir_operand(store, 1);
    if (load->op != IR_LOAD)
        return NULL;
    struct ir_value *to = ir_operand(store, 0), *from = ir_operand(load, 0);
    while (to->op == IR_OFFSET && from->op == IR_OFFSET && ir_operand(to, 1) == ir_operand(from, 1)) {
        to = ir_operand(to, 0);
        from = ir_operand(from, 0);
    }
    bool fits = to->op == IR_VARIABLE && from->op == IR_VARIABLE && from->variable->space == IR_PARAMETERS &&
                from->variable->bytes == to->variable->bytes;
    return fits ? from : NULL;
}

static void note_use(struct copy *copy, const struct ir_value *user, uint32_t operand)
{
    if (user->op == IR_STORE && operand == 0) {
        struct ir_value *source = copied_parameter(user);
        copy->is_needed |= !source || (copy->source && copy->source != source);
        copy->source = source;
    } else {
        copy->is_needed |= user->op != IR_LOAD && user->op != IR_OFFSET;
    }
}

void opt_forward_parameters(struct ir_function *function)
{
    if (!function->is_kernel || !function->slots.count)
        return;
    struct pointers pointers;
    ir_analyse_flow(function);
    pointers_analyse(&pointers, function);
    struct copy *copies = alloc_zeroed(function->slots.count, sizeof *copies), *copy;
    FOR_EACH_VALUE (value, function)
        for (uint32_t i = 0; i < value->operand_count; i++)
            if ((copy = copy_behind(&pointers, copies, ir_operand(value, i))))
                note_use(copy, value, i);
    FOR_EACH_VALUE (store, function)
        if (store->op == IR_STORE && (copy = copy_behind(&pointers, copies, ir_operand(store, 0))) &&
            !copy->is_needed)
            ir_remove(store);
    LIST_FOR_EACH (slot, &function->slots)
        if (!copies[(*slot)->index].is_needed)
            (*slot)->address->replacement = copies[(*slot)->index].source;
    free(copies);
    pointers_free(&pointers);
}
