/* Fills an array by a rule. The functions that take text fail with a message that starts with `context`. */
#pragma once

#include "tools/data/array.h"

void generate_iota(const struct array *array);
/* The values, repeated. The array must be zeroed, and stays untouched if they are all zero. */
bool generate_list(const struct array *array, struct words values, const char *context);
/* `fields` is LO,HI[,SEED]. */
bool generate_randint(const struct array *array, struct words fields, uint64_t seed, const char *context);
bool generate_uniform(const struct array *array, struct words fields, uint64_t seed, const char *context);
