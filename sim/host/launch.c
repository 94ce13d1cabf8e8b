/* Launches: which are timed and traced, and what is printed of them. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "sim/host/state.h"

enum { REMEMBERED_SHAPES = 256, MOST_REPORTS_OF_A_SHAPE = 3 };

/* The launches so far of one kernel with one grid and block. */
struct shape {
    const struct simt_kernel *kernel;
    uint32_t grid[3], block[3];
    uint64_t chosen_count, report_count;
    uint64_t latest_ns; /* 0 until one has been timed */
};

static struct {
    uint64_t count;
    struct shape shapes[REMEMBERED_SHAPES]; /* a ring */
    size_t shape_count;
    const struct simt_result **unprinted;
    size_t unprinted_count;
} launches;

static struct shape *shape_of(const struct simt_kernel *kernel, const struct simt_launch_options *options)
{
    struct shape wanted = {.kernel = kernel};
    memcpy(wanted.grid, options->grid, sizeof wanted.grid);
    memcpy(wanted.block, options->block, sizeof wanted.block);
    for (size_t i = 0; i < least(launches.shape_count, REMEMBERED_SHAPES); i++)
        if (memcmp(&launches.shapes[i], &wanted, offsetof(struct shape, chosen_count)) == 0)
            return &launches.shapes[i];
    return memcpy(&launches.shapes[launches.shape_count++ % REMEMBERED_SHAPES], &wanted, sizeof wanted);
}

static bool is_chosen(const struct simt_kernel *kernel, const struct shape *shape)
{
    const struct host_options *options = &session.options;
    bool is_named = !options->kernels.count;
    for (size_t i = 0; i < options->kernels.count; i++)
        is_named |= simt_kernel_is_named(kernel, options->kernels.items[i]);
    bool is_numbered = !options->program.launches.end || (launches.count >= options->program.launches.first &&
                                                          launches.count < options->program.launches.end);
    return is_named && is_numbered &&
           (!options->program.timed_repeats || shape->chosen_count < options->program.timed_repeats);
}

static void print_and_free(char *text)
{
    if (*text) {
        fflush(stdout);
        fputs(text, stderr);
    }
    free(text);
}

static void print_traces(const struct simt_kernel *kernel, const struct simt_result *result)
{
    const struct host_options *options = &session.options;
    if (options->program.summary || options->tracing.traces || options->tracing.profile)
        note("launch %" PRIu64 " is of '%s'", launches.count, kernel->name);
    bool has_printed = tracing_print(&options->tracing, result, stderr, false);
    if (options->program.summary && !result->finding_count) {
        fputs(has_printed ? "\n" : "", stderr);
        print_and_free(simt_result_summary(result));
    }
}

/* The checkers' findings may come with it, but stop no kernel. */
static const struct simt_finding *fault_of(const struct simt_result *result)
{
    for (size_t i = 0; !result->has_ended && i < result->finding_count; i++) {
        const char *kind = result->findings[i]->kind;
        if (strcmp(kind, "race") != 0 && strcmp(kind, "uninitialized") != 0)
            return result->findings[i];
    }
    return NULL;
}

static void keep_output(const struct simt_result *result)
{
    if (!result->output_length)
        return;
    launches.unprinted =
        host_grow(launches.unprinted, launches.unprinted_count, sizeof(const struct simt_result *));
    launches.unprinted[launches.unprinted_count++] = result;
}

static void print_output(FILE *stream)
{
    for (size_t i = 0; i < launches.unprinted_count; i++)
        fwrite(launches.unprinted[i]->output, 1, launches.unprinted[i]->output_length, stream);
    launches.unprinted_count = 0;
}

void kernel_output_flush(void)
{
    print_output(stdout);
}

void kernel_output_abandon(void)
{
    if (launches.unprinted_count)
        warning("the program ended without waiting for its kernels, so a GPU would lose this output:");
    print_output(stderr);
}

/* A launch that is not timed lasts as long as the latest like it that was, or else as an empty one. */
static session_ticket book(struct session_order order, const struct simt_result *result, struct shape *shape)
{
    if (result->cycles)
        shape->latest_ns = (uint64_t)(result->seconds * 1e9 + 0.5);
    uint64_t duration_ns = shape->latest_ns;
    if (!duration_ns)
        duration_ns = session_setting("launch_cycles") * 1000 / session_setting("clock_mhz");
    struct simt_activity activity = {SIMT_ACTIVITY_KERNEL, .result = result};
    uint64_t blocks = (uint64_t)shape->grid[0] * shape->grid[1] * shape->grid[2];
    session_ticket ticket = schedule_activity(order, activity, duration_ns, blocks);
    races_check(ticket,
                (struct footprint){result->reads, result->writes, result->read_count, result->write_count});
    return ticket;
}

session_ticket session_launch(struct session_order order, struct simt_image *image,
                              const struct simt_kernel *kernel, struct simt_launch_options options,
                              const struct simt_finding **fault)
{
    const struct host_options *chosen = &session.options;
    struct shape *shape = shape_of(kernel, &options);
    struct simt_recording_options recording = tracing_recording(&chosen->tracing);
    bool is_timed = is_chosen(kernel, shape);
    bool is_traced = is_timed && (recording.parts || chosen->program.summary) &&
                     (chosen->program.launches.end || !shape->chosen_count);
    options.functional = chosen->functional || !is_timed;
    options.as_written = chosen->as_written;
    options.warm_caches = true;
    options.max_instructions = chosen->max_instructions;
    bool is_drawn = is_timed && session.report && simt_report_wants_recording(session.report, kernel, NULL);
    recording.parts |= is_drawn ? SIMT_RECORD_EVERYTHING : 0;
    options.recording = is_traced || is_drawn ? &recording : NULL;
    options.footprint = session_is_checking();

    const struct simt_result *result = simt_launch(image, kernel, &options, tool_log());
    *fault = result ? fault_of(result) : NULL;
    if (!result)
        return 0;
    show_log(true);
    keep_output(result);
    if (session.report)
        simt_report_add(session.report, result, NULL);
    if (is_traced)
        print_traces(kernel, result);
    if (is_traced && !session.first_traced)
        session.first_traced = result;
    if (*fault || !result->finding_count || shape->report_count++ < MOST_REPORTS_OF_A_SHAPE)
        print_and_free(simt_result_messages(result));
    session.has_failed |= result->finding_count && (session_is_checking() || !*fault);
    shape->chosen_count += is_timed;
    launches.count++;
    return book(order, result, shape);
}
