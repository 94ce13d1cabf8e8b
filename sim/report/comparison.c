#include "sim/report/comparison.h"

#include "sim/trace/page.h"

enum { LABEL_COLUMNS = 23, RUN_COLUMNS = 16, RUNS_PER_TABLE = (PAGE_WIDTH - LABEL_COLUMNS) / RUN_COLUMNS };

struct table {
    const struct reported_launch *launches;
    uint32_t count;      /* of all launches; the first is the one to beat */
    uint32_t first, end; /* those in this table */
};

static struct phrase run_name(uint32_t index)
{
    return index < 26 ? phrased("%c", 'A' + index) : phrased("#%u", index + 1);
}

/* A row says nothing if every launch has the same value. */
static bool differs(const struct table *table, enum measure_id id)
{
    struct phrase first = measure_text(&table->launches[0].measures, id);
    for (uint32_t i = 1; i < table->count; i++)
        if (strcmp(first.text, measure_text(&table->launches[i].measures, id).text) != 0)
            return true;
    return false;
}

static bool has_launch_cost(const struct table *table)
{
    for (uint32_t i = 0; i < table->count; i++) {
        const double *values = table->launches[i].measures.values;
        if (values[MEASURE_CYCLES] > values[MEASURE_KERNEL_CYCLES])
            return true;
    }
    return false;
}

static bool is_shown(const struct table *table, enum measure_id id, bool is_timed)
{
    switch (id) {
    case MEASURE_CYCLES:
        return is_timed;
    case MEASURE_KERNEL_CYCLES:
        return has_launch_cost(table);
    case MEASURE_INSTRUCTIONS:
        return true;
    default:
        return differs(table, id);
    }
}

static struct phrase speed(const struct measures *first, const struct measures *own)
{
    double before = first->values[MEASURE_MICROSECONDS], after = own->values[MEASURE_MICROSECONDS];
    if (own->has_findings)
        return phrased("failed");
    return before > 0 && after > 0 && !first->has_findings ? phrased("%.2fx", before / after) : phrased("-");
}

static struct phrase main_wait(const struct measures *measures)
{
    return phrased("%s", measures->main_stall == STALL_IDLE ? "-" : stall_name(measures->main_stall));
}

static void write_row(const char *label, const struct phrase *cells, uint32_t count, struct text *text)
{
    text_format(text, "  %-*s", LABEL_COLUMNS - 2, label);
    for (uint32_t i = 0; i < count; i++)
        text_format(text, " %*s", RUN_COLUMNS - 1, cells[i].text);
    text_add(text, "\n");
}

static void write_table(const struct table *table, struct text *text)
{
    const struct reported_launch *shown = table->launches + table->first;
    uint32_t count = table->end - table->first;
    struct phrase cells[RUNS_PER_TABLE], waits[RUNS_PER_TABLE], speeds[RUNS_PER_TABLE];
    bool is_timed = false;
    for (uint32_t i = 0; i < count; i++) {
        cells[i] = run_name(table->first + i);
        waits[i] = main_wait(&shown[i].measures);
        speeds[i] = speed(&table->launches[0].measures, &shown[i].measures);
        is_timed |= shown[i].measures.is_timed;
    }
    text_add(text, "\n");
    write_row("", cells, count, text);
    for (enum measure_id id = 0; id < MEASURE_COUNT; id++) {
        for (uint32_t i = 0; i < count; i++)
            cells[i] = measure_text(&shown[i].measures, id);
        if (is_shown(table, id, is_timed))
            write_row(measure_infos[id].label, cells, count, text);
    }
    if (is_timed) {
        write_row("Warps mostly wait for", waits, count, text);
        write_row("Kernel speed", speeds, count, text);
    }
}

void comparison_write(const struct report *report, struct text *text)
{
    struct table table = {report->launches.items, report->launches.count, 0, 0};
    struct page page = {.text = text};
    for (uint32_t i = 0; i < table.count; i++) {
        const struct reported_launch *launch = &table.launches[i];
        page_add(&page, INK_PLAIN, "%s: %s on %s%s%s%s", run_name(i).text, launch->kernel, launch->gpu,
                 launch->measures.has_findings ? ", with errors" : "", *launch->label ? "   " : "",
                 launch->label);
        page_end_line(&page);
    }
    for (; table.first < table.count; table.first = table.end) {
        table.end = MIN(table.first + RUNS_PER_TABLE, table.count);
        write_table(&table, text);
    }
}
