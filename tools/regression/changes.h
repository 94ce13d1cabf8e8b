/* Says why a launch's figures are not the expected ones. */
#pragma once

#include "tools/regression/record.h"

/* Writes to standard error what has changed since `before`, in the inputs, in the figures and on each source
 * line. If `before` is NULL, it shows the lines that cost most. */
void changes_explain(const struct record *before, const struct record *now, const char *kernel);
/* Whether `before` exists, and has the same figures. */
bool changes_are_none(const struct record *before, const struct record *now);
