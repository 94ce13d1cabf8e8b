/* Follows pointers from variables and parameters through offsets, selects and phis. */
#include "asm/cc/opt/pointers.h"

static const struct pointer_origin UNKNOWN = {.is_known = true};

struct pointer_origin pointer_origin(const struct pointers *pointers, const struct ir_value *pointer)
{
    if (pointer->op == IR_VARIABLE)
        return (struct pointer_origin){true, pointer->variable->space, pointer};
    if (pointer->op == IR_UNDEFINED)
        return (struct pointer_origin){0};
    return pointer->block && pointer->id < pointers->count ? pointers->origins[pointer->id] : UNKNOWN;
}

static struct pointer_origin meet(struct pointer_origin a, struct pointer_origin b)
{
    if (!a.is_known || !b.is_known)
        return a.is_known ? a : b;
    return (struct pointer_origin){true, a.space == b.space ? a.space : IR_GENERIC,
                                   a.root == b.root ? a.root : NULL};
}

static struct pointer_origin derive(const struct pointers *pointers, const struct ir_value *value)
{
    const struct ir_function *function = pointers->function;
    struct pointer_origin origin = {0};
    switch (value->op) {
    case IR_PARAMETER: {
        enum ir_space space = function->parameters.items[value->index].points_to;
        return (struct pointer_origin){true, function->is_kernel ? MAX(space, IR_GLOBAL) : IR_GENERIC, value};
    }
    case IR_LOAD:
        /* The host can only pass addresses of global memory. */
        origin = pointer_origin(pointers, ir_operand(value, 0));
        return (struct pointer_origin){origin.is_known,
                                       origin.space == IR_PARAMETERS ? IR_GLOBAL : IR_GENERIC, NULL};
    case IR_OFFSET:
    case IR_MOVE:
        return pointer_origin(pointers, ir_operand(value, 0));
    case IR_SELECT:
    case IR_PHI:
        for (uint32_t i = value->op == IR_SELECT; i < value->operand_count; i++)
            origin = meet(origin, pointer_origin(pointers, ir_operand(value, i)));
        return origin;
    default:
        return UNKNOWN;
    }
}

void pointers_analyse(struct pointers *pointers, const struct ir_function *function)
{
    *pointers = (struct pointers){
        function, alloc_zeroed(function->value_count, sizeof(struct pointer_origin)), function->value_count};
    for (bool changed = true; changed;) {
        bool has_phi = false;
        changed = false;
        FOR_EACH_VALUE (value, function) {
            if (value->type != IR_PTR)
                continue;
            struct pointer_origin *old = &pointers->origins[value->id],
                                  new = meet(*old, derive(pointers, value));
            changed |= new.is_known != old->is_known || new.space != old->space || new.root != old->root;
            has_phi |= value->op == IR_PHI;
            *old = new;
        }
        changed &= has_phi;
    }
}

void pointers_free(struct pointers *pointers)
{
    free(pointers->origins);
}

/* Whether nothing derived from another root reaches this root's memory. */
static bool is_exclusive(const struct pointers *pointers, const struct ir_value *root)
{
    return root->op == IR_PARAMETER && pointers->function->parameters.items[root->index].is_restrict;
}

static bool may_share_memory(const struct pointers *pointers, struct pointer_origin a,
                             struct pointer_origin b)
{
    if (a.space != IR_GENERIC && b.space != IR_GENERIC && a.space != b.space)
        return false;
    if (!a.root || !b.root || a.root == b.root)
        return true;
    /* All `extern __shared__` arrays start at one address. */
    if (a.root->op == IR_VARIABLE && b.root->op == IR_VARIABLE)
        return a.root->variable->is_dynamic && b.root->variable->is_dynamic;
    return !is_exclusive(pointers, a.root) && !is_exclusive(pointers, b.root);
}

bool access_may_overlap(const struct pointers *pointers, const struct ir_value *a, const struct ir_value *b)
{
    int64_t at_a, at_b;
    const struct ir_value *base_a = ir_split_address(ir_operand(a, 0), &at_a);
    const struct ir_value *base_b = ir_split_address(ir_operand(b, 0), &at_b);
    if (base_a == base_b)
        return (uint64_t)at_a - (uint64_t)at_b < ir_access_bytes(b) ||
               (uint64_t)at_b - (uint64_t)at_a < ir_access_bytes(a);
    return may_share_memory(pointers, pointer_origin(pointers, base_a), pointer_origin(pointers, base_b));
}

bool access_is_writer(const struct ir_value *instruction)
{
    if (instruction->op == IR_ASM)
        return instruction->assembly->touches_memory;
    return instruction->op == IR_STORE || instruction->op == IR_CALL;
}

/* A barrier, or an atomic operation elsewhere, leaves a thread's own memory alone. */
static bool may_reach(const struct pointers *pointers, const struct ir_value *instruction,
                      const struct ir_value *access)
{
    enum ir_space space = pointer_origin(pointers, ir_operand(access, 0)).space;
    if (space == IR_CONSTANT || space == IR_PARAMETERS)
        return false;
    if (space != IR_LOCAL || instruction->op != IR_ASM)
        return true;
    int address = instruction->assembly->address_input;
    if (address < 0)
        return !instruction->assembly->is_convergent || instruction->assembly->reads_memory;
    space = pointer_origin(pointers, ir_operand(instruction, address)).space;
    return space == IR_GENERIC || space == IR_LOCAL;
}

bool access_may_write(const struct pointers *pointers, const struct ir_value *instruction,
                      const struct ir_value *access)
{
    if (!access_is_writer(instruction) || access->flags & IR_READ_ONLY)
        return false;
    return instruction->op == IR_STORE ? access_may_overlap(pointers, instruction, access)
                                       : may_reach(pointers, instruction, access);
}

bool access_may_read(const struct pointers *pointers, const struct ir_value *instruction,
                     const struct ir_value *store)
{
    if (instruction->flags & IR_VOLATILE)
        return true;
    if (instruction->op == IR_LOAD)
        return !(instruction->flags & IR_READ_ONLY) && access_may_overlap(pointers, instruction, store);
    if (instruction->op == IR_ASM && !instruction->assembly->is_volatile)
        return instruction->assembly->reads_memory;
    return (instruction->op == IR_CALL || instruction->op == IR_ASM) &&
           may_reach(pointers, instruction, store);
}

bool access_same_location(const struct ir_value *a, const struct ir_value *b)
{
    int64_t at_a, at_b;
    return ir_split_address(ir_operand(a, 0), &at_a) == ir_split_address(ir_operand(b, 0), &at_b) &&
           at_a == at_b && ir_access_bytes(a) == ir_access_bytes(b);
}
