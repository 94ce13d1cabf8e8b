/* Devices, and the kernels that are loaded on them. */
#include "sim/core/pages.h"
#include "sim/engine/engine.h"
#include "sim/engine/thread_pool.h"
#include "sim/exec/bind.h"
#include "sim/exec/shortcut.h"
#include "sim/timing/timing.h"

const char *device_vector_build(unsigned index)
{
    const struct vector_build *build = vector_build_at(index);
    return build ? build->name : NULL;
}

static const struct vector_build *find_vector_build(const char *name, struct diag *diag)
{
    const struct vector_build *found = NULL;
    struct text names = {0};
    for (unsigned i = 0; vector_build_at(i); i++) {
        if (!name || strcmp(name, vector_build_at(i)->name) == 0)
            found = vector_build_at(i);
        text_format(&names, "%s%s", i ? ", " : "", vector_build_at(i)->name);
    }
    if (!found)
        diag_error(diag, NO_LOC, "this host cannot run the vector build '%s'; it has %s", name,
                   text_string(&names));
    text_free(&names);
    return found;
}

static uint64_t memo_bytes(const struct device *device)
{
    return thread_pool_count(device->threads) * sizeof(struct access_memo);
}

struct device *device_create(const struct gpu_config *config, unsigned host_threads, const char *vector_build,
                             struct diag *diag)
{
    const struct vector_build *build = find_vector_build(vector_build, diag);
    if (!build)
        return NULL;
    struct device *device = alloc_zeroed(1, sizeof *device);
    device->config = *config;
    memory_init(&device->memory, (uint64_t)config->memory_mb << 20);
    device->vector_build = build;
    device->threads = thread_pool_create(host_threads);
    device->memos = pages_map(memo_bytes(device), false);
    if (device->memos)
        return device;
    diag_error(diag, NO_LOC, "the host is out of memory");
    device_free(device);
    return NULL;
}

void device_free(struct device *device)
{
    if (!device)
        return;
    if (device->timing)
        timing_free(device->timing);
    pages_unmap(device->memos, memo_bytes(device));
    pages_unmap(device->sm_memory.start, device->sm_memory.bytes);
    thread_pool_free(device->threads);
    memory_destroy(&device->memory);
    free(device);
}

struct kernel *kernel_load(struct device *device, const struct image *image, const struct function *function,
                           struct program_options options, struct diag *diag)
{
    struct program *program = program_load(image, function, &device->config, options, diag);
    if (!program || !bind_handlers(program, device->vector_build, diag)) {
        program_free(program);
        return NULL;
    }
    struct kernel *kernel = alloc_zeroed(1, sizeof *kernel);
    kernel->program = program;
    return kernel;
}

void kernel_free(struct kernel *kernel)
{
    if (!kernel)
        return;
    if (kernel->form)
        timed_form_free(kernel->form);
    program_free(kernel->program);
    free(kernel);
}
