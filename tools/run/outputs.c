#include "tools/run/outputs.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "tools/common/destinations.h"
#include "tools/common/paths.h"
#include "tools/launch/expectation.h"

struct save {
    const struct array *array;
    const char *path;
};

/* The arrays are as long as the settings' lists. */
struct outputs {
    const struct settings *settings;
    const struct simt_device *device;
    struct buffer_part *prints;
    struct save *saves;
    struct expectation *expectations;
};

static bool plan_save(struct save *save, const struct buffers *buffers, const char *text)
{
    size_t length = strcspn(text, "=");
    if (!text[length] || !text[length + 1])
        return fail("--save takes NAME=PATH, not '%s'", text);
    const struct buffer *buffer = buffers_find(buffers, lasting_format("%.*s", (int)length, text), "--save");
    if (!buffer)
        return false;
    *save = (struct save){&buffer->array, path_from_home(text + length + 1)};
    return data_file_check(save->array, save->path);
}

/* A buffer may be saved to the file that it came from, so data files are not among the inputs. */
static bool check_paths(const struct outputs *outputs)
{
    const struct settings *settings = outputs->settings;
    struct words paths = {0};
    words_add(&paths, settings->json);
    words_add(&paths, settings->place.report_path);
    for (size_t i = 0; i < settings->saves.count; i++)
        words_add(&paths, outputs->saves[i].path);
    words_append(&paths, settings->tracing.files);
    return destinations_check_paths(paths, (struct words){0});
}

const struct outputs *outputs_plan(const struct buffers *buffers)
{
    const struct settings *settings = buffers->settings;
    struct outputs *outputs = lasting_alloc(1, sizeof *outputs);
    *outputs = (struct outputs){
        .settings = settings,
        .device = buffers->device,
        .prints = lasting_alloc(settings->prints.count, sizeof *outputs->prints),
        .saves = lasting_alloc(settings->saves.count, sizeof *outputs->saves),
        .expectations = lasting_alloc(settings->expectations.count, sizeof *outputs->expectations),
    };
    for (size_t i = 0; i < settings->prints.count; i++)
        if (!buffers_find_part(buffers, settings->prints.items[i], "--print", &outputs->prints[i]))
            return NULL;
    for (size_t i = 0; i < settings->saves.count; i++)
        if (!plan_save(&outputs->saves[i], buffers, settings->saves.items[i]))
            return NULL;
    for (size_t i = 0; i < settings->expectations.count; i++)
        if (!expectation_parse(&outputs->expectations[i], "--expect", settings->expectations.items[i],
                               settings->functional))
            return NULL;
    if (!tracing_check(&settings->tracing, settings->functional, settings->place.report_path))
        return NULL;
    return check_paths(outputs) ? outputs : NULL;
}

static bool write_files(const struct outputs *outputs, bool with_buffers)
{
    bool written = true;
    for (size_t i = 0; with_buffers && i < outputs->settings->saves.count; i++)
        written &= data_file_write(outputs->saves[i].array, outputs->saves[i].path);
    if (outputs->settings->json) {
        char *json = simt_device_json(outputs->device);
        written &= write_text_file(outputs->settings->json, json);
        free(json);
    }
    return written;
}

static bool is_last_run(const struct run_place *place)
{
    return place->index + 1 == place->count;
}

static bool add_to_report(const struct run_place *place, const struct simt_result *result,
                          bool was_interrupted)
{
    simt_report_add(place->report, result, place->label);
    if (!place->report_path || !(is_last_run(place) || was_interrupted))
        return true;
    char *html = simt_report_html(place->report);
    bool written = write_text_file(place->report_path, html);
    free(html);
    return written;
}

static bool is_standard_output(const char *path)
{
    return path && strcmp(path, "-") == 0;
}

static void print_and_free(char *text, FILE *stream)
{
    fputs(text, stream);
    free(text);
}

FILE *outputs_text_stream(const struct settings *settings)
{
    return is_standard_output(settings->json) || is_standard_output(settings->place.report_path) ? stderr
                                                                                                 : stdout;
}

static void print_text(const struct outputs *outputs, const struct simt_result *result, bool with_buffers)
{
    const struct settings *settings = outputs->settings;
    const struct run_place *place = &settings->place;
    FILE *stream = outputs_text_stream(settings);
    fwrite(result->output, 1, result->output_length, stream);
    bool has_printed = result->output_length;
    for (size_t i = 0; with_buffers && i < settings->prints.count; i++) {
        array_print(outputs->prints[i].array, outputs->prints[i].first, outputs->prints[i].end, stream);
        has_printed = true;
    }
    has_printed |= tracing_print(&settings->tracing, result, stream, has_printed);
    bool is_compared = place->count > 1;
    if (!settings->quiet && (is_compared || !result->finding_count)) {
        fputs(has_printed ? "\n" : "", stream);
        if (is_last_run(place))
            print_and_free(is_compared ? simt_report_comparison(place->report) : simt_result_summary(result),
                           stream);
    }
    fflush(stream);
    print_and_free(simt_result_messages(result), stderr);
}

enum exit_status outputs_deliver(const struct outputs *outputs, const struct simt_result *result,
                                 bool was_interrupted)
{
    /* Files come first, since a closed pipe ends the program. */
    bool written = write_files(outputs, !was_interrupted);
    written &= tracing_write_files(&outputs->settings->tracing, result);
    written &= add_to_report(&outputs->settings->place, result, was_interrupted);
    print_text(outputs, result, !was_interrupted);
    bool passed = !result->finding_count;
    for (size_t i = 0; !result->finding_count && i < outputs->settings->expectations.count; i++)
        passed &= expectation_check(&outputs->expectations[i],
                                    simt_result_figure(result, outputs->expectations[i].figure));
    return !written ? STATUS_BAD_INPUT : passed ? STATUS_SUCCESS : STATUS_FINDING;
}
