/* Which functions a kernel can reach, and which of them can call themselves. */
#include "sim/load/loader.h"

enum { MAX_INSTRUCTIONS = 500000, MAX_ROUTINES = 4096, MAX_CALL_TARGETS = 1000000, MAX_LOOP_DEPTH = 4096 };

struct function_list {
    LIST(const struct function *) list;
    bool is_known;
};

enum builtin builtin_of(const struct instruction *call)
{
    static const struct {
        const char *name;
        uint32_t argument_count;
    } builtins[] = {
        [BUILTIN_VPRINTF] = {"vprintf", 2},
        [BUILTIN_MALLOC] = {"malloc", 1},
        [BUILTIN_FREE] = {"free", 1},
        [BUILTIN_ASSERTFAIL] = {"__assertfail", 5},
    };
    const struct operand *target = &call->operands[call->dest_count];
    if (target->kind != OPERAND_FUNCTION || target->function->is_defined)
        return BUILTIN_NONE;
    for (enum builtin builtin = BUILTIN_VPRINTF; builtin < COUNT_OF(builtins); builtin++)
        if (strcmp(target->function->name, builtins[builtin].name) == 0 &&
            call->operand_count - call->dest_count - 1 == builtins[builtin].argument_count)
            return builtin;
    return BUILTIN_NONE;
}

static struct routine *routine_for(struct loader *loader, const struct function *function)
{
    struct program *program = loader->program;
    struct routine **routine = &program->routine_of[function->index];
    if (!*routine) {
        *routine = ARENA_NEW(loader->arena, struct routine);
        (*routine)->function = function;
        (*routine)->index = program->routines.count;
        ARENA_PUSH(loader->arena, &program->routines, *routine);
    }
    return *routine;
}

static void add_callee(struct loader *loader, struct routine *caller, const struct function *function)
{
    struct routine *callee = routine_for(loader, function);
    if (loader->latest_caller[function->index] != caller)
        ARENA_PUSH(loader->arena, &caller->callees, callee);
    loader->latest_caller[function->index] = caller;
}

static void note_address(bool *is_taken, const struct operand *operand)
{
    if (operand->kind == OPERAND_FUNCTION)
        is_taken[operand->function->index] = true;
}

static void note_initial_addresses(bool *is_taken, const struct variable *variable)
{
    LIST_FOR_EACH (relocation, &variable->relocations)
        note_address(is_taken, &relocation->target);
}

/* A pointer may come from another kernel, so the whole module counts. */
static void find_pointer_targets(struct loader *loader, struct function_list *targets)
{
    const struct module *module = loader->module;
    bool *is_taken = ARENA_ARRAY(&loader->scratch, bool, module->functions.count);
    LIST_FOR_EACH (variable, &module->variables)
        note_initial_addresses(is_taken, *variable);
    LIST_FOR_EACH (function, &module->functions) {
        LIST_FOR_EACH (variable, &(*function)->variables)
            note_initial_addresses(is_taken, *variable);
        LIST_FOR_EACH (instruction, &(*function)->instructions)
            for (uint32_t i = 0; instruction->opcode != OP_CALL && i < instruction->operand_count; i++)
                note_address(is_taken, &instruction->operands[i]);
    }
    LIST_FOR_EACH (function, &module->functions)
        if (is_taken[(*function)->index] && (*function)->is_defined && !(*function)->is_kernel)
            ARENA_PUSH(&loader->scratch, &targets->list, *function);
    targets->is_known = true;
}

static bool follow_call(struct loader *loader, struct routine *caller, const struct instruction *call,
                        struct function_list *pointer_targets)
{
    const struct operand *target = &call->operands[call->dest_count];
    if (target->kind != OPERAND_FUNCTION) {
        if (!pointer_targets->is_known)
            find_pointer_targets(loader, pointer_targets);
        loader->call_targets += pointer_targets->list.count;
        if (loader->call_targets > MAX_CALL_TARGETS)
            return diag_error(loader->diag, BLAME(loader, instruction, call),
                              "the kernel's indirect calls have more than %d possible targets in all",
                              MAX_CALL_TARGETS);
        LIST_FOR_EACH (function, &pointer_targets->list)
            if ((*function)->parameters.count == call->operand_count - call->dest_count - 1)
                add_callee(loader, caller, *function);
        return true;
    }
    const struct function *function = target->function;
    if (function->is_defined && !function->is_kernel)
        add_callee(loader, caller, function);
    else if (function->is_kernel || strncmp(function->name, "cudaLaunchDevice", 16) == 0 ||
             strncmp(function->name, "__cudaCDP", 9) == 0 ||
             strncmp(function->name, "cudaGetParameterBuffer", 22) == 0)
        return diag_error(loader->diag, BLAME(loader, instruction, call),
                          "launches from a kernel ('%s') are not modelled", function->source_name);
    else if (!builtin_of(call))
        return diag_error(loader->diag, BLAME(loader, instruction, call),
                          "'%s' is called, but this module does not define it", function->source_name);
    return true;
}

static bool check_loop_depth(struct loader *loader, const struct routine *routine)
{
    const struct cfg *cfg = routine->cfg;
    uint32_t *depths = ARENA_ARRAY(&loader->scratch, uint32_t, cfg->blocks.count);
    LIST_FOR_EACH (index, &cfg->order) {
        const struct cfg_block *block = &cfg->blocks.items[*index];
        if (block->loop != *index)
            continue;
        depths[*index] = 1 + (block->outer_loop == NO_BLOCK ? 0 : depths[block->outer_loop]);
        if (depths[*index] > MAX_LOOP_DEPTH)
            return diag_error(
                loader->diag,
                BLAME(loader, instruction, &routine->function->instructions.items[block->first]),
                "loops are nested more than %d deep", MAX_LOOP_DEPTH);
    }
    return true;
}

static bool check_size(struct loader *loader, const struct routine *routine)
{
    const struct function *kernel = loader->program->kernel;
    if (routine->first_op + routine->function->instructions.count > MAX_INSTRUCTIONS)
        return diag_error(loader->diag, BLAME(loader, function, kernel),
                          "'%s' and its functions have more than %d instructions", kernel->source_name,
                          MAX_INSTRUCTIONS);
    return routine->index <= MAX_ROUTINES ||
           diag_error(loader->diag, BLAME(loader, function, kernel), "'%s' can reach more than %d functions",
                      kernel->source_name, MAX_ROUTINES);
}

static bool scan_routine(struct loader *loader, struct routine *routine,
                         struct function_list *pointer_targets)
{
    const struct function *function = routine->function;
    routine->cfg = cfg_build(function, loader->arena);
    for (uint32_t i = 0; i < function->instructions.count; i++) {
        const struct instruction *instruction = &function->instructions.items[i];
        if (!routine_reaches(routine, i))
            continue;
        if (instruction->opcode == OP_UNSUPPORTED)
            return diag_error(loader->diag, BLAME(loader, instruction, instruction),
                              "'%s' is not modelled, and kernel '%s' can reach it", instruction->unsupported,
                              loader->program->kernel->source_name);
        if (instruction->opcode == OP_CALL && !follow_call(loader, routine, instruction, pointer_targets))
            return false;
    }
    return true;
}

/* `seen_by` and `stack` have room for every routine. */
static bool reaches_itself(const struct routine *start, const struct routine **seen_by,
                           const struct routine **stack)
{
    uint32_t depth = 0;
    stack[depth++] = start;
    while (depth) {
        const struct routine *caller = stack[--depth];
        LIST_FOR_EACH (callee, &caller->callees) {
            if (*callee == start)
                return true;
            if (seen_by[(*callee)->index] != start) {
                seen_by[(*callee)->index] = start;
                stack[depth++] = *callee;
            }
        }
    }
    return false;
}

bool find_routines(struct loader *loader)
{
    struct program *program = loader->program;
    if (!program->kernel->is_defined)
        return diag_error(loader->diag, BLAME(loader, function, program->kernel),
                          "kernel '%s' is declared, but has no body", program->kernel->source_name);
    program->routine_of = ARENA_ARRAY(loader->arena, struct routine *, loader->module->functions.count);
    loader->latest_caller =
        ARENA_ARRAY(&loader->scratch, const struct routine *, loader->module->functions.count);
    routine_for(loader, program->kernel);

    struct function_list pointer_targets = {0};
    uint32_t op_count = 0;
    for (uint32_t i = 0; i < program->routines.count; i++) {
        struct routine *routine = program->routines.items[i];
        routine->first_op = op_count;
        op_count += routine->function->instructions.count;
        if (!check_size(loader, routine) || !scan_routine(loader, routine, &pointer_targets) ||
            !check_loop_depth(loader, routine))
            return false;
    }
    ARENA_RESERVE(loader->arena, &program->ops,
                  op_count + 1); /* so that even an empty run can point at ops */
    program->ops.count = op_count;

    const struct routine **seen_by =
        ARENA_ARRAY(&loader->scratch, const struct routine *, program->routines.count);
    const struct routine **stack =
        ARENA_ARRAY(&loader->scratch, const struct routine *, program->routines.count);
    LIST_FOR_EACH (routine, &program->routines)
        (*routine)->is_recursive = reaches_itself(*routine, seen_by, stack);
    return true;
}

struct stacked_total stack_frames(const struct loader *loader, const uint64_t *sizes, uint64_t *starts)
{
    const struct program *program = loader->program;
    struct stacked_total total = {0};
    memset(starts, 0, program->routines.count * sizeof *starts);

    /* Recursive routines add nothing here, so cycles do not grow. */
    for (bool has_moved = true; has_moved;) {
        has_moved = false;
        LIST_FOR_EACH (routine, &program->routines) {
            uint32_t index = (*routine)->index;
            uint64_t end = starts[index] + ((*routine)->is_recursive ? 0 : sizes[index]);
            total.frame = MAX(total.frame, end);
            LIST_FOR_EACH (callee, &(*routine)->callees) {
                has_moved |= end > starts[(*callee)->index];
                starts[(*callee)->index] = MAX(starts[(*callee)->index], end);
            }
        }
    }
    LIST_FOR_EACH (routine, &program->routines) {
        if ((*routine)->is_recursive) {
            starts[(*routine)->index] = total.window;
            total.window += sizes[(*routine)->index];
        }
    }
    return total;
}
