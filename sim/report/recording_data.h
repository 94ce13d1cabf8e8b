/* As much of a recording as the report's page shows. page/model.js reads it. */
#pragma once

#include "sim/core/json.h"
#include "sim/trace/recording.h"

/* Adds members to an open object. */
void recording_data_write(struct json *json, const struct recording *recording);
