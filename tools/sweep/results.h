/* What a sweep has found: a row of text cells for each point. */
#pragma once

#include "tools/sweep/axis.h"

/* The figures follow, by the names in `columns`. A cell is "" where there is nothing to say. */
enum column {
    COLUMN_STATUS,
    COLUMN_REASON,
    COLUMN_KERNEL,
    COLUMN_GRID,
    COLUMN_BLOCK,
    COLUMN_OUTPUTS, /* a fingerprint of the buffers after the launch */
    COLUMN_FIRST_FIGURE,
};

#define POINT_OK "ok"
#define POINT_FINDING "finding"
#define POINT_REFUSED "refused" /* it does not compile, or the GPU cannot hold it */
#define POINT_WRONG "wrong"     /* its kernel's name, a setting, an argument or its data is */
#define POINT_STOPPED "stopped" /* by a limit of the host, or a crash; worth another try */

struct results {
    const char *title, *version;
    uint64_t fingerprint;
    struct axes axes;
    struct words columns;
    struct words *rows; /* by point; empty until it has run */
};

/* Those of this version. */
struct words results_columns(void);
/* A row with only these cells filled in. */
struct words row_create(const char *status, const char *reason);
bool row_has_status(struct words row, const char *status);
/* It is refused or wrong. */
bool row_was_turned_down(struct words row);
