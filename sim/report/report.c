/* The HTML report is one page (page/) that draws its views from the data that is written into it. */
#include "sim/report/report.h"

#include "isa/embedded_file.h"
#include "sim/report/launch_data.h"

enum { MOST_LAUNCHES = 1000, MOST_BYTES_FOR_DETAIL = 16 << 20 };

/* The page itself, then its styles and scripts in their order. */
extern const struct embedded_file page_files[];

bool report_wants_detail(const struct report *report, const char *kernel, const char *label)
{
    LIST_FOR_EACH (launch, &report->launches)
        if (launch->has_detail && strcmp(launch->kernel, kernel) == 0 && strcmp(launch->label, label) == 0)
            return false;
    return report->data.length < MOST_BYTES_FOR_DETAIL;
}

void report_add(struct report *report, const struct launch_record *record, const char *label,
                const char *output)
{
    bool is_recorded = record->recording && record->recording->request.parts;
    bool has_detail = is_recorded && report_wants_detail(report, record->kernel, label);
    /* Twice as many leaves room for those that matter, even if every launch has a finding. */
    uint32_t room = has_detail || record_has_finding(record) ? 2 * MOST_LAUNCHES : MOST_LAUNCHES;
    if (report->launches.count >= room) {
        report->launches_left_out++;
        return;
    }
    struct arena *arena = &report->arena;
    struct reported_launch launch = {arena_format(arena, "%s", record->kernel),
                                     arena_format(arena, "%s", record->config->name),
                                     arena_format(arena, "%s", label), measures_of(record), has_detail};
    struct json json = {
        .text = &report->data, .is_compact = true, .follows_value = report->launches.count > 0};
    json_open(&json, NULL, '{');
    json_count(&json, "number", report->launches.count + report->launches_left_out + 1);
    launch_data_write(&json, record, &launch, output);
    json_close(&json, '}');
    ARENA_PUSH(arena, &report->launches, launch);
}

/* Without any '<', nothing in the user's text can end the element that holds the data. */
static void add_inert(struct text *html, const char *json)
{
    while (*json) {
        size_t length = strcspn(json, "<");
        text_add_bytes(html, json, length);
        json += length;
        if (*json) {
            text_add(html, "\\u003c");
            json++;
        }
    }
}

static void write_data(const struct report *report, struct text *html)
{
    struct text data = {0};
    struct json json = {.text = &data, .is_compact = true};
    json_open(&json, NULL, '{');
    json_string(&json, "version", SIMT_VERSION);
    launch_data_write_names(&json);
    json_count(&json, "launchesLeftOut", report->launches_left_out);
    json_format(&json, "program", "%s", report->program ? report->program : "null");
    json_format(&json, "launches", "[%s]", text_string(&report->data));
    json_close(&json, '}');
    text_add(html, "<script id=\"data\" type=\"application/json\">");
    add_inert(html, text_string(&data));
    text_add(html, "</script>\n");
    text_free(&data);
}

static void write_files(const char *ending, const char *element, struct text *html)
{
    for (const struct embedded_file *file = page_files; file->name; file++)
        if (strcmp(strrchr(file->name, '.'), ending) == 0)
            text_format(html, "<%s>\n%s</%s>\n", element, file->text, element);
}

void report_write_html(const struct report *report, struct text *html)
{
    const char *page = page_files[0].text, *head_end = strstr(page, "</head>"),
               *body_end = strstr(page, "</body>");
    text_add_bytes(html, page, (size_t)(head_end - page));
    write_files(".css", "style", html);
    text_add_bytes(html, head_end, (size_t)(body_end - head_end));
    write_data(report, html);
    write_files(".js", "script", html);
    text_add(html, body_end);
}

void report_free(struct report *report)
{
    arena_free(&report->arena);
    text_free(&report->data);
}
