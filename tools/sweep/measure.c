#include "tools/sweep/measure.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "tools/common/escape.h"
#include "tools/common/workers.h"
#include "tools/launch/default_launch.h"
#include "tools/launch/launch.h"
#include "tools/sweep/results.h"

static const char *shape_cell(const uint32_t shape[3])
{
    size_t rank = shape[2] > 1 ? 3 : shape[1] > 1 ? 2 : 1;
    return shape_text(&(struct shape){(unsigned)rank, {shape[0], shape[1], shape[2]}}, "x");
}

static struct words row_with_status(const struct simt_result *result)
{
    if (!result->finding_count)
        return row_create(POINT_OK, "");
    if (worker_is_late() && !result->has_ended)
        return row_create(POINT_STOPPED, "it ran out of time (--timeout)");
    const struct simt_finding *finding = result->findings[0];
    return row_create(
        POINT_FINDING,
        escape_line(lasting_format("%s:%" PRIu32 ": %s: %.*s", finding->file, finding->line, finding->kind,
                                   (int)strcspn(finding->message, "\n"), finding->message)));
}

static struct words row_of(const struct buffers *buffers, const struct simt_kernel *kernel,
                           const struct simt_result *result)
{
    const struct settings *settings = buffers->settings;
    struct words row = row_with_status(result);
    row.items[COLUMN_KERNEL] = escape_line(kernel->name);
    row.items[COLUMN_GRID] = shape_cell(settings->grid);
    row.items[COLUMN_BLOCK] = shape_cell(settings->block);
    if (!result->has_ended)
        return row;
    row.items[COLUMN_OUTPUTS] = lasting_format("h%016" PRIx64, buffers_fingerprint(buffers));
    for (size_t i = 0; simt_figure(i).key; i++)
        if (!settings->functional || !simt_figure(i).needs_timing)
            row.items[COLUMN_FIRST_FIGURE + i] = lasting_format("%" PRIu64, simt_result_figure(result, i));
    if (!settings->functional)
        row.items[row.count - 1] = lasting_format("%.0f", result->seconds * 1e9);
    return row;
}

static struct words launch_kernel(struct buffers *buffers, const struct simt_kernel *kernel)
{
    struct simt_launch_options options;
    if (!launch_prepare(buffers, kernel, &options))
        return row_create(buffers->is_out_of_room ? POINT_REFUSED : POINT_WRONG, "");
    options.on_progress = worker_on_progress;
    const struct simt_result *result = launch_run(buffers, kernel, options);
    return result ? row_of(buffers, kernel, result) : row_create(POINT_REFUSED, "");
}

static struct words launch_module(const struct settings *settings, const struct simt_module *module)
{
    struct buffers buffers;
    const struct simt_kernel *kernel = launch_open(&buffers, settings, module);
    /* With a kernel and a device, only the module's variables can have failed to fit. */
    const char *failure = buffers.device ? POINT_REFUSED : POINT_WRONG;
    struct words row = kernel ? launch_kernel(&buffers, kernel) : row_create(failure, "");
    launch_close(&buffers);
    return row;
}

static struct words launch_text(const struct settings *settings, const char *text)
{
    const char *kernel = settings->kernel;
    struct simt_module *module =
        source_compile(settings->path, text, &settings->compile, (struct words){&kernel, kernel != NULL});
    struct words row = module ? launch_module(settings, module) : row_create(POINT_REFUSED, "");
    simt_module_free(module);
    return row;
}

struct words measure_point(struct point *point, unsigned host_threads)
{
    struct settings *settings = &point->settings;
    char *text = source_read(settings->path);
    bool is_described = text && default_launch_apply(settings, point->words, text);
    settings->threads = host_threads;
    for (size_t i = 0; point->total_threads[0] && settings->block[0] && i < 3; i++)
        settings->grid[i] = (point->total_threads[i] - 1) / settings->block[i] + 1;
    struct words row = is_described ? launch_text(settings, text) : row_create(POINT_WRONG, "");
    free(text);
    return row;
}
