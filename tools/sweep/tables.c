#include "tools/sweep/tables.h"

#include <stdlib.h>
#include <string.h>

#include "tools/common/columns.h"
#include "tools/common/escape.h"

/* The first point that has run and has this cell filled in; the number of points if none has. */
static size_t first_with(const struct results *results, size_t column)
{
    size_t point = 0, count = axes_point_count(&results->axes);
    while (point < count && !(column < results->rows[point].count && *results->rows[point].items[column]))
        point++;
    return point;
}

static bool is_filled(const struct results *results, size_t column)
{
    return first_with(results, column) < axes_point_count(&results->axes);
}

static bool varies(const struct results *results, size_t column)
{
    size_t first = first_with(results, column);
    for (size_t point = first; point < axes_point_count(&results->axes); point++) {
        struct words row = results->rows[point];
        if (row.count && *row.items[column] &&
            strcmp(row.items[column], results->rows[first].items[column]) != 0)
            return true;
    }
    return false;
}

struct words presentation_figures(const struct presentation *presentation)
{
    const struct results *results = presentation->results;
    if (presentation->figures.count)
        return presentation->figures;
    if (!is_filled(results, words_find(results->columns, "cycles")) && is_filled(results, COLUMN_OUTPUTS))
        return words_split("warp_instructions global_load_sectors global_store_sectors shared_bank_conflicts",
                           ' ');
    /* Cycles of different clocks do not compare. */
    bool clock_varies = axes_find(&results->axes, "gpu") || axes_find(&results->axes, "clock_mhz");
    return words_split(clock_varies ? "nanoseconds cycles kernel_cycles registers resident_warps"
                                    : "cycles kernel_cycles registers resident_warps",
                       ' ');
}

/* ---- Text ---- */

static void write_best(FILE *stream, const struct results *results, const char *figure)
{
    size_t column = words_find(results->columns, figure), count = axes_point_count(&results->axes),
           best = count;
    uint64_t least = UINT64_MAX;
    for (size_t point = 0; point < count; point++) {
        struct words row = results->rows[point];
        uint64_t value;
        if (row_has_status(row, POINT_OK) && column < row.count && parse_count(row.items[column], &value) &&
            value < least) {
            least = value;
            best = point;
        }
    }
    if (best < count && varies(results, column))
        fprintf(stream, "\nFewest %s: %s, with %s\n", figure, grouped_digits(least),
                axes_describe(&results->axes, best, NULL));
}

static void add_cells(struct words *cells, const struct results *results, size_t point, struct words shown)
{
    struct words row = results->rows[point];
    for (size_t i = 0; i < results->axes.count; i++)
        words_add(cells, axis_value(&results->axes, &results->axes.items[i], point));
    for (size_t i = 0; i < shown.count; i++) {
        size_t column = words_find(results->columns, shown.items[i]);
        const char *cell = column < row.count ? row.items[column] : "";
        uint64_t number;
        words_add(cells, parse_count(cell, &number) ? grouped_digits(number) : *cell ? cell : "-");
    }
    words_add(cells, row_has_status(row, POINT_OK)
                         ? ""
                         : lasting_format("%s: %s", row.items[COLUMN_STATUS], row.items[COLUMN_REASON]));
}

void write_table(FILE *stream, const void *context)
{
    const struct presentation *presentation = context;
    const struct results *results = presentation->results;
    struct words figures = presentation_figures(presentation), shown = {0}, cells = {0};
    if (varies(results, COLUMN_GRID) && !axes_find(&results->axes, "grid"))
        words_add(&shown, results->columns.items[COLUMN_GRID]);
    words_append(&shown, figures);
    for (size_t i = 0; i < results->axes.count; i++)
        words_add(&cells, results->axes.items[i].name);
    for (size_t i = 0; i < shown.count; i++)
        words_add(&cells, i < shown.count - figures.count ? "grid" : shown.items[i]);
    char *alignments = memset(lasting_alloc(cells.count + 2, 1), 'r', cells.count);
    alignments[cells.count] = 'l';
    words_add(&cells, "");
    for (size_t point = 0; point < axes_point_count(&results->axes); point++)
        if (results->rows[point].count)
            add_cells(&cells, results, point, shown);
    columns_print(stream, cells, alignments);
    /* Of most other figures, fewer is not better; and one shard cannot tell. */
    bool is_time = strstr(figures.items[0], "cycles") || strcmp(figures.items[0], "nanoseconds") == 0;
    if (is_time && cells.count == strlen(alignments) * (axes_point_count(&results->axes) + 1))
        write_best(stream, results, figures.items[0]);
}

/* ---- For other programs ---- */

void write_csv(FILE *stream, const void *context)
{
    const struct results *results = ((const struct presentation *)context)->results;
    const struct axes *axes = &results->axes;
    for (size_t i = 0; i < axes->count; i++) {
        bool is_taken = words_find(results->columns, axes->items[i].name) < results->columns.count;
        fprintf(stream, "%s,",
                escape_csv(lasting_format("%s%s", is_taken ? "given_" : "", axes->items[i].name)));
    }
    columns_print_csv(stream, results->columns, results->columns.count);
    for (size_t point = 0; point < axes_point_count(axes); point++) {
        for (size_t i = 0; i < axes->count; i++)
            fprintf(stream, "%s,", escape_csv(axis_value(axes, &axes->items[i], point)));
        columns_print_csv(stream, results->rows[point], results->columns.count);
    }
}

/* A number only if every reader keeps it as it is written. */
static const char *json_value(const char *text)
{
    const char *digits = text + (*text == '-');
    size_t length = strspn(digits, "0123456789");
    bool is_number = length && length <= 15 && !digits[length] && (*digits != '0' || strcmp(text, "0") == 0);
    return is_number ? text : escape_json(text);
}

static void write_json_point(FILE *stream, const struct results *results, size_t point)
{
    const struct axes *axes = &results->axes;
    struct words row = results->rows[point];
    fputs("    {\"values\": {", stream);
    for (size_t i = 0; i < axes->count; i++)
        fprintf(stream, "%s%s: %s", i ? ", " : "", escape_json(axes->items[i].name),
                json_value(axis_value(axes, &axes->items[i], point)));
    fputc('}', stream);
    for (size_t i = 0; i < COLUMN_FIRST_FIGURE; i++)
        fprintf(stream, ", %s: %s", escape_json(results->columns.items[i]),
                *row.items[i] ? escape_json(row.items[i]) : "null");
    fputs(",\n     \"figures\": {", stream);
    for (size_t i = COLUMN_FIRST_FIGURE, written = 0; i < row.count; i++)
        if (*row.items[i])
            fprintf(stream, "%s%s: %s", written++ ? ", " : "", escape_json(results->columns.items[i]),
                    json_value(row.items[i]));
    fputs("}}", stream);
}

void write_json(FILE *stream, const void *context)
{
    const struct results *results = ((const struct presentation *)context)->results;
    fprintf(stream, "{\n  \"schema\": 1,\n  \"version\": %s,\n  \"file\": %s,\n  \"axes\": [",
            escape_json(results->version), escape_json(results->title));
    for (size_t i = 0; i < results->axes.count; i++)
        fprintf(stream, "%s%s", i ? ", " : "", escape_json(results->axes.items[i].name));
    fputs("],\n  \"points\": [", stream);
    for (size_t point = 0; point < axes_point_count(&results->axes); point++) {
        fputs(point ? ",\n" : "\n", stream);
        write_json_point(stream, results, point);
    }
    fputs("\n  ]\n}\n", stream);
}
