/* Braces in a sweep's options: {NAME} is an axis's value, and {256/NAME} a sum worked out from it. */
#pragma once

#include "tools/sweep/axis.h"

/* 0 if the text starts with no such name. */
size_t variable_name_length(const char *text);
/* Returns NULL after a message. Sets the bit of each axis that it uses in `used`. */
const char *formulas_expand(const char *text, const struct axes *axes, size_t point, unsigned *used);
