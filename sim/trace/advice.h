/* Finds what most holds a launch back. */
#pragma once

#include "sim/trace/recording.h"

/* Needs the totals and the outcome. The totals may be those of one SM, so evidence from them is in shares and
 * averages. */
void advice_give(struct recording *recording);
