#include "sim/load/blame.h"

#include "sim/load/source_view.h"

static struct source_loc in_source(const struct module *module, struct arena *arena,
                                   const struct instruction *instruction, struct source_loc otherwise)
{
    struct source_place place = instruction_place(module, instruction);
    if (place.file == module->source.name)
        return otherwise;
    struct source_file *file = ARENA_NEW(arena, struct source_file);
    file->name = place.file;
    return (struct source_loc){file, place.line, 0};
}

struct source_loc blame_instruction(const struct module *module, struct arena *arena,
                                    const struct instruction *instruction)
{
    return in_source(module, arena, instruction, instruction->loc);
}

struct source_loc blame_function(const struct module *module, struct arena *arena,
                                 const struct function *function)
{
    return function->instructions.count
               ? in_source(module, arena, function->instructions.items, function->loc)
               : function->loc;
}

struct source_loc blame_variable(const struct module *module, struct arena *arena,
                                 const struct variable *variable)
{
    LIST_FOR_EACH (function, &module->functions)
        LIST_FOR_EACH (instruction, &(*function)->instructions)
            for (uint32_t i = 0; i < instruction->operand_count; i++)
                if (instruction->operands[i].kind == OPERAND_VARIABLE &&
                    instruction->operands[i].variable == variable)
                    return in_source(module, arena, instruction, variable->loc);
    return variable->loc;
}
