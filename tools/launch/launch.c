#include "tools/launch/launch.h"

#include <string.h>

#include "tools/launch/arguments.h"

struct simt_device *launch_create_device(const struct settings *settings)
{
    return device_open(&settings->device, settings->threads, settings->vector_build);
}

const struct simt_kernel *launch_open(struct buffers *buffers, const struct settings *settings,
                                      const struct simt_module *module)
{
    const struct simt_kernel *kernel = simt_module_find_kernel(module, settings->kernel, tool_log());
    *buffers =
        (struct buffers){show_log(kernel) ? launch_create_device(settings) : NULL, .settings = settings};
    if (!buffers->device)
        return NULL;
    buffers->image = simt_image_create(buffers->device, module, tool_log());
    return show_log(buffers->image) ? kernel : NULL;
}

void launch_close(const struct buffers *buffers)
{
    simt_image_free(buffers->image);
    simt_device_free(buffers->device);
}

bool launch_prepare(struct buffers *buffers, const struct simt_kernel *kernel,
                    struct simt_launch_options *options)
{
    const struct settings *settings = buffers->settings;
    if (!settings_check_shape(settings))
        return false;
    *options = (struct simt_launch_options){
        .size = sizeof *options,
        .shared_bytes = (uint32_t)settings->shared_bytes,
        .arguments = arguments_bind(buffers, kernel),
        .functional = settings->functional,
        .as_written = settings->as_written,
        .cooperative = settings->cooperative,
        .registers = (uint32_t)settings->registers,
        .max_registers = (uint32_t)settings->max_registers,
        .max_instructions = settings->max_instructions,
    };
    memcpy(options->grid, settings->grid, sizeof options->grid);
    memcpy(options->block, settings->block, sizeof options->block);
    return options->arguments != NULL;
}

static const struct simt_result *launch_once(const struct buffers *buffers, const struct simt_kernel *kernel,
                                             const struct simt_launch_options *options)
{
    const struct simt_result *result = simt_launch(buffers->image, kernel, options, tool_log());
    show_log(result);
    return result;
}

const struct simt_result *launch_run(const struct buffers *buffers, const struct simt_kernel *kernel,
                                     struct simt_launch_options options)
{
    if (!buffers->settings->warm_caches || options.functional)
        return launch_once(buffers, kernel, &options);
    /* The first launch only fills the caches, so everything that it wrote is put back. */
    struct simt_snapshot *snapshot = simt_snapshot_create(buffers->device, tool_log());
    if (!show_log(snapshot))
        return NULL;
    const struct simt_result *result = launch_once(buffers, kernel, &options);
    if (result && !result->finding_count) {
        simt_snapshot_restore(snapshot);
        simt_device_forget_results(buffers->device);
        options.warm_caches = true;
        result = launch_once(buffers, kernel, &options);
    }
    simt_snapshot_free(snapshot);
    return result;
}
