/* The table with which a trace ends: one row of the whole launch's totals for each line that matters. */
#pragma once

#include "sim/trace/page.h"

struct line_table {
    const char *heading;   /* of the figures */
    totals_measure *weigh; /* 0 for a line that has no row */
    void (*write_figures)(struct page *page, const struct totals *totals);
};

/* If there are many lines, the lighter ones share a row. */
void line_table_write(const struct line_table *table, const struct recording *recording, struct page *page);
/* Marks the `most` heaviest of the lines that `is_chosen` marks, and clears the others. Returns how many it
 * cleared. */
uint32_t keep_heaviest_lines(const struct recording *recording, totals_measure *weigh, uint32_t most,
                             bool *is_chosen);
