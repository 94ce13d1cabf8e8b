/* A sweep's results as an SVG image: a panel for each chosen figure, with the first axis across. Each
 * combination of the other axes is a line, or a bar where the first axis has no numbers. */
#pragma once

#include "tools/sweep/tables.h"

/* A file_writer, whose context is a presentation. */
void write_plot(FILE *stream, const void *context);
