/* Describes buffers and variables as arrays, and names their elements. */
#pragma once

#include "sim/core/memory.h"
#include "sim/core/phrase.h"
#include "sim/load/space_map.h"
#include "sim/trace/recording.h"

/* Their `element_bytes` is 0 if it is not known. */
struct recorded_array array_of_allocation(const struct allocation *allocation);
struct recorded_array array_of_placement(const struct placement *placement);
void array_take_dimensions(struct recorded_array *array, const struct variable *variable);

/* The element at an offset in bytes, as in `tile[3][15]`. */
struct phrase array_element(const struct recorded_array *array, int64_t offset);
