/* The statistics of a device's launches, as JSON (docs/command-line.md). */
#pragma once

#include "sim/report/timeline.h"

void statistics_write(const struct gpu_config *config, const struct launch_record *const *records,
                      size_t count, struct text *text);
void statistics_write_program(const struct program_timeline *timeline, struct text *text);
