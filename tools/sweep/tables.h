/* A sweep's results as text, CSV and JSON. */
#pragma once

#include <stdio.h>

#include "tools/sweep/results.h"

struct presentation {
    const struct results *results;
    struct words figures; /* that the user chose, among the columns; may be none */
};

/* The chosen figures, or else the usual ones, of which the first is the one to minimise. */
struct words presentation_figures(const struct presentation *presentation);

/* These are file_writers, whose context is a presentation. */
void write_table(FILE *stream, const void *context);
void write_csv(FILE *stream, const void *context);
void write_json(FILE *stream, const void *context);
