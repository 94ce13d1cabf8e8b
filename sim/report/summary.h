/* A launch on one screen, for a reader who is learning what the figures mean. */
#pragma once

#include "sim/report/record.h"

void summary_write(const struct launch_record *record, struct text *text);
/* The findings and notes, as a compiler would print them. */
void summary_write_remarks(const struct launch_record *record, struct text *text);
/* A bar and a percentage, which are full only if nothing at all was lost. */
void summary_write_gauge(double share, struct text *text);
