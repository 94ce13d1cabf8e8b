/* The answers of txq and suq. */
#pragma once

#include "sim/core/texture.h"

uint32_t texture_query(const struct texture *texture, const struct instruction *instruction);
