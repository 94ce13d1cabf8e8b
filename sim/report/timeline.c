#include "sim/report/timeline.h"

#include <inttypes.h>

#include "sim/core/phrase.h"

enum { MOST_ROWS = 24, NAME_COLUMNS = 34 };

/* All activities of one name. */
struct row {
    const struct activity *first;
    uint64_t count, untimed_count, nanoseconds, bytes;
    bool has_other_shapes;
};

static struct phrase duration(double nanoseconds)
{
    return nanoseconds < 1e6   ? phrased("%.2f us", nanoseconds / 1e3)
           : nanoseconds < 1e9 ? phrased("%.2f ms", nanoseconds / 1e6)
                               : phrased("%.2f s ", nanoseconds / 1e9);
}

static struct phrase shape(const uint32_t size[3])
{
    return size[2] > 1   ? phrased("(%u,%u,%u)", size[0], size[1], size[2])
           : size[1] > 1 ? phrased("(%u,%u)", size[0], size[1])
                         : phrased("%u", size[0]);
}

static struct phrase detail(const struct row *row)
{
    const struct launch_record *launch = row->first->launch;
    if (!launch)
        return phrased("%s, %.1f GB/s", counted(row->bytes, "byte").text,
                       ratio(row->bytes, row->nanoseconds));
    return phrased("<<<%s, %s>>>%s%s", shape(launch->grid).text, shape(launch->block).text,
                   row->has_other_shapes ? " and others" : "",
                   row->untimed_count ? phrased(", %s not timed", grouped(row->untimed_count).text).text
                                      : "");
}

static void add_to_row(struct row *row, const struct activity *activity)
{
    const struct launch_record *launch = activity->launch;
    row->first = row->first ? row->first : activity;
    row->count++;
    row->nanoseconds += activity->end_ns - activity->start_ns;
    row->bytes += activity->bytes;
    if (launch) {
        row->untimed_count += !launch->is_timed;
        row->has_other_shapes |= memcmp(launch->grid, row->first->launch->grid, sizeof launch->grid) != 0 ||
                                 memcmp(launch->block, row->first->launch->block, sizeof launch->block) != 0;
    }
}

static bool belongs_to(const struct row *row, const struct activity *activity)
{
    return !row->first ||
           (row->first->kind == activity->kind && strcmp(row->first->name, activity->name) == 0);
}

void timeline_write_table(const struct program_timeline *timeline, struct text *text)
{
    struct row rows[MOST_ROWS] = {0};
    uint64_t start_ns = UINT64_MAX, end_ns = 0, left_out = 0;
    LIST_FOR_EACH (activity, &timeline->activities) {
        size_t i = 0;
        while (i < MOST_ROWS && !belongs_to(&rows[i], activity))
            i++;
        if (i < MOST_ROWS)
            add_to_row(&rows[i], activity);
        left_out += i == MOST_ROWS;
        start_ns = MIN(start_ns, activity->start_ns);
        end_ns = MAX(end_ns, activity->end_ns);
    }
    text_format(text, "simt: %s of simulated time on %s\n  %-*s %7s %11s %11s\n",
                duration((double)(end_ns - MIN(start_ns, end_ns))).text, timeline->config->name, NAME_COLUMNS,
                "", "calls", "total", "each");
    for (const struct row *row = rows; row < rows + MOST_ROWS && row->first; row++)
        text_format(text, "  %-*s %7s %11s %11s  %s\n", NAME_COLUMNS, row->first->name,
                    grouped(row->count).text, duration((double)row->nanoseconds).text,
                    duration(ratio(row->nanoseconds, row->count)).text, detail(row).text);
    if (left_out)
        text_format(text, "  and %s; --json lists them all\n", counted(left_out, "more call").text);
}

void timeline_write_json(const struct program_timeline *timeline, struct json *json)
{
    uint64_t launch_count = 0;
    json_open(json, "timeline", '[');
    LIST_FOR_EACH (activity, &timeline->activities) {
        json_open(json, NULL, '{');
        json_string(json, "kind", activity->kind);
        json_string(json, "name", activity->name);
        json_count(json, "device", activity->device);
        json_string(json, "queue", activity->queue);
        json_count(json, "start_ns", activity->start_ns);
        json_count(json, "end_ns", activity->end_ns);
        if (activity->launch)
            json_count(json, "launch", launch_count++);
        else
            json_count(json, "bytes", activity->bytes);
        json_close(json, '}');
    }
    json_close(json, ']');
}

static void begin_event(struct json *json, const char *phase, const char *name, uint32_t device,
                        uint32_t track)
{
    json_open(json, NULL, '{');
    json_string(json, "ph", phase);
    json_string(json, "name", name);
    json_count(json, "pid", device + 1);
    json_count(json, "tid", track + 1);
}

static void write_name(struct json *json, const char *what, const char *name, uint32_t device, uint32_t track)
{
    begin_event(json, "M", what, device, track);
    json_open(json, "args", '{');
    json_string(json, "name", name);
    json_close(json, '}');
    json_close(json, '}');
}

static bool share_queue(const struct activity *a, const struct activity *b)
{
    return a->device == b->device && strcmp(a->queue, b->queue) == 0;
}

/* A device is a process, and each of its queues a thread. */
void timeline_write_chrome_trace(const struct program_timeline *timeline, struct text *text)
{
    struct json json = {text, .is_compact = true};
    LIST(const struct activity *) firsts = {0}; /* of each queue */
    json_open(&json, NULL, '{');
    json_open(&json, "traceEvents", '[');
    LIST_FOR_EACH (activity, &timeline->activities) {
        uint32_t track = 0, device = activity->device;
        while (track < firsts.count && !share_queue(firsts.items[track], activity))
            track++;
        if (track == firsts.count) {
            LIST_PUSH(&firsts, activity);
            write_name(&json, "process_name", phrased("%s %u", timeline->config->name, device).text, device,
                       track);
            write_name(&json, "thread_name", activity->queue, device, track);
        }
        begin_event(&json, "X", activity->name, device, track);
        json_string(&json, "cat", activity->kind);
        json_format(&json, "ts", "%" PRIu64 ".%03" PRIu64, activity->start_ns / 1000,
                    activity->start_ns % 1000);
        uint64_t length = activity->end_ns - activity->start_ns;
        json_format(&json, "dur", "%" PRIu64 ".%03" PRIu64, length / 1000, length % 1000);
        json_close(&json, '}');
    }
    json_close(&json, ']');
    json_close(&json, '}');
    text_add(text, "\n");
    LIST_FREE(&firsts);
}
