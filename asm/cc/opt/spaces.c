/* Address-space inference. Each pointer whose space is certain gets a twin: the same address as an integer in
 * that space, 32 bits wide for shared memory. Accesses use the twin, and the generic pointer dies unless it
 * escapes. */
#include "asm/cc/opt/passes.h"
#include "asm/cc/opt/pointers.h"

struct inference {
    struct ir_function *function;
    struct pointers pointers;
    struct ir_value **twins; /* by id */
};

static enum ir_type address_type(enum ir_space space)
{
    return space == IR_SHARED ? IR_I32 : IR_I64;
}

static enum ir_space space_of(const struct inference *in, const struct ir_value *value)
{
    return value->type == IR_PTR ? pointer_origin(&in->pointers, value).space : IR_GENERIC;
}

static struct ir_value *convert(struct ir_builder *b, enum ir_op op, enum ir_type type, enum ir_space space,
                                struct ir_value *address)
{
    struct ir_value *converted = ir_emit(b, op, type, address, NULL, NULL);
    converted->space = space;
    return converted;
}

static struct ir_value *twin_of(const struct inference *in, struct ir_builder *b, struct ir_value *pointer,
                                enum ir_space space)
{
    if (pointer->op == IR_VARIABLE)
        return ir_emit(b, IR_ADDRESS, address_type(space), pointer, NULL, NULL);
    if (space_of(in, pointer) != space)
        return ir_undefined(in->function->module, address_type(space));
    return in->twins[pointer->id];
}

static struct ir_value *make_twin(const struct inference *in, struct ir_value *value, enum ir_space space)
{
    enum ir_type type = address_type(space);
    if (value->op == IR_PHI)
        return ir_add_phi(value->block, type);
    struct ir_builder b = ir_before(value->next);
    b.loc = value->loc;
    struct ir_value *first = NULL;
    switch (value->op) {
    case IR_OFFSET:
        first = twin_of(in, &b, ir_operand(value, 0), space);
        return ir_binary(&b, IR_ADD, first, ir_convert(&b, ir_operand(value, 1), false, type, false), 0);
    case IR_MOVE:
        first = twin_of(in, &b, ir_operand(value, 0), space);
        return value->holds ? ir_emit(&b, IR_MOVE, type, first, NULL, NULL) : first;
    case IR_SELECT:
        first = twin_of(in, &b, ir_operand(value, 1), space);
        return ir_select(&b, ir_operand(value, 0), first, twin_of(in, &b, ir_operand(value, 2), space));
    default:
        break;
    }
    if (space == IR_GLOBAL)
        return convert(&b, IR_FROM_GENERIC, type, space, value);
    /* OpenCL's __local and __constant arguments arrive as addresses in their own space. */
    struct ir_value *argument = ir_emit_blank(&b, IR_PARAMETER, IR_I64, 0);
    argument->index = value->index;
    return ir_convert(&b, argument, false, type, false);
}

static void fill_phi(const struct inference *in, const struct ir_value *phi, enum ir_space space)
{
    for (uint32_t i = 0; i < phi->operand_count; i++) {
        struct ir_builder b = ir_before(phi->block->predecessors.items[i]->last);
        in->twins[phi->id]->operands[i] = twin_of(in, &b, ir_operand(phi, i), space);
    }
}

static void use_twins(const struct inference *in, struct ir_value *user)
{
    struct ir_builder b = ir_before(user);
    int address = ir_address_operand(user);
    if (address >= 0) {
        enum ir_space space = space_of(in, ir_operand(user, address));
        bool fits =
            user->op != IR_ASM || space == IR_GLOBAL || (space == IR_SHARED && !user->assembly->names_space);
        if (space != IR_GENERIC && fits) {
            user->operands[address] = twin_of(in, &b, ir_operand(user, address), space);
            user->space = space;
        }
    } else if (user->op == IR_COMPARE) {
        enum ir_space space = space_of(in, ir_operand(user, 0));
        if (space == IR_GENERIC || space_of(in, ir_operand(user, 1)) != space)
            return;
        for (uint32_t i = 0; i < 2; i++)
            user->operands[i] = twin_of(in, &b, ir_operand(user, i), space);
        /* A small space starts at 0, and a loop may step just below that. */
        if (space != IR_GLOBAL && user->condition >= IR_ULT)
            user->condition -= IR_ULT - IR_LT;
    }
}

static bool is_foreign_argument(const struct inference *in, const struct ir_value *value)
{
    return value->op == IR_PARAMETER && space_of(in, value) > IR_GLOBAL;
}

/* What is still used as a generic pointer, but does not start as one, is converted where it is used. */
static void make_operands_generic(const struct inference *in, struct ir_value *user)
{
    for (uint32_t i = user->op == IR_CALL; user->op != IR_ADDRESS && i < user->operand_count; i++) {
        struct ir_value *operand = ir_operand(user, i);
        if (operand->op != IR_VARIABLE && operand->op != IR_FUNCTION && !is_foreign_argument(in, operand))
            continue;
        struct ir_builder b = ir_before(user->op == IR_PHI ? ir_block_of_use(user, i)->last : user);
        if (operand->op == IR_FUNCTION) {
            user->operands[i] = ir_emit(&b, IR_ADDRESS, IR_PTR, operand, NULL, NULL);
            continue;
        }
        struct ir_value *address = operand->op == IR_VARIABLE
                                       ? ir_emit(&b, IR_ADDRESS, IR_I64, operand, NULL, NULL)
                                       : ir_convert(&b, in->twins[operand->id], false, IR_I64, false);
        user->operands[i] = convert(&b, IR_TO_GENERIC, IR_PTR, space_of(in, operand), address);
    }
}

/* The twin takes over the source variable, for the debugger. */
static void add_twin(struct inference *in, struct ir_value *value)
{
    struct ir_value *twin = in->twins[value->id] = make_twin(in, value, space_of(in, value));
    if (twin && twin->block && !twin->holds)
        twin->holds = value->holds;
}

void opt_infer_spaces(struct ir_function *function)
{
    struct inference in = {.function = function,
                           .twins = alloc_zeroed(function->value_count, sizeof(struct ir_value *))};
    ir_analyse_flow(function);
    pointers_analyse(&in.pointers, function);
    FOR_EACH_VALUE (value, function)
        if (space_of(&in, value) != IR_GENERIC)
            add_twin(&in, value);
    FOR_EACH_VALUE (value, function) {
        if (value->op == IR_PHI && space_of(&in, value) != IR_GENERIC)
            fill_phi(&in, value, space_of(&in, value));
        use_twins(&in, value);
    }
    FOR_EACH_VALUE (value, function)
        make_operands_generic(&in, value);
    pointers_free(&in.pointers);
    free(in.twins);
}
