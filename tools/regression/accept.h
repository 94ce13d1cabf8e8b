/* --accept: writes the figures that a suite found into its run files, and renews their baselines. */
#pragma once

#include "tools/regression/suite.h"

/* Whether the files can be written, to be asked before the run. Both functions fail with a message. */
bool accept_check(const struct suite *suite);
/* Marks the tests whose figures it has all written, and adds to the messages of the others why it has not. */
bool accept_figures(struct suite *suite);
