/* What is written when the program ends: the table, the statistics and the trace files. */
#include <stdlib.h>

#include "sim/host/state.h"
#include "tools/common/files.h"

static bool write_and_free(const char *path, char *text)
{
    bool written = write_text_file(path, text);
    free(text);
    return written;
}

/* Chrome's format shows the timeline. The others show one launch. */
static bool write_trace(const char *path, const struct simt_timeline *timeline)
{
    if (has_extension(path, ".json"))
        return write_and_free(path, simt_timeline_chrome_trace(timeline));
    if (!session.first_traced)
        return fail("no launch was traced, so '%s' is not written", path);
    return tracing_write_files(&(struct tracing){.files = {&path, 1}}, session.first_traced);
}

static void check_choice(const struct simt_timeline *timeline)
{
    const struct host_options *options = &session.options;
    if (options->functional || (!options->kernels.count && !options->program.launches.end))
        return;
    for (size_t i = 0; i < timeline->activity_count; i++)
        if (timeline->activities[i].result && timeline->activities[i].result->cycles)
            return;
    warning("no launch matched --kernel and --launch, so none was timed");
}

bool reports_write(void)
{
    const struct host_options *options = &session.options;
    struct simt_timeline timeline = {
        .size = sizeof timeline,
        .device = session.devices[0],
        .activities = session.activities,
        .activity_count = session.activity_count,
        .findings = session.findings,
        .finding_count = session.finding_count,
    };
    bool written = !options->json || write_and_free(options->json, simt_timeline_json(&timeline));
    for (size_t i = 0; i < options->tracing.files.count; i++)
        written &= write_trace(options->tracing.files.items[i], &timeline);
    if (session.report) {
        simt_report_set_timeline(session.report, &timeline);
        written &= write_and_free(options->report, simt_report_html(session.report));
    }
    check_choice(&timeline);
    if (!options->quiet && session.activity_count) {
        char *table = simt_timeline_table(&timeline);
        fflush(stdout);
        fputs(table, stderr);
        free(table);
    }
    return written;
}
