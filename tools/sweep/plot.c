#include "tools/sweep/plot.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "tools/common/columns.h"
#include "tools/common/escape.h"
#include "tools/data/element.h"
#include "tools/sweep/scale.h"

/* In pixels. */
enum { LEFT = 100, WIDTH = 620, HEIGHT = 280, TITLE = 36, ABOVE = 30, BELOW = 56, INSET = 24 };
enum { CHARACTER = 7, LEGEND_ROW = 20, MOST_LEGEND_ROWS = 16 };

/* Okabe and Ito's, which the colour-blind can tell apart too. */
static const char *const colours[] = {"#0072b2", "#d55e00", "#009e73", "#cc79a7",
                                      "#e69f00", "#56b4e9", "#000000"};
static const char *const dashes[] = {"none", "7 4", "2 3"};

struct placed_value {
    double x;
    size_t place; /* among the values of its axis */
};

struct plot {
    FILE *stream;
    const struct results *results;
    const struct axis *across;
    size_t place_count, series_count;
    struct placed_value *places; /* from left to right */
    bool has_lines, is_logarithmic;
    int label_drop; /* the room that slanted labels need, or 0 */
};

struct panel {
    size_t column;
    struct scale scale;
    double bottom;
};

/* The axes before `across` have one value each. */
static size_t point_of(const struct plot *plot, size_t series, size_t place)
{
    return place * plot->series_count + series;
}

/* NAN if the point has none. */
static double figure_of(const struct plot *plot, const struct panel *panel, size_t point)
{
    struct words row = plot->results->rows[point];
    uint64_t value;
    bool is_known = row_has_status(row, POINT_OK) && panel->column < row.count &&
                    parse_count(row.items[panel->column], &value);
    return is_known ? (double)value : NAN;
}

static double y_of(const struct panel *panel, double figure)
{
    return panel->bottom - HEIGHT * scale_place(&panel->scale, figure);
}

static const char *colour_of(size_t series)
{
    return colours[series % COUNT_OF(colours)];
}

/* Dashes let a line show through another, and tell apart those whose colours repeat. */
static const char *stroke_of(size_t series)
{
    return lasting_format("fill=\"none\" stroke=\"%s\" stroke-width=\"2\" stroke-dasharray=\"%s\"",
                          colour_of(series), dashes[series % COUNT_OF(dashes)]);
}

/* Bars grow paler as the colours repeat. */
static const char *fill_of(size_t series)
{
    size_t round = series / COUNT_OF(colours) % 3;
    return lasting_format("fill=\"%s\" fill-opacity=\"%.1f\"", colour_of(series), 1 - 0.35 * (double)round);
}

static void write_text(const struct plot *plot, double x, double y, const char *attributes, const char *text)
{
    fprintf(plot->stream, "<text x=\"%.1f\" y=\"%.1f\" %s>%s</text>\n", x, y, attributes, escape_xml(text));
}

/* ---- Layout ---- */

static int left_to_right(const void *left, const void *right)
{
    const struct placed_value *a = left, *b = right;
    return a->x != b->x ? (a->x > b->x) - (a->x < b->x) : (a->place > b->place) - (a->place < b->place);
}

static bool read_numbers(struct words texts, double *numbers)
{
    for (size_t i = 0; i < texts.count; i++) {
        struct number number;
        if (!number_parse(texts.items[i], &number) || !(fabs(number.real) < 1e100))
            return false;
        numbers[i] = number.real;
    }
    return true;
}

static void place_values(struct plot *plot)
{
    struct words values = plot->across->values;
    double *numbers = lasting_alloc(values.count, sizeof *numbers);
    plot->has_lines = read_numbers(values, numbers);
    struct scale scale = scale_for_values(numbers, values.count);
    plot->is_logarithmic = plot->has_lines && scale.is_logarithmic;
    plot->places = lasting_alloc(values.count, sizeof *plot->places);
    size_t widest = 0;
    for (size_t i = 0; i < values.count; i++) {
        double x = plot->has_lines ? INSET + (WIDTH - 2 * INSET) * scale_place(&scale, numbers[i])
                                   : WIDTH * ((double)i + 0.5) / (double)values.count;
        plot->places[i] = (struct placed_value){LEFT + x, i};
        widest = text_width(values.items[i]) > widest ? text_width(values.items[i]) : widest;
    }
    qsort(plot->places, values.count, sizeof *plot->places, left_to_right);
    if (!plot->has_lines && widest * CHARACTER * values.count > WIDTH)
        plot->label_drop = (int)(widest * CHARACTER * 7 / 10);
}

static struct plot plan_plot(FILE *stream, const struct results *results)
{
    const struct axes *axes = &results->axes;
    struct plot plot = {stream, results, .across = axes->items};
    while (plot.across->values.count == 1 && plot.across + 1 < axes->items + axes->count)
        plot.across++;
    plot.place_count = plot.across->values.count;
    plot.series_count = axes_point_count(axes) / plot.place_count;
    place_values(&plot);
    return plot;
}

/* ---- Panels ---- */

/* Labels that would run into the one before are left out. */
static void write_across(const struct plot *plot, double bottom)
{
    double free_from = 0;
    for (const struct placed_value *value = plot->places; value < plot->places + plot->place_count; value++) {
        const char *label = plot->across->values.items[value->place];
        double half_width = plot->label_drop ? CHARACTER : (double)(text_width(label) * CHARACTER) / 2;
        if (value->x - half_width < free_from)
            continue;
        free_from = value->x + half_width + (plot->has_lines ? CHARACTER : 0);
        fprintf(plot->stream, "<path d=\"M%.1f %.1fv5\" stroke=\"#444\"/>\n", value->x, bottom);
        const char *slanted =
            lasting_format("text-anchor=\"end\" transform=\"rotate(-45 %.1f %.1f)\"", value->x, bottom + 18);
        write_text(plot, value->x, bottom + 18, plot->label_drop ? slanted : "text-anchor=\"middle\"", label);
    }
    write_text(plot, LEFT + WIDTH / 2.0, bottom + 40 + plot->label_drop, "text-anchor=\"middle\"",
               lasting_format("%s%s", plot->across->name, plot->is_logarithmic ? " (logarithmic)" : ""));
}

static void write_frame(const struct plot *plot, const struct panel *panel, const char *figure)
{
    for (size_t i = 0; i < panel->scale.tick_count; i++) {
        double tick = panel->scale.ticks[i], y = y_of(panel, tick);
        fprintf(plot->stream, "<path d=\"M%d %.1fh%d\" stroke=\"%s\"/>\n", LEFT, y, WIDTH,
                i ? "#ddd" : "#444");
        write_text(plot, LEFT - 8, y + 4, "text-anchor=\"end\"",
                   tick < 1e10 ? grouped_digits((uint64_t)tick) : lasting_format("%g", tick));
    }
    write_text(plot, LEFT, panel->bottom - HEIGHT - 10, "font-weight=\"bold\"",
               lasting_format("%s%s", figure, panel->scale.is_logarithmic ? " (logarithmic)" : ""));
    write_across(plot, panel->bottom);
}

/* It breaks where a point has no figure. */
static void write_line(const struct plot *plot, const struct panel *panel, size_t series)
{
    fputs("<path d=\"M0 0", plot->stream);
    bool is_drawing = false;
    for (const struct placed_value *value = plot->places; value < plot->places + plot->place_count; value++) {
        double figure = figure_of(plot, panel, point_of(plot, series, value->place));
        if (!isnan(figure))
            fprintf(plot->stream, "%c%.1f %.1f", is_drawing ? 'L' : 'M', value->x, y_of(panel, figure));
        is_drawing = !isnan(figure);
    }
    fprintf(plot->stream, "\" %s/>\n", stroke_of(series));
}

/* A dot or a bar, or a cross if it has no figure. Each has a tooltip. */
static void write_mark(const struct plot *plot, const struct panel *panel, size_t series,
                       const struct placed_value *value)
{
    size_t point = point_of(plot, series, value->place);
    double figure = figure_of(plot, panel, point), x = value->x;
    double width = fmin(0.8 * WIDTH / (double)(plot->place_count * plot->series_count), 80);
    x += plot->has_lines ? 0 : width * ((double)series - (double)(plot->series_count - 1) / 2);
    struct words row = plot->results->rows[point];
    fprintf(plot->stream, "<g><title>%s: %s</title>",
            escape_xml(axes_describe(&plot->results->axes, point, NULL)),
            escape_xml(isnan(figure) ? row.items[COLUMN_REASON] : row.items[panel->column]));
    if (isnan(figure))
        fprintf(plot->stream, "<path d=\"M%.1f %.1fl8 8m0-8l-8 8\" stroke=\"%s\" stroke-width=\"2\"/>", x - 4,
                panel->bottom - 13 - (plot->has_lines ? 10 * (double)(series % COUNT_OF(colours)) : 0),
                colour_of(series));
    else if (plot->has_lines)
        fprintf(plot->stream, "<circle cx=\"%.1f\" cy=\"%.1f\" r=\"3.5\" fill=\"%s\"/>", x,
                y_of(panel, figure), colour_of(series));
    else
        fprintf(plot->stream, "<rect x=\"%.2f\" y=\"%.1f\" width=\"%.2f\" height=\"%.1f\" %s/>",
                x - 0.46 * width, y_of(panel, figure), 0.92 * width, panel->bottom - y_of(panel, figure),
                fill_of(series));
    fputs("</g>\n", plot->stream);
}

static void write_panel(const struct plot *plot, const char *figure, double bottom)
{
    struct panel panel = {words_find(plot->results->columns, figure), .bottom = bottom};
    double least = INFINITY, most = 0;
    for (size_t point = 0; point < plot->place_count * plot->series_count; point++) {
        least = fmin(least, figure_of(plot, &panel, point));
        most = fmax(most, figure_of(plot, &panel, point));
    }
    panel.scale = scale_for_figures(least, most, plot->has_lines);
    write_frame(plot, &panel, figure);
    for (size_t series = 0; series < plot->series_count; series++) {
        if (plot->has_lines)
            write_line(plot, &panel, series);
        for (size_t i = 0; i < plot->place_count; i++)
            write_mark(plot, &panel, series, &plot->places[i]);
    }
}

/* ---- The whole ---- */

/* A row for each series, as far as there is room, and then for what else needs saying. */
static struct words legend_rows(const struct plot *plot, size_t *series_rows)
{
    struct words rows = {0};
    const struct axes *axes = &plot->results->axes;
    for (size_t series = 0; axes->count > 1 && series < plot->series_count && series < MOST_LEGEND_ROWS - 2;
         series++)
        words_add(&rows, axes_describe(axes, series, plot->across));
    *series_rows = rows.count;
    if (rows.count && rows.count < plot->series_count)
        words_add(&rows, lasting_format("and %zu more", plot->series_count - rows.count));
    bool has_crosses = false;
    for (size_t point = 0; point < axes_point_count(axes); point++)
        has_crosses |= !row_has_status(plot->results->rows[point], POINT_OK);
    if (has_crosses)
        words_add(&rows, "\u00D7 failed, or cannot launch");
    return rows;
}

static void write_legend(const struct plot *plot, struct words rows, size_t series_rows)
{
    for (size_t i = 0; i < rows.count; i++) {
        int x = LEFT + WIDTH + 20, y = TITLE + ABOVE + 6 + LEGEND_ROW * (int)i;
        if (i < series_rows && plot->has_lines)
            fprintf(plot->stream, "<path d=\"M%d %dh22\" %s/>\n", x, y, stroke_of(i));
        else if (i < series_rows)
            fprintf(plot->stream, "<rect x=\"%d\" y=\"%d\" width=\"22\" height=\"12\" %s/>\n", x, y - 6,
                    fill_of(i));
        write_text(plot, x + 28, y + 4, "", rows.items[i]);
    }
}

void write_plot(FILE *stream, const void *context)
{
    const struct presentation *presentation = context;
    struct plot plot = plan_plot(stream, presentation->results);
    struct words figures = presentation_figures(presentation);
    figures.count = presentation->figures.count ? figures.count : 1;
    size_t series_rows, legend_width = 0;
    struct words legend = legend_rows(&plot, &series_rows);
    for (size_t i = 0; i < legend.count; i++)
        if (40 + CHARACTER * text_width(legend.items[i]) > legend_width)
            legend_width = 40 + CHARACTER * text_width(legend.items[i]);
    int panel_height = ABOVE + HEIGHT + BELOW + plot.label_drop;
    int width = LEFT + WIDTH + 24 + (int)legend_width, height = TITLE + panel_height * (int)figures.count;
    fprintf(stream,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" viewBox=\"0 0 %d %d\" "
            "font-family=\"sans-serif\" font-size=\"12\" fill=\"#222\">\n"
            "<rect width=\"100%%\" height=\"100%%\" fill=\"white\"/>\n",
            width, height, width, height);
    write_text(&plot, LEFT, 24, "font-size=\"15\"", presentation->results->title);
    for (size_t i = 0; i < figures.count; i++)
        write_panel(&plot, figures.items[i], TITLE + ABOVE + HEIGHT + panel_height * (int)i);
    write_legend(&plot, legend, series_rows);
    fputs("</svg>\n", stream);
}
