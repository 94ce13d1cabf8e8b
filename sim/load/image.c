#include "sim/load/image.h"

#include "sim/load/blame.h"

enum { FUNCTION_SPACING = 16 };

uint64_t function_address(const struct function *function)
{
    return FUNCTION_START + (uint64_t)function->index * FUNCTION_SPACING;
}

const struct function *function_at(const struct module *module, uint64_t address)
{
    uint64_t index = (address - FUNCTION_START) / FUNCTION_SPACING;
    return address % FUNCTION_SPACING == 0 && index < module->functions.count ? module->functions.items[index]
                                                                              : NULL;
}

struct device_variables {
    LIST(const struct variable *) list;
};

static void consider(struct device_variables *found, const struct variable *variable)
{
    bool is_in_memory = variable->space == SPACE_GLOBAL || variable->space == SPACE_CONST;
    if (is_in_memory && variable->linkage != LINKAGE_EXTERN)
        LIST_PUSH(&found->list, variable);
}

static struct device_variables find_device_variables(const struct module *module)
{
    struct device_variables found = {0};
    LIST_FOR_EACH (variable, &module->variables)
        consider(&found, *variable);
    LIST_FOR_EACH (function, &module->functions)
        LIST_FOR_EACH (variable, &(*function)->variables)
            consider(&found, *variable);
    return found;
}

static bool allocate(struct image *image, const struct variable *variable, struct diag *diag)
{
    enum allocation_kind kind = variable->space == SPACE_CONST ? ALLOCATION_CONSTANT
                                : variable->is_managed         ? ALLOCATION_MANAGED
                                                               : ALLOCATION_VARIABLE;
    struct allocation *allocation =
        memory_allocate(image->memory, variable->bytes, kind, variable->source_name);
    if (!allocation)
        return diag_error(diag, variable->loc, "the GPU has no room for the %llu bytes of '%s'",
                          (unsigned long long)variable->bytes, variable->source_name);
    allocation->element_bytes = variable_element_bytes(variable);
    if (variable->initial_bytes)
        memcpy(allocation->host, variable->initial, MIN(variable->initial_bytes, variable->bytes));
    if (variable->type == TYPE_SAMPLERREF) {
        struct sampler sampler = sampler_from_variable(variable);
        uint64_t handle = sampler_handle(&sampler);
        memcpy(allocation->host, &handle, MIN(sizeof handle, variable->bytes));
    }
    image->allocations[variable->id] = allocation;
    return true;
}

static bool relocate(const struct image *image, const struct variable *variable, struct diag *diag)
{
    LIST_FOR_EACH (relocation, &variable->relocations) {
        const struct operand *target = &relocation->target;
        uint64_t address;
        if (target->kind == OPERAND_FUNCTION)
            address = function_address(target->function);
        else if (image->allocations[target->variable->id])
            address = image->allocations[target->variable->id]->address + (uint64_t)target->offset;
        else
            return diag_error(diag, variable->loc,
                              "'%s' starts as the address of '%s', which is not in this module's global or "
                              "constant memory",
                              variable->source_name, target->variable->source_name);
        address >>= 8 * relocation->shift_bytes;
        memcpy(image->allocations[variable->id]->host + relocation->offset, &address, relocation->bytes);
    }
    return true;
}

static bool refuse_constant(const struct module *module, const struct variable *variable,
                            uint64_t total_bytes, const struct gpu_config *config, struct diag *diag)
{
    struct arena arena = {0};
    diag_error(diag, blame_variable(module, &arena, variable),
               "with '%s' the module has %llu bytes of constant memory, but %s has %u", variable->source_name,
               (unsigned long long)total_bytes, config->name, config->constant_bytes);
    arena_free(&arena);
    return false;
}

static bool fill_image(struct image *image, const struct device_variables *variables,
                       const struct gpu_config *config, struct diag *diag)
{
    uint64_t constant_bytes = 0;
    LIST_FOR_EACH (each, &variables->list) {
        const struct variable *variable = *each;
        constant_bytes += variable->space == SPACE_CONST ? variable->bytes : 0;
        if (constant_bytes > config->constant_bytes)
            return refuse_constant(image->module, variable, constant_bytes, config, diag);
        if (!allocate(image, variable, diag))
            return false;
    }
    LIST_FOR_EACH (variable, &variables->list)
        if (!relocate(image, *variable, diag))
            return false;
    return true;
}

struct image *image_load(const struct module *module, struct device_memory *memory,
                         const struct gpu_config *config, struct diag *diag)
{
    struct image *image = alloc_zeroed(1, sizeof *image);
    *image =
        (struct image){module, memory, alloc_zeroed(module->variable_count, sizeof(struct allocation *))};
    memory->is_narrow |= module->address_bits == 32;

    struct device_variables variables = find_device_variables(module);
    bool is_placed = fill_image(image, &variables, config, diag);
    LIST_FREE(&variables.list);
    if (is_placed)
        return image;
    image_free(image);
    return NULL;
}

void image_free(struct image *image)
{
    if (!image)
        return;
    for (uint32_t id = 0; id < image->module->variable_count; id++)
        if (image->allocations[id])
            memory_release(image->memory, image->allocations[id]);
    free(image->allocations);
    free(image);
}
