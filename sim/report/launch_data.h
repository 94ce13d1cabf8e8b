/* What the report's page knows of a launch. page/model.js reads it. */
#pragma once

#include "sim/core/json.h"
#include "sim/report/report.h"

/* Both add members to an open object. The names are those of the figures and measures, for all launches. */
void launch_data_write_names(struct json *json);
void launch_data_write(struct json *json, const struct launch_record *record,
                       const struct reported_launch *launch, const char *output);
