/* Modules, their functions and variables, and constants. */
#include "asm/cc/ir/ir.h"

struct ir_module *ir_module_create(void)
{
    return alloc_zeroed(1, sizeof(struct ir_module));
}

void ir_module_destroy(struct ir_module *module)
{
    if (!module)
        return;
    free(module->constants);
    arena_free(&module->arena);
    free(module);
}

static struct ir_value *new_shared_value(struct ir_module *module, enum ir_op op, enum ir_type type)
{
    struct ir_value *value = ARENA_NEW(&module->arena, struct ir_value);
    value->op = op;
    value->type = type;
    return value;
}

struct ir_function *ir_add_function(struct ir_module *module, const char *name, enum ir_type return_type)
{
    struct ir_function *function = ARENA_NEW(&module->arena, struct ir_function);
    function->module = module;
    function->name = arena_string(&module->arena, name, strlen(name));
    function->return_type = return_type;
    function->address = new_shared_value(module, IR_FUNCTION, IR_PTR);
    function->address->function = function;
    function->value_count = 1;
    function->index = module->functions.count;
    ARENA_PUSH(&module->arena, &module->functions, function);
    return function;
}

static struct ir_variable *new_variable(struct ir_module *module, enum ir_space space, uint64_t bytes,
                                        uint32_t align)
{
    struct ir_variable *variable = ARENA_NEW(&module->arena, struct ir_variable);
    variable->space = space;
    variable->bytes = bytes;
    variable->align = MAX(align, 1);
    variable->address = new_shared_value(module, IR_VARIABLE, IR_PTR);
    variable->address->variable = variable;
    return variable;
}

struct ir_variable *ir_add_variable(struct ir_module *module, const char *name, enum ir_space space,
                                    uint64_t bytes, uint32_t align)
{
    struct ir_variable *variable = new_variable(module, space, bytes, align);
    variable->name = arena_string(&module->arena, name, strlen(name));
    variable->index = module->variables.count;
    ARENA_PUSH(&module->arena, &module->variables, variable);
    return variable;
}

struct ir_variable *ir_add_slot(struct ir_function *function, uint64_t bytes, uint32_t align)
{
    struct ir_variable *slot = new_variable(function->module, IR_LOCAL, bytes, align);
    slot->index = function->slots.count;
    ARENA_PUSH(&function->module->arena, &function->slots, slot);
    return slot;
}

struct ir_block *ir_add_block(struct ir_function *function)
{
    struct ir_block *block = ARENA_NEW(&function->module->arena, struct ir_block);
    block->function = function;
    block->index = function->blocks.count;
    ARENA_PUSH(&function->module->arena, &function->blocks, block);
    return block;
}

static struct ir_value **find_constant(const struct ir_module *module, enum ir_op op, enum ir_type type,
                                       uint64_t bits)
{
    for (uint64_t at = split_mix(bits * 16 + type + (bits >> 48));; at++) {
        struct ir_value **entry = &module->constants[at & (module->constant_capacity - 1)];
        if (!*entry || ((*entry)->op == op && (*entry)->type == type && (*entry)->bits == bits))
            return entry;
    }
}

static void grow_constants(struct ir_module *module)
{
    struct ir_value **old = module->constants;
    uint32_t old_capacity = module->constant_capacity;
    module->constant_capacity = MAX(256, 2 * old_capacity);
    module->constants = alloc_zeroed(module->constant_capacity, sizeof(struct ir_value *));
    for (uint32_t i = 0; i < old_capacity; i++)
        if (old[i])
            *find_constant(module, old[i]->op, old[i]->type, old[i]->bits) = old[i];
    free(old);
}

static struct ir_value *intern(struct ir_module *module, enum ir_op op, enum ir_type type, uint64_t bits)
{
    if (2 * module->constant_count >= module->constant_capacity)
        grow_constants(module);
    struct ir_value **entry = find_constant(module, op, type, bits);
    if (!*entry) {
        *entry = new_shared_value(module, op, type);
        (*entry)->bits = bits;
        module->constant_count++;
    }
    return *entry;
}

struct ir_value *ir_number(struct ir_module *module, enum ir_type type, uint64_t bits)
{
    return intern(module, IR_NUMBER, type, bits & ir_type_mask(type));
}

struct ir_value *ir_real(struct ir_module *module, enum ir_type type, double number)
{
    union {
        float single;
        uint32_t bits;
    } narrow = {.single = (float)number};
    union {
        double number;
        uint64_t bits;
    } wide = {.number = number};
    return ir_number(module, type, type == IR_F32 ? narrow.bits : wide.bits);
}

struct ir_value *ir_undefined(struct ir_module *module, enum ir_type type)
{
    return intern(module, IR_UNDEFINED, type, 0);
}

int64_t ir_signed_value(const struct ir_value *number)
{
    unsigned unused = 64 - ir_type_bits(number->type);
    return (int64_t)(number->bits << unused) >> unused;
}

double ir_real_value(const struct ir_value *number)
{
    union {
        uint32_t bits;
        float single;
    } narrow = {.bits = (uint32_t)number->bits};
    union {
        uint64_t bits;
        double number;
    } wide = {.bits = number->bits};
    return number->type == IR_F32 ? narrow.single : wide.number;
}

unsigned ir_type_bytes(enum ir_type type)
{
    static const uint8_t bytes[] = {[IR_BOOL] = 1, [IR_I8] = 1,  [IR_I16] = 2, [IR_I32] = 4,
                                    [IR_I64] = 8,  [IR_F32] = 4, [IR_F64] = 8, [IR_PTR] = 8};
    return bytes[type];
}

unsigned ir_type_bits(enum ir_type type)
{
    return type <= IR_BOOL ? 1 : 8 * ir_type_bytes(type);
}

uint64_t ir_type_mask(enum ir_type type)
{
    return UINT64_MAX >> (64 - ir_type_bits(type));
}

enum ir_type ir_integer_type(unsigned bytes)
{
    return bytes == 1 ? IR_I8 : bytes == 2 ? IR_I16 : bytes == 4 ? IR_I32 : IR_I64;
}

bool ir_op_is(enum ir_op op, enum ir_op_trait trait)
{
    static const uint8_t op_traits[] = {
#define X(id, name, traits) traits,
        IR_OPS(X)
#undef X
    };
    return op_traits[op] & trait;
}
