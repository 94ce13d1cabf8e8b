/* What stands above the numbers of a table: titles, and the names of the columns. */
#pragma once

#include "tools/data/rows.h"

struct headings {
    size_t count;
    struct cursor last;
    bool has_row_labels; /* the first column has no name, and names the rows, as pandas and R write it */
};

/* Moves the cursor to the first row of data. Returns false if there is none. */
bool headings_skip(struct headings *headings, struct cursor *cursor);
/* Whether the rest of the row is 0, 1, 2 and so on, which is how pandas names columns that have no names. */
bool headings_are_positions(struct cursor cursor, char separator);
