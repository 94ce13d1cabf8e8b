#include "sim/trace/line_table.h"

enum { MOST_ROWS = 20 };

struct weighed_line {
    uint64_t weight;
    uint32_t index;
};

static int compare_lines(const void *left, const void *right)
{
    const struct weighed_line *a = left, *b = right;
    if (a->weight != b->weight)
        return a->weight > b->weight ? -1 : 1;
    return (a->index > b->index) - (a->index < b->index);
}

uint32_t keep_heaviest_lines(const struct recording *recording, totals_measure *weigh, uint32_t most,
                             bool *is_chosen)
{
    LIST(struct weighed_line) lines = {0};
    for (uint32_t i = 0; i < recording->lines.count; i++)
        if (is_chosen[i])
            LIST_PUSH(&lines, (struct weighed_line){weigh(&recording->lines.items[i].totals), i});
    uint32_t cleared = recording->request.is_unabridged ? 0 : lines.count - MIN(lines.count, most);
    if (cleared)
        qsort(lines.items, lines.count, sizeof *lines.items, compare_lines);
    for (uint32_t i = lines.count - cleared; i < lines.count; i++)
        is_chosen[lines.items[i].index] = false;
    LIST_FREE(&lines);
    return cleared;
}

static void write_row(const struct line_table *table, const char *number, const struct totals *totals,
                      const char *text, struct page *page)
{
    page_add(page, INK_PLAIN, "%5s ", number);
    table->write_figures(page, totals);
    page_add(page, INK_PLAIN, "  ");
    page_code(page, INK_PLAIN, text, PAGE_WIDTH);
    page_end_line(page);
}

void line_table_write(const struct line_table *table, const struct recording *recording, struct page *page)
{
    if (!table->weigh(&recording->totals))
        return;
    bool *has_row = alloc_zeroed(recording->lines.count, sizeof *has_row);
    for (uint32_t i = 0; i < recording->lines.count; i++)
        has_row[i] = table->weigh(&recording->lines.items[i].totals) > 0;
    uint32_t others = keep_heaviest_lines(recording, table->weigh, MOST_ROWS, has_row);
    page_paragraph(page, 0, INK_FAINT, " line %s  source", table->heading);
    struct totals rest = {0};
    LIST_FOR_EACH (line, &recording->lines) {
        if (has_row[line - recording->lines.items])
            write_row(table, line_number(recording, line).text, &line->totals, line->text, page);
        else
            totals_add(&rest, &line->totals);
    }
    if (others)
        write_row(table, "", &rest, counted(others, "other line").text, page);
    free(has_row);
}
