/* Images, and launches of their kernels. */
#include "isa/demangle.h"
#include "sim/api/objects.h"
#include "sim/check/facts.h"
#include "sim/load/timed/timed_form.h"

struct simt_image *simt_image_create(struct simt_device *device, const struct simt_module *module,
                                     struct simt_log *log)
{
    struct diag diag = {0};
    struct image *placed = image_load(module->code, &device->engine->memory, &device->engine->config, &diag);
    log_take(log, &diag);
    if (!placed)
        return NULL;
    struct simt_image *image = alloc_zeroed(1, sizeof *image);
    *image = (struct simt_image){device, module, placed,
                                 alloc_zeroed(module->code->functions.count, sizeof *image->loaded)};
    return image;
}

void simt_image_free(struct simt_image *image)
{
    if (!image)
        return;
    for (size_t i = 0; i < image->module->code->functions.count; i++) {
        facts_free(image->loaded[i].facts);
        for (size_t form = 0; form < COUNT_OF(image->loaded[i].forms); form++)
            if (image->loaded[i].forms[form])
                kernel_free(image->loaded[i].forms[form]);
    }
    image_free(image->placed);
    free(image->loaded);
    free(image);
}

struct simt_span simt_image_variable(const struct simt_image *image, const char *name, struct simt_log *log)
{
    const struct module *code = image->module->code;
    const struct allocation *found = NULL;
    struct arena arena = {0};
    LIST_FOR_EACH (variable, &code->variables) {
        const struct allocation *allocation = image->placed->allocations[(*variable)->id];
        bool is_whole_name = strcmp((*variable)->name, name) == 0 ||
                             strcmp(demangle_name(&arena, (*variable)->name), name) == 0;
        if (allocation && (is_whole_name || (!found && strcmp((*variable)->source_name, name) == 0)))
            found = allocation;
    }
    arena_free(&arena);
    if (found)
        return (struct simt_span){found->address, found->bytes};
    struct text names = {0};
    LIST_FOR_EACH (variable, &code->variables)
        if (image->placed->allocations[(*variable)->id])
            text_format(&names, "%s%s", names.length ? ", " : "; it has ", (*variable)->source_name);
    log_error(log, "%s has no __device__ or __constant__ variable named '%s'%s", image->module->source.name,
              name, text_string(&names));
    text_free(&names);
    return (struct simt_span){0};
}

static bool check_request(const struct simt_kernel *kernel, const struct simt_launch_options *options,
                          struct diag *diag)
{
    for (size_t i = 0; i < 3; i++)
        if (!options->grid[i] || !options->block[i])
            return diag_error(diag, NO_LOC, "the %c size of the %s is 0", "xyz"[i],
                              options -> grid[i] ? "block" : "grid");
    for (size_t i = 0; i < kernel->parameter_count; i++)
        if (!options->arguments || !options->arguments[i])
            return diag_error(diag, NO_LOC, "argument %zu of '%s' is missing", i + 1, kernel->name);
    return true;
}

static struct kernel *load_once(struct simt_image *image, const struct simt_kernel *kernel,
                                enum load_form form, struct diag *diag)
{
    const struct function *function = ((const struct kernel_entry *)kernel)->function;
    const struct module *code = image->module->code;
    if (function->index >= code->functions.count || code->functions.items[function->index] != function) {
        diag_error(diag, NO_LOC, "'%s' is not a kernel of %s", kernel->name, image->module->source.name);
        return NULL;
    }
    struct kernel **loaded = &image->loaded[function->index].forms[form];
    if (!*loaded)
        *loaded = kernel_load(image->device->engine, image->placed, function,
                              (struct program_options){.as_written = form != LOAD_AS_COMPILED,
                                                       .keep_registers = form == LOAD_FOR_STEPPING},
                              diag);
    return *loaded;
}

const struct simt_resources *simt_image_resources(struct simt_image *image, const struct simt_kernel *kernel,
                                                  struct simt_log *log)
{
    struct diag diag = {0};
    const struct kernel *loaded = load_once(image, kernel, LOAD_AS_COMPILED, &diag);
    log_take(log, &diag);
    if (!loaded)
        return NULL;
    const struct program *program = loaded->program;
    struct simt_resources *resources = &image->loaded[program->kernel->index].resources;
    if (!resources->registers) {
        const uint32_t *block = kernel->required_block;
        struct timed_form_request request = {.threads = MAX(block[0] * block[1] * block[2], WARP_SIZE)};
        struct timed_form *form = timed_form_build(program, &image->device->engine->config, request);
        *resources = (struct simt_resources){form->registers, program->local_bytes + form->spilled_bytes,
                                             program->static_shared_bytes};
        timed_form_free(form);
    }
    return resources;
}

static void pack_arguments(struct launch_request *request, const struct simt_kernel *kernel,
                           const struct program *program, const void *const *arguments, struct arena *arena)
{
    char *bytes = arena_alloc(arena, program->parameter_bytes);
    uint32_t *shared_bytes = ARENA_ARRAY(arena, uint32_t, kernel->parameter_count);
    for (size_t i = 0; i < kernel->parameter_count; i++) {
        if (kernel->parameters[i]->kind == SIMT_PARAMETER_LOCAL_POINTER)
            memcpy(&shared_bytes[i], arguments[i], sizeof shared_bytes[i]);
        else
            memcpy(bytes + program->parameters.items[i].offset, arguments[i], kernel->parameters[i]->bytes);
    }
    request->parameters = bytes;
    request->shared_argument_bytes = shared_bytes;
}

static bool run_and_compare(struct simt_image *image, const struct simt_kernel *kernel, struct kernel *loaded,
                            const struct launch_request *request, struct launch_result *outcome,
                            struct diag *diag)
{
    struct simt_device *device = image->device;
    struct kernel *as_written =
        device->checks.compared_schedules ? load_once(image, kernel, LOAD_AS_WRITTEN, diag) : NULL;
    struct simt_snapshot *before = as_written ? simt_snapshot_create(device, NULL) : NULL;
    bool has_run = engine_launch(device->engine, loaded, request, outcome, diag);
    if (as_written)
        schedules_compare(device, as_written, request, before, outcome, diag);
    simt_snapshot_free(before);
    return has_run;
}

static const struct simt_result *launch(struct simt_image *image, const struct simt_kernel *kernel,
                                        const struct simt_launch_options *options, struct diag *diag)
{
    struct simt_device *device = image->device;
    enum load_form form = options->stepping                                     ? LOAD_FOR_STEPPING
                          : options->as_written || device->checks.schedule_seed ? LOAD_AS_WRITTEN
                                                                                : LOAD_AS_COMPILED;
    struct kernel *loaded = load_once(image, kernel, form, diag);
    if (!loaded || !check_request(kernel, options, diag))
        return NULL;
    struct launch_request request = {
        .dynamic_shared_bytes = options->shared_bytes,
        .functional = options->functional || options->stepping,
        .warm_caches = options->warm_caches,
        .cooperative = options->cooperative,
        .registers = options->registers,
        .max_registers = options->max_registers,
        .max_instructions = options->max_instructions,
        .schedule_seed = device->checks.schedule_seed,
        .accepted = &device->accepted,
        .on_progress = options->on_progress,
        .progress_context = options->context,
    };
    memcpy(request.grid, options->grid, sizeof request.grid);
    memcpy(request.block, options->block, sizeof request.block);
    memcpy(request.global_offset, options->global_offset, sizeof request.global_offset);
    request.work_dimensions = options->work_dimensions;
    struct arena arena = {0};
    pack_arguments(&request, kernel, loaded->program, options->arguments, &arena);

    struct launch_result outcome = {0};
    struct watchers watchers = {0};
    struct result_entry *entry = NULL;
    if (watchers_begin(&watchers, image, loaded->program, options, &request, diag) &&
        (!options->stepping ||
         watchers_add_stepper(&watchers, image, loaded->program, options->stepping, &request, diag)) &&
        run_and_compare(image, kernel, loaded, &request, &outcome, diag))
        entry = result_record(image, kernel, &request, &outcome);
    watchers_end(&watchers, device, entry);
    launch_result_free(&outcome);
    arena_free(&arena);
    return entry ? &entry->result : NULL;
}

const struct simt_result *simt_launch(struct simt_image *image, const struct simt_kernel *kernel,
                                      const struct simt_launch_options *options, struct simt_log *log)
{
    struct simt_launch_options given = {0};
    COPY_OPTIONS(&given, options);
    struct diag diag = {0};
    const struct simt_result *result = launch(image, kernel, &given, &diag);
    log_take(log, &diag);
    return result;
}

char *simt_timed_form(struct simt_image *image, const struct simt_kernel *kernel, struct simt_log *log)
{
    struct diag diag = {0};
    const struct kernel *loaded = load_once(image, kernel, LOAD_AS_COMPILED, &diag);
    log_take(log, &diag);
    if (!loaded)
        return NULL;
    struct timed_form *form = timed_form_build(loaded->program, &image->device->engine->config,
                                               (struct timed_form_request){.threads = WARP_SIZE});
    struct text text = {0};
    timed_form_print(form, &text);
    timed_form_free(form);
    return text_take(&text);
}
