#include "tools/run/run.h"

#include <string.h>

#include "tools/common/prompt.h"
#include "tools/launch/launch.h"
#include "tools/run/outputs.h"
#include "tools/run/progress.h"

static const struct simt_result *launch_watched(const struct buffers *buffers,
                                                const struct simt_kernel *kernel,
                                                struct simt_launch_options options)
{
    const struct settings *settings = buffers->settings;
    struct simt_recording_options recording = tracing_recording(&settings->tracing);
    if (settings->place.report_path)
        recording.parts = SIMT_RECORD_EVERYTHING;
    FILE *stream = outputs_text_stream(settings);
    struct prompt prompt;
    prompt_open(&prompt, stream, tracing_is_coloured(&settings->tracing, stream));
    options.recording = recording.parts || !settings->quiet ? &recording : NULL;
    options.stepping = settings->step ? &prompt.options : NULL;
    struct progress progress;
    progress_begin(&progress, &options, settings->quiet || settings->step);
    const struct simt_result *result = launch_run(buffers, kernel, options);
    progress_end(&progress);
    prompt_close(&prompt);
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
    struct simt_launch_options options;
    const struct outputs *outputs = launch_prepare(buffers, kernel, &options) ? outputs_plan(buffers) : NULL;
    if (!outputs)
        return STATUS_BAD_INPUT;
    const struct simt_result *result = launch_watched(buffers, kernel, options);
    if (result && was_abandoned(result))
        return STATUS_SUCCESS;
    return result ? outputs_deliver(outputs, result, progress_was_interrupted()) : STATUS_BAD_INPUT;
}

enum exit_status run_module(const struct settings *settings, const struct simt_module *module)
{
    struct buffers buffers;
    const struct simt_kernel *kernel = launch_open(&buffers, settings, module);
    enum exit_status status = kernel ? run_kernel(&buffers, kernel) : STATUS_BAD_INPUT;
    launch_close(&buffers);
    return status;
}
