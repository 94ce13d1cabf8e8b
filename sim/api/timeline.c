/* The timeline of a whole program, handed to the writers in their own terms. */
#include "sim/report/timeline.h"

#include "sim/api/objects.h"
#include "sim/report/statistics.h"

static const struct {
    const char *key, *name, *pinned_name;
} kinds[] = {
    [SIMT_ACTIVITY_KERNEL] = {.key = "kernel"},
    [SIMT_ACTIVITY_TO_DEVICE] = {"to-device", "copy to device", "pinned copy to device"},
    [SIMT_ACTIVITY_TO_HOST] = {"to-host", "copy to host", "pinned copy to host"},
    [SIMT_ACTIVITY_ON_DEVICE] = {"on-device", "copy on device", "copy on device"},
    [SIMT_ACTIVITY_FILL] = {"fill", "fill", "fill"},
};

static const struct launch_record *launch_of(const struct simt_activity *activity)
{
    return activity->result ? &((const struct result_entry *)activity->result)->record : NULL;
}

const char *simt_activity_name(const struct simt_activity *activity)
{
    if (activity->result)
        return launch_of(activity)->kernel;
    return activity->is_pinned ? kinds[activity->kind].pinned_name : kinds[activity->kind].name;
}

typedef void timeline_writer(const struct program_timeline *timeline, struct text *text);

static char *write_with(timeline_writer *write, const struct simt_timeline *timeline)
{
    struct simt_timeline given = {0};
    COPY_OPTIONS(&given, timeline);
    struct program_timeline own = {.config = &given.device->engine->config};
    for (size_t i = 0; i < given.activity_count; i++) {
        const struct simt_activity *each = &given.activities[i];
        LIST_PUSH(&own.activities, (struct activity){kinds[each->kind].key, simt_activity_name(each),
                                                     each->queue, each->device, each->start_ns, each->end_ns,
                                                     launch_of(each), each->bytes});
    }
    for (size_t i = 0; i < given.finding_count; i++) {
        const struct simt_finding *each = &given.findings[i];
        LIST_PUSH(&own.findings,
                  (struct remark){each->kind, each->message, each->file, "", each->line, each->ptx_line});
    }
    struct text text = {0};
    write(&own, &text);
    LIST_FREE(&own.activities);
    LIST_FREE(&own.findings);
    return text_take(&text);
}

char *simt_timeline_table(const struct simt_timeline *timeline)
{
    return write_with(timeline_write_table, timeline);
}

char *simt_timeline_json(const struct simt_timeline *timeline)
{
    return write_with(statistics_write_program, timeline);
}

char *simt_timeline_chrome_trace(const struct simt_timeline *timeline)
{
    return write_with(timeline_write_chrome_trace, timeline);
}

static void write_for_report(const struct program_timeline *timeline, struct text *text)
{
    enum { MOST_DRAWN = 5000 };
    struct program_timeline first = *timeline;
    first.activities.count = MIN(first.activities.count, MOST_DRAWN);
    struct json json = {text, .is_compact = true};
    json_open(&json, NULL, '{');
    json_count(&json, "leftOut", timeline->activities.count - first.activities.count);
    timeline_write_json(&first, &json);
    json_open(&json, "findings", '[');
    LIST_FOR_EACH (finding, &timeline->findings)
        json_string(&json, NULL, finding->message);
    json_close(&json, ']');
    json_close(&json, '}');
}

void simt_report_set_timeline(struct simt_report *report, const struct simt_timeline *timeline)
{
    char *json = write_with(write_for_report, timeline);
    report->contents.program = arena_format(&report->contents.arena, "%s", json);
    free(json);
}
