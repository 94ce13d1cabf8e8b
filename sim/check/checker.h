/* The observer behind --check, for one launch (docs/checkers.md). */
#pragma once

#include "sim/check/facts.h"
#include "sim/exec/events.h"

/* Keeps `facts`, which are those of the program that is launched. */
struct checker *checker_create(const struct program_facts *facts);
struct observer checker_observer(struct checker *checker);
void checker_free(struct checker *checker);
