#include "tools/run/run.h"

#include <stdlib.h>
#include <string.h>

#include "tools/common/prompt.h"
#include "tools/run/arguments.h"
#include "tools/run/outputs.h"
#include "tools/run/progress.h"

struct simt_device *run_create_device(const struct settings *settings)
{
    struct simt_check_options checks = checking_options(&settings->checking);
    struct simt_device_options options = {
        .size = sizeof options,
        .gpu = settings->gpu,
        .settings = settings->gpu_settings.items,
        .setting_count = settings->gpu_settings.count,
        .host_threads = (unsigned)settings->threads,
        .vector_build = settings->vector_build,
        .checks = &checks,
    };
    struct simt_device *device = simt_device_create(&options, tool_log());
    show_log(device);
    return device;
}

static const struct simt_result *launch(const struct buffers *buffers, const struct simt_kernel *kernel,
                                        const void *const *arguments, bool warm_caches)
{
    const struct settings *settings = buffers->settings;
    struct simt_recording_options recording = tracing_recording(&settings->tracing);
    if (settings->place.report_path)
        recording.parts = SIMT_RECORD_EVERYTHING;
    FILE *stream = outputs_text_stream(settings);
    struct prompt prompt;
    prompt_open(&prompt, stream, tracing_is_coloured(&settings->tracing, stream));
    struct simt_launch_options options = {
        .size = sizeof options,
        .shared_bytes = (uint32_t)settings->shared_bytes,
        .arguments = arguments,
        .functional = settings->functional,
        .as_written = settings->as_written,
        .warm_caches = warm_caches,
        .cooperative = settings->cooperative,
        .registers = (uint32_t)settings->registers,
        .max_registers = (uint32_t)settings->max_registers,
        .max_instructions = settings->max_instructions,
        .recording = recording.parts || !settings->quiet ? &recording : NULL,
        .stepping = settings->step ? &prompt.options : NULL,
    };
    memcpy(options.grid, settings->grid, sizeof options.grid);
    memcpy(options.block, settings->block, sizeof options.block);
    struct progress progress;
    progress_begin(&progress, &options, settings->quiet || settings->step);
    const struct simt_result *result = simt_launch(buffers->image, kernel, &options, tool_log());
    progress_end(&progress);
    prompt_close(&prompt);
    show_log(result);
    return result;
}

/* The first launch only fills the caches, so everything that it wrote is put back. */
static const struct simt_result *launch_twice(const struct buffers *buffers, const struct simt_kernel *kernel,
                                              const void *const *arguments)
{
    struct simt_snapshot *snapshot = simt_snapshot_create(buffers->device, tool_log());
    if (!show_log(snapshot))
        return NULL;
    const struct simt_result *result = launch(buffers, kernel, arguments, false);
    if (result && !result->finding_count) {
        simt_snapshot_restore(snapshot);
        simt_device_forget_results(buffers->device);
        result = launch(buffers, kernel, arguments, true);
    }
    simt_snapshot_free(snapshot);
    return result;
}

/* By `quit` at the prompt. */
static bool was_abandoned(const struct simt_result *result)
{
    return result->finding_count == 1 && strcmp(result->findings[0]->kind, "interrupted") == 0 &&
           !progress_was_interrupted();
}

static enum exit_status run_kernel(struct buffers *buffers, const struct simt_kernel *kernel)
{
    const struct settings *settings = buffers->settings;
    if (!settings->grid[0] || !settings->block[0]) {
        fail("%s is missing; a launch needs its shape, as in --grid 4 --block 256",
             settings->grid[0] ? "--block" : "--grid");
        return STATUS_BAD_INPUT;
    }
    const void *const *arguments = arguments_bind(buffers, kernel);
    const struct outputs *outputs = arguments ? outputs_plan(buffers) : NULL;
    if (!outputs)
        return STATUS_BAD_INPUT;
    const struct simt_result *result = settings->warm_caches && !settings->functional
                                           ? launch_twice(buffers, kernel, arguments)
                                           : launch(buffers, kernel, arguments, false);
    if (result && was_abandoned(result))
        return STATUS_SUCCESS;
    return result ? outputs_deliver(outputs, result, progress_was_interrupted()) : STATUS_BAD_INPUT;
}

enum exit_status run_module(const struct settings *settings, const struct simt_module *module)
{
    const struct simt_kernel *kernel = simt_module_find_kernel(module, settings->kernel, tool_log());
    struct simt_device *device = show_log(kernel) ? run_create_device(settings) : NULL;
    if (!device)
        return STATUS_BAD_INPUT;
    struct buffers buffers = {device, simt_image_create(device, module, tool_log()), .settings = settings};
    enum exit_status status = show_log(buffers.image) ? run_kernel(&buffers, kernel) : STATUS_BAD_INPUT;
    simt_image_free(buffers.image);
    simt_device_free(device);
    return status;
}
