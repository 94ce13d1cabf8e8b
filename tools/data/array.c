#include "tools/data/array.h"

#include <inttypes.h>
#include <string.h>

/* Far beyond any GPU, and small enough that sizes in bytes cannot overflow. */
#define MOST_ELEMENTS (UINT64_C(1) << 48)

enum { SCREEN_COLUMNS = 100, LONGEST_ROW = 64 };

static bool parse_shape(struct array *array, const char *text, const char *context)
{
    struct words sizes = words_split(text, after_prefix(text, "0x") ? ':' : 'x');
    if (sizes.count > MAX_RANK)
        return fail("%s: a buffer has at most %d dimensions", context, MAX_RANK);
    array->shape.rank = (unsigned)sizes.count;
    array->count = 1;
    for (size_t i = 0; i < sizes.count; i++) {
        struct number size;
        if (!number_parse(sizes.items[i], &size) || !size.is_whole || size.whole < 0)
            return fail("%s: '%s' is not a count, such as 1000 or 16x16", context, text);
        if (size.whole > MOST_ELEMENTS || size.whole * array->count > MOST_ELEMENTS)
            return fail("%s: %s elements are more than any GPU holds", context, text);
        array->shape.sizes[i] = (uint64_t)size.whole;
        array->count *= (uint64_t)size.whole;
    }
    return true;
}

bool array_parse(struct array *array, const char *text, const char **contents, const char *context)
{
    struct words parts = words_split(text, ':');
    if (parts.count < 2)
        return fail("%s: expected a buffer, TYPE:COUNT[:INIT], such as f32:1000:iota", context);
    array->type = element_type_named(parts.items[0]);
    if (!array->type)
        return fail("%s: unknown type '%s'; the types are " ELEMENT_TYPE_NAMES, context, parts.items[0]);
    *contents = parts.count > 2 ? text + (parts.items[2] - parts.items[0]) : "";
    return parse_shape(array, parts.items[1], context);
}

uint64_t array_row_length(const struct array *array)
{
    return array->count ? array->count / array->shape.sizes[0] : 1;
}

const char *shape_text(const struct shape *shape, const char *separator)
{
    struct words sizes = {0};
    for (unsigned i = 0; i < shape->rank; i++)
        words_add(&sizes, lasting_format("%" PRIu64, shape->sizes[i]));
    return words_join(sizes, separator);
}

/* A matrix keeps its rows. Otherwise a power of two, so that warps start at the left. */
static uint64_t elements_per_line(const struct array *array, int width)
{
    if (array->shape.rank > 1 && array_row_length(array) <= LONGEST_ROW)
        return array_row_length(array);
    uint64_t count = 32;
    while (count * (uint64_t)(width + 1) > SCREEN_COLUMNS)
        count /= 2;
    return count;
}

void array_print(const struct array *array, uint64_t first, uint64_t end, FILE *stream)
{
    char text[ELEMENT_TEXT_BYTES];
    int width = 1, index_width = snprintf(NULL, 0, "%" PRIu64, end ? end - 1 : 0);
    for (uint64_t i = first; i < end; i++) {
        int length = element_format(array->type, array_element(array, i), text);
        width = length > width ? length : width;
    }
    uint64_t per_line = elements_per_line(array, width);
    fprintf(stream, "%s = %s[%s]", array->name, array->type->name, shape_text(&array->shape, "]["));
    for (uint64_t i = first; i < end; i++) {
        if ((i - first) % per_line == 0)
            fprintf(stream, "\n  [%*" PRIu64 "] ", index_width, i);
        element_format(array->type, array_element(array, i), text);
        fprintf(stream, " %*s", width, text);
    }
    fputc('\n', stream);
}
