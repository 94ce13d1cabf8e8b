#include "tools/sweep/results.h"

#include <string.h>

#include "tools/launch/expectation.h"

struct words results_columns(void)
{
    struct words columns = words_split("status reason kernel_name launch_grid launch_block outputs", ' ');
    words_append(&columns, figure_keys());
    words_add(&columns, "nanoseconds");
    return columns;
}

struct words row_create(const char *status, const char *reason)
{
    struct words row = results_columns();
    for (size_t i = 0; i < row.count; i++)
        row.items[i] = i == COLUMN_STATUS ? status : i == COLUMN_REASON ? reason : "";
    return row;
}

bool row_has_status(struct words row, const char *status)
{
    return row.count && strcmp(row.items[COLUMN_STATUS], status) == 0;
}

bool row_was_turned_down(struct words row)
{
    return row_has_status(row, POINT_REFUSED) || row_has_status(row, POINT_WRONG);
}
