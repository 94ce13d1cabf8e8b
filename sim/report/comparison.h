/* A report's launches side by side, as text. */
#pragma once

#include "sim/report/report.h"

void comparison_write(const struct report *report, struct text *text);
