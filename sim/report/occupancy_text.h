/* The occupancy calculator's text: what limits the blocks on an SM, and what other needs would give. */
#pragma once

#include "isa/text.h"
#include "sim/load/occupancy.h"

void occupancy_write(const struct gpu_config *config, struct block_needs needs, struct text *text);
