/* Questions about a module, and its end. */
#include "isa/module.h"

const char *const linkage_directives[LINKAGE_COMMON + 1] = {"", ".visible", ".extern", ".weak", ".common"};

void module_free(struct module *module)
{
    if (!module)
        return;
    arena_free(&module->arena);
    free(module);
}

const char *module_file_name(const struct module *module, uint32_t number)
{
    LIST_FOR_EACH (file, &module->files)
        if (file->number == number)
            return file->name;
    return NULL;
}

bool module_is_older_than(const struct module *module, unsigned major, unsigned minor)
{
    char *dot;
    unsigned long own_major = strtoul(module->version, &dot, 10);
    return own_major < major || (own_major == major && strtoul(dot + (*dot == '.'), NULL, 10) < minor);
}

static unsigned first_capability_of_atomic(const struct instruction *instruction)
{
    bool is_wide = type_bytes(instruction->types[0]) == 8, is_shared = instruction->space == SPACE_SHARED;
    enum combiner combiner = instruction->combiner;
    if (instruction->order != ORDER_NONE)
        return 70;
    if (instruction->scope != SCOPE_NONE)
        return 60;
    if (is_wide && combiner != COMBINE_ADD && combiner != COMBINE_CAS && combiner != COMBINE_EXCH)
        return 32;
    if (is_wide && is_shared)
        return 20;
    return is_wide || is_shared ? 12 : 11;
}

unsigned instruction_first_capability(const struct instruction *instruction)
{
    unsigned since = instruction->form ? instruction->form->since : 0;
    if (instruction->opcode == OP_ATOM || instruction->opcode == OP_RED)
        since = MAX(since, first_capability_of_atomic(instruction));
    if (instruction->opcode == OP_CVT &&
        (instruction->types[0] == TYPE_F64 || instruction->types[1] == TYPE_F64))
        since = MAX(since, 13);
    return instruction->scope == SCOPE_CLUSTER ? 90 : since;
}
