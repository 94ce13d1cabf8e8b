/* Lays out a kernel's parameters, and the shared and local variables that its code uses. */
#include "sim/load/loader.h"

enum {
    MAX_PARAMETER_BYTES = 32764,
    MAX_SHARED_SPAN = 1 << 20,
    DYNAMIC_SHARED_ALIGNMENT = 16,
    FRAME_ALIGNMENT = 16,
    LEVEL_GAP_BYTES = 64,
};

static bool place_parameters(struct loader *loader)
{
    struct program *program = loader->program;
    uint64_t end = 0;
    LIST_FOR_EACH (parameter, &program->kernel->parameters) {
        if (parameter->kind != OPERAND_VARIABLE)
            return diag_error(loader->diag, BLAME(loader, function, program->kernel),
                              "a kernel's parameters must be in .param space");
        const struct variable *variable = parameter->variable;
        uint64_t offset = round_up(end, MAX(variable->alignment, 1));
        end = offset + variable->bytes;
        if (end > MAX_PARAMETER_BYTES)
            return diag_error(loader->diag, BLAME(loader, variable, variable),
                              "a kernel's parameters can have at most %d bytes", MAX_PARAMETER_BYTES);
        ARENA_PUSH(loader->arena, &program->parameters,
                   (struct kernel_parameter){variable, (uint32_t)offset});
        program->addresses[variable->id] = PARAMETER_START + (uint32_t)offset;
    }
    program->parameter_bytes = (uint32_t)end;
    return true;
}

/* The variables that reachable code names, by id; the other entries are NULL. */
static const struct variable **find_used_variables(struct loader *loader)
{
    const struct variable **used =
        ARENA_ARRAY(&loader->scratch, const struct variable *, loader->module->variable_count);
    LIST_FOR_EACH (routine, &loader->program->routines) {
        const struct function *function = (*routine)->function;
        LIST_FOR_EACH (instruction, &function->instructions)
            for (uint32_t i = 0; i < instruction->operand_count; i++)
                if (instruction->operands[i].kind == OPERAND_VARIABLE)
                    used[instruction->operands[i].variable->id] = instruction->operands[i].variable;
        LIST_FOR_EACH (parameter, &function->parameters)
            if (parameter->kind == OPERAND_VARIABLE)
                used[parameter->variable->id] = parameter->variable;
        LIST_FOR_EACH (result, &function->results)
            if (result->kind == OPERAND_VARIABLE)
                used[result->variable->id] = result->variable;
    }
    return used;
}

static bool place(struct loader *loader, struct space_map *map, struct placement placement, uint64_t span)
{
    const struct placement *placed = space_map_add(map, loader->arena, placement, span);
    if (!placed)
        return diag_error(loader->diag, BLAME(loader, variable, placement.variable),
                          "a kernel can use at most %u %s", (map->end - map->start) / GRANULE_BYTES,
                          placement.variable->space == SPACE_SHARED
                              ? "shared variables"
                              : "local variables and arguments of calls");
    loader->program->addresses[placement.variable->id] = placed->address;
    return true;
}

static bool is_dynamic_shared(const struct variable *variable)
{
    return variable->space == SPACE_SHARED && variable->linkage == LINKAGE_EXTERN && !variable->bytes;
}

static bool place_static_shared(struct loader *loader, const struct variable *variable)
{
    struct program *program = loader->program;
    uint64_t offset = round_up(program->static_shared_bytes, MAX(variable->alignment, 1));
    if (offset + variable->bytes > loader->config->max_static_shared_bytes)
        return diag_error(loader->diag, BLAME(loader, variable, variable),
                          "with '%s' the kernel declares %llu bytes of shared memory, but %s allows %u",
                          variable->source_name, (unsigned long long)(offset + variable->bytes),
                          loader->config->name, loader->config->max_static_shared_bytes);
    program->static_shared_bytes = (uint32_t)(offset + variable->bytes);
    struct placement placement = {variable, .bytes = (uint32_t)variable->bytes, .offset = (uint32_t)offset};
    return place(loader, &program->shared, placement, variable->bytes);
}

/* All `extern` arrays are the same memory. A launch gives it its size. */
static bool place_dynamic_shared(struct loader *loader, const struct variable *variable)
{
    struct program *program = loader->program;
    if (program->dynamic_shared != NO_PLACEMENT) {
        program->addresses[variable->id] = program->shared.placements.items[program->dynamic_shared].address;
        return true;
    }
    uint32_t alignment = MAX(variable->alignment, DYNAMIC_SHARED_ALIGNMENT);
    program->static_shared_bytes = (uint32_t)round_up(program->static_shared_bytes, alignment);
    program->dynamic_shared = program->shared.placements.count;
    struct placement placement = {variable, .offset = program->static_shared_bytes};
    return place(loader, &program->shared, placement, MAX_SHARED_SPAN);
}

static bool reads_special(const struct program *program, enum special_register special)
{
    LIST_FOR_EACH (routine, &program->routines)
        LIST_FOR_EACH (instruction, &(*routine)->function->instructions)
            for (uint32_t i = 0; i < instruction->operand_count; i++)
                if (instruction->operands[i].kind == OPERAND_SPECIAL &&
                    instruction->operands[i].special == special)
                    return true;
    return false;
}

/* NVIDIA's cooperative groups keep their scratch in the shared memory that the system reserves. Here it is
 * one more array. */
static void place_group_scratch(struct loader *loader)
{
    static const struct variable scratch = {.name = "scratch",
                                            .source_name = "the groups' scratch",
                                            .space = SPACE_SHARED,
                                            .type = TYPE_B8,
                                            .bytes = 288};
    struct program *program = loader->program;
    struct placement placement = {&scratch, .bytes = (uint32_t)scratch.bytes};
    program->group_scratch =
        space_map_add(&program->shared, loader->arena, placement, scratch.bytes)->address;
    program->static_shared_bytes = placement.bytes;
}

static bool place_shared(struct loader *loader, const struct variable *const *used)
{
    if (reads_special(loader->program, SPECIAL_RESERVED_SMEM_OFFSET_1))
        place_group_scratch(loader);
    uint32_t count = loader->module->variable_count;
    for (uint32_t id = 0; id < count; id++)
        if (used[id] && used[id]->space == SPACE_SHARED && !is_dynamic_shared(used[id]) &&
            !place_static_shared(loader, used[id]))
            return false;
    for (uint32_t id = 0; id < count; id++)
        if (used[id] && is_dynamic_shared(used[id]) && !place_dynamic_shared(loader, used[id]))
            return false;
    return true;
}

/* Old PTX can declare local variables at module scope; they live with the kernel's. */
static const struct routine *routine_holding(const struct program *program, const struct variable *variable)
{
    if (variable->space != SPACE_LOCAL && variable->space != SPACE_PARAM)
        return NULL;
    if (program->addresses[variable->id])
        return NULL;
    return variable->owner ? program->routine_of[variable->owner->index] : program->routines.items[0];
}

static uint32_t level_stride(const struct variable *variable)
{
    return (uint32_t)round_up(variable->bytes + LEVEL_GAP_BYTES, MAX(variable->alignment, FRAME_ALIGNMENT));
}

/* What each routine needs of a thread's local memory. */
struct local_needs {
    uint64_t *offsets;  /* by variable id, within its routine's frame */
    uint64_t *sizes;    /* by routine */
    uint64_t *declared; /* by routine: the part of that in .local space */
    uint64_t level_span;
};

static bool measure_local(struct loader *loader, const struct variable *variable, struct local_needs *needs)
{
    const struct routine *routine = routine_holding(loader->program, variable);
    if (!routine)
        return true;
    if (variable->bytes > loader->config->max_local_bytes)
        return diag_error(loader->diag, BLAME(loader, variable, variable),
                          "'%s' has %llu bytes, but a thread of %s has at most %u", variable->source_name,
                          (unsigned long long)variable->bytes, loader->config->name,
                          loader->config->max_local_bytes);
    uint64_t *size = &needs->sizes[routine->index];
    needs->offsets[variable->id] = round_up(*size, MAX(variable->alignment, sizeof(uint32_t)));
    *size = needs->offsets[variable->id] + variable->bytes;
    needs->declared[routine->index] += variable->space == SPACE_LOCAL ? variable->bytes : 0;
    needs->level_span += routine->is_recursive ? level_stride(variable) : 0;
    return true;
}

static bool place_local(struct loader *loader, const struct variable *const *used)
{
    struct program *program = loader->program;
    uint32_t count = loader->module->variable_count, routine_count = program->routines.count;
    struct local_needs needs = {
        .offsets = ARENA_ARRAY(&loader->scratch, uint64_t, count),
        .sizes = ARENA_ARRAY(&loader->scratch, uint64_t, routine_count),
        .declared = ARENA_ARRAY(&loader->scratch, uint64_t, routine_count),
    };
    for (uint32_t id = 0; id < count; id++)
        if (used[id] && !measure_local(loader, used[id], &needs))
            return false;
    for (uint32_t i = 0; i < routine_count; i++)
        needs.sizes[i] = round_up(needs.sizes[i], FRAME_ALIGNMENT);

    uint64_t *starts = ARENA_ARRAY(&loader->scratch, uint64_t, routine_count);
    struct stacked_total declared = stack_frames(loader, needs.declared, starts);
    struct stacked_total total = stack_frames(loader, needs.sizes, starts);
    uint64_t limit = loader->config->max_local_bytes;
    if (declared.frame + declared.window > limit || total.frame + total.window > UINT32_MAX / WARP_SIZE)
        return diag_error(loader->diag, BLAME(loader, function, program->kernel),
                          "a thread needs %llu bytes of local memory, but %s allows %llu",
                          (unsigned long long)(total.frame + total.window), loader->config->name,
                          (unsigned long long)limit);
    program->local_bytes = (uint32_t)(declared.frame + declared.window);
    program->frame.local_bytes = (uint32_t)total.frame * WARP_SIZE;
    program->window.local_bytes = (uint32_t)total.window * WARP_SIZE;
    uint64_t levels_in_memory = (limit - declared.frame) / MAX(declared.window, 1);
    uint64_t levels_in_addresses = (program->local.end - program->local.start) / 2 / MAX(needs.level_span, 1);
    program->max_level =
        (uint32_t)MIN(loader->config->max_call_depth, MIN(levels_in_memory, levels_in_addresses));

    for (uint32_t id = 0; id < count; id++) {
        const struct routine *routine = used[id] ? routine_holding(program, used[id]) : NULL;
        if (!routine)
            continue;
        struct placement placement = {
            .variable = used[id],
            .bytes = (uint32_t)used[id]->bytes,
            .offset = (uint32_t)(starts[routine->index] + needs.offsets[id]),
            .level_stride = routine->is_recursive ? level_stride(used[id]) : 0,
        };
        uint64_t span = placement.bytes + (uint64_t)placement.level_stride * program->max_level;
        if (!place(loader, &program->local, placement, span))
            return false;
    }
    return true;
}

bool place_variables(struct loader *loader)
{
    struct program *program = loader->program;
    program->addresses = ARENA_ARRAY(loader->arena, uint32_t, loader->module->variable_count);
    program->shared = (struct space_map){.start = SHARED_START, .end = CONSTANT_START};
    program->local = (struct space_map){.start = LOCAL_START, .end = NARROW_GLOBAL_START};
    program->dynamic_shared = NO_PLACEMENT;
    const struct variable **used = find_used_variables(loader);
    return place_parameters(loader) && place_shared(loader, used) && place_local(loader, used);
}
