/* What a kernel printed, cut down to suit the messages of a failing test. */
#pragma once

#include "tools/common/tool.h"

/* Its first lines, indented and in lasting memory. NULL if it printed nothing. */
const char *printed_excerpt(const struct simt_result *result);
