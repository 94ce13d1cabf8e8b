#include "sim/report/launch_data.h"

#include "sim/report/occupancy_curve.h"
#include "sim/report/recording_data.h"
#include "sim/trace/page.h"

enum { MOST_OUTPUT_BYTES = 16384 };

void launch_data_write_names(struct json *json)
{
    json_open(json, "figures", '[');
    for (size_t figure = 0; figure < FIGURE_COUNT; figure++) {
        const struct counter_info *info = figure_info(figure);
        json_open(json, NULL, '{');
        json_string(json, "key", info->key);
        json_string(json, "meaning", info->meaning);
        json_count(json, "needsTiming", info->kind != COUNTS_EXECUTION);
        if (info->kind == COUNTS_STALLS)
            json_string(json, "stall", stall_name((enum counter)(figure - FIGURE_FIRST_COUNTER)));
        json_close(json, '}');
    }
    json_close(json, ']');
    json_open(json, "measures", '[');
    for (enum measure_id id = 0; id < MEASURE_COUNT; id++)
        json_string(json, NULL, measure_infos[id].label);
    json_close(json, ']');
}

static void write_numbers(struct json *json, const struct launch_record *record,
                          const struct measures *measures)
{
    json_open(json, "figures", '[');
    for (size_t figure = 0; figure < FIGURE_COUNT; figure++)
        json_count(json, NULL, record_figure(record, figure));
    json_close(json, ']');
    json_open(json, "measures", '[');
    for (enum measure_id id = 0; id < MEASURE_COUNT; id++)
        json_format(json, NULL, "[%.9g,\"%s\"]", measures->values[id], measure_text(measures, id).text);
    json_close(json, ']');
}

static void write_gpu(struct json *json, const struct gpu_config *config)
{
    json_open(json, "gpu", '{');
    json_string(json, "name", config->name);
    json_count(json, "smCount", config->sm_count);
    json_count(json, "clockMhz", config->clock_mhz);
    json_count(json, "maxWarps", config->max_warps_per_sm);
    json_count(json, "schedulers", config->schedulers);
    json_count(json, "issueCycles", config->issue_cycles);
    json_count(json, "fp32Lanes", config->fp32_lanes);
    json_count(json, "fp64Lanes", config->fp64_lanes);
    json_count(json, "dramGbPerSecond", config->dram_gb_per_second);
    json_count(json, "coalescing", config->coalescing);
    json_count(json, "banks", bank_count(config->banking));
    json_count(json, "hasStack", config->divergence == DIVERGENCE_STACK);
    json_close(json, '}');
}

static void write_remarks(struct json *json, const struct launch_record *record)
{
    json_open(json, "remarks", '[');
    LIST_FOR_EACH (remark, &record->remarks) {
        json_open(json, NULL, '{');
        json_string(json, "kind", remark->kind ? remark->kind : "");
        json_string(json, "message", remark->message);
        json_string(json, "file", remark->file);
        json_count(json, "line", remark->line);
        json_string(json, "excerpt", remark->excerpt);
        json_close(json, '}');
    }
    json_close(json, ']');
}

static void write_output(struct json *json, const char *output)
{
    struct text start = {0};
    text_format(&start, "%.*s", MOST_OUTPUT_BYTES, output);
    json_string(json, "output", text_string(&start));
    json_count(json, "outputLeftOut", strlen(output) - start.length);
    text_free(&start);
}

static void write_limits(struct json *json, const struct occupancy *occupancy)
{
    json_open(json, "limits", '[');
    for (enum occupancy_limit limit = 0; limit < LIMIT_COUNT; limit++)
        if (occupancy->blocks_by[limit] != UINT32_MAX)
            json_format(json, NULL, "{\"name\":\"%s\",\"blocks\":%u}", occupancy_limit_names[limit],
                        occupancy->blocks_by[limit]);
    json_close(json, ']');
}

static void write_curves(struct json *json, const struct launch_record *record)
{
    struct block_needs needs = {record->block[0] * record->block[1] * record->block[2], record->registers,
                                record->shared_bytes, 0};
    json_open(json, "curves", '[');
    for (enum occupancy_axis axis = 0; axis < AXIS_COUNT; axis++) {
        struct occupancy_curve curve = occupancy_curve_of(record->config, needs, axis);
        json_open(json, NULL, '{');
        json_string(json, "title", curve.title);
        json_count(json, "value", curve.value);
        json_open(json, "steps", '[');
        LIST_FOR_EACH (step, &curve.steps)
            json_format(json, NULL, "{\"first\":%u,\"last\":%u,\"blocks\":%u,\"warps\":%u,\"limit\":\"%s\"}",
                        step->first, step->last, step->occupancy.blocks, step->occupancy.warps,
                        occupancy_limit_names[step->occupancy.limit]);
        json_close(json, ']');
        json_close(json, '}');
        LIST_FREE(&curve.steps);
    }
    json_close(json, ']');
}

void launch_data_write(struct json *json, const struct launch_record *record,
                       const struct reported_launch *launch, const char *output)
{
    json_string(json, "kernel", record->kernel);
    json_string(json, "label", launch->label);
    json_format(json, "grid", "[%u,%u,%u]", record->grid[0], record->grid[1], record->grid[2]);
    json_format(json, "block", "[%u,%u,%u]", record->block[0], record->block[1], record->block[2]);
    json_count(json, "isTimed", record->is_timed);
    write_gpu(json, record->config);
    write_numbers(json, record, &launch->measures);
    write_remarks(json, record);
    write_output(json, output);
    if (!launch->has_detail)
        return;
    json_open(json, "detail", '{');
    write_limits(json, &record->occupancy);
    write_curves(json, record);
    recording_data_write(json, record->recording);
    json_close(json, '}');
}
