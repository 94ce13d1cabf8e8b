/* --expect: a bound on one of a launch's figures. */
#pragma once

#include "tools/common/tool.h"

struct expectation {
    const char *text;
    size_t figure;
    uint64_t least, most;
};

/* Reads KEY=VALUE, KEY<=VALUE or KEY>=VALUE. Both functions fail with a message. */
bool expectation_parse(struct expectation *expectation, const char *text, bool functional);
bool expectation_check(const struct expectation *expectation, const struct simt_result *result);
