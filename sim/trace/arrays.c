#include "sim/trace/arrays.h"

#include <inttypes.h>
#include <stdio.h>

#include "sim/load/source_view.h"

struct recorded_array array_of_allocation(const struct allocation *allocation)
{
    struct recorded_array array = {.start = allocation->physical,
                                   .bytes = allocation->bytes,
                                   .element_bytes = allocation->element_bytes};
    snprintf(array.name, sizeof array.name, "%s", allocation->name);
    return array;
}

struct recorded_array array_of_placement(const struct placement *placement)
{
    const struct variable *variable = placement->variable;
    struct recorded_array array = {.start = placement->offset, .bytes = placement->bytes};
    snprintf(array.name, sizeof array.name, "%s", variable->source_name);
    /* The variable of an OpenCL __local argument is the pointer, not the array. */
    if (variable->space != SPACE_PARAM) {
        array.element_bytes = variable_element_bytes(variable);
        array_take_dimensions(&array, variable);
    }
    return array;
}

void array_take_dimensions(struct recorded_array *array, const struct variable *variable)
{
    for (uint32_t i = 0; i < RECORDED_DIMENSIONS && variable_dimension(variable, i); i++)
        array->dimensions[array->dimension_count++] = variable_dimension(variable, i);
    if (variable_dimension(variable, RECORDED_DIMENSIONS))
        array->dimension_count = 0;
}

struct phrase array_element(const struct recorded_array *array, int64_t offset)
{
    int64_t index = offset / array->element_bytes, inner[RECORDED_DIMENSIONS];
    uint32_t count = 0;
    for (uint32_t dimension = array->dimension_count; dimension-- > 1; index /= array->dimensions[dimension])
        inner[count++] = index % array->dimensions[dimension];
    struct phrase phrase = phrased("%s[%" PRId64 "]", array->name, index);
    while (count)
        phrase = phrased("%s[%" PRId64 "]", phrase.text, inner[--count]);
    if (offset % array->element_bytes)
        phrase = phrased("%s+%" PRId64, phrase.text, offset % array->element_bytes);
    return phrase;
}
