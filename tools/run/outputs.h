/* What a run prints, writes and checks afterwards. It is planned first, so that a mistake costs no run. */
#pragma once

#include "tools/launch/buffers.h"

struct outputs;

/* NULL after a message. */
const struct outputs *outputs_plan(const struct buffers *buffers);
/* An interrupted run gives its statistics and findings, but no half-computed buffers. */
enum exit_status outputs_deliver(const struct outputs *outputs, const struct simt_result *result,
                                 bool was_interrupted);
/* Where standard output carries the JSON, the text for people goes to standard error. */
FILE *outputs_text_stream(const struct settings *settings);
