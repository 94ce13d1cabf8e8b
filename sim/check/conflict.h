/* Decides what two accesses to one byte amount to when nothing orders them, and explains it. */
#pragma once

#include "sim/check/sweep.h"

/* Whether an unordered pair of this strong access and another can be worth a word. */
bool conflict_between_strong_matters(const struct sweep *sweep);
/* The earlier access has its stamp in this cell and plane, and at least one of the two writes. */
void conflict_judge(const struct sweep *sweep, const struct shadow_page *page, uint32_t cell, unsigned plane,
                    unsigned lane);
