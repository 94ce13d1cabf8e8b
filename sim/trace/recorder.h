/* The observer that makes a recording of one launch. */
#pragma once

#include "sim/exec/events.h"
#include "sim/trace/recording.h"

/* It keeps `source`, the text that the module was made from, until recorder_finish. */
struct recorder *recorder_create(const struct recording_request *request, const struct source_file *source);
struct observer recorder_observer(struct recorder *recorder, bool is_timed);
/* Frees the recorder, and hands the recording over. A launch that never began has no outcome, and no
 * recording. */
struct recording *recorder_finish(struct recorder *recorder, const struct launch_outcome *outcome);
