#include "sim/report/statistics.h"

#include <inttypes.h>

#include "sim/core/json.h"

enum { SCHEMA = 1 };

static void write_figures(struct json *json, const struct launch_record *record, size_t first, size_t end)
{
    for (size_t figure = first; figure < end; figure++)
        if (record->is_timed || figure_info(figure)->kind == COUNTS_EXECUTION)
            json_count(json, figure_info(figure)->key, record_figure(record, figure));
}

static void write_launch(struct json *json, const struct launch_record *record)
{
    json_open(json, NULL, '{');
    json_string(json, "kernel", record->kernel);
    json_string(json, "entry", record->entry);
    json_string(json, "file", record->file);
    json_format(json, "ptx_hash", "\"%016" PRIx64 "\"", record->ptx_hash);
    json_format(json, "grid", "[%u, %u, %u]", record->grid[0], record->grid[1], record->grid[2]);
    json_format(json, "block", "[%u, %u, %u]", record->block[0], record->block[1], record->block[2]);
    write_figures(json, record, 0, FIGURE_FIRST_COUNTER);
    json_string(json, "occupancy_limit", occupancy_limit_names[record->occupancy.limit]);
    json_open(json, "counters", '{');
    write_figures(json, record, FIGURE_FIRST_COUNTER, FIGURE_COUNT);
    json_close(json, '}');
    json_close(json, '}');
}

/* `launch` is NULL if the remark belongs to none. */
static void write_remark(struct json *json, const struct remark *remark, const size_t *launch)
{
    json_open(json, NULL, '{');
    if (remark->kind)
        json_string(json, "kind", remark->kind);
    if (launch)
        json_count(json, "launch", *launch);
    json_string(json, "file", remark->file);
    json_count(json, "line", remark->line);
    json_count(json, "ptx_line", remark->ptx_line);
    json_string(json, "message", remark->message);
    json_close(json, '}');
}

static void write_remarks(struct json *json, const struct launch_record *const *records, size_t count,
                          bool findings)
{
    for (size_t launch = 0; launch < count; launch++)
        LIST_FOR_EACH (remark, &records[launch]->remarks)
            if (findings == (remark->kind != NULL))
                write_remark(json, remark, &launch);
}

static void write_settings(struct json *json, const struct gpu_config *config)
{
    json_open(json, "settings", '{');
    struct setting_description setting;
    for (unsigned i = 0; config_describe(config, i, &setting); i++) {
        if (setting.is_number)
            json_format(json, setting.key, "%s", setting.value);
        else
            json_string(json, setting.key, setting.value);
    }
    json_close(json, '}');
}

/* `timeline` may be NULL. */
static void write_all(const struct gpu_config *config, const struct launch_record *const *records,
                      size_t count, const struct program_timeline *timeline, struct text *text)
{
    struct json json = {.text = text};
    json_open(&json, NULL, '{');
    json_count(&json, "schema", SCHEMA);
    json_string(&json, "version", SIMT_VERSION);
    json_string(&json, "gpu", config->name);
    json_open(&json, "launches", '[');
    for (size_t i = 0; i < count; i++)
        write_launch(&json, records[i]);
    json_close(&json, ']');
    json_open(&json, "findings", '[');
    write_remarks(&json, records, count, true);
    for (size_t i = 0; timeline && i < timeline->findings.count; i++)
        write_remark(&json, &timeline->findings.items[i], NULL);
    json_close(&json, ']');
    json_open(&json, "notes", '[');
    write_remarks(&json, records, count, false);
    json_close(&json, ']');
    if (timeline)
        timeline_write_json(timeline, &json);
    write_settings(&json, config);
    json_close(&json, '}');
    text_add(text, "\n");
}

void statistics_write(const struct gpu_config *config, const struct launch_record *const *records,
                      size_t count, struct text *text)
{
    write_all(config, records, count, NULL, text);
}

void statistics_write_program(const struct program_timeline *timeline, struct text *text)
{
    LIST(const struct launch_record *) records = {0};
    LIST_FOR_EACH (activity, &timeline->activities)
        if (activity->launch)
            LIST_PUSH(&records, activity->launch);
    write_all(timeline->config, records.items, records.count, timeline, text);
    LIST_FREE(&records);
}
