#include "tools/regression/values.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "tools/data/generate.h"

enum { SHOWN_DIFFERENCES = 4 };

static bool copy_other(const struct array *expected, const struct buffers *buffers, const char *text)
{
    struct buffer_part other;
    if (!buffers_find_part(buffers, text, "expect", &other))
        return false;
    if (other.array->type != expected->type || other.end - other.first != expected->count)
        return fail("'%s' has %" PRIu64 " values of %s, but '%s' has %" PRIu64 " of %s", expected->name,
                    expected->count, expected->type->name, text, other.end - other.first,
                    other.array->type->name);
    memcpy(expected->data, array_element(other.array, other.first), array_bytes(expected));
    return true;
}

static bool fill_expected(struct array *expected, const struct expect *expect, const struct buffers *buffers,
                          const char *file)
{
    const char *first = expect->values.items[0], *context = lasting_format("expect %s", expect->part);
    if (*first == '@')
        return copy_other(expected, buffers, first + 1);
    struct number number;
    if (number_parse(first, &number)) {
        if (expect->values.count != expected->count)
            return fail("'%s' has %" PRIu64
                        " values, but the line gives %zu; NAME[FIRST:END] compares a part, and "
                        "fill=V or list=V,V repeats",
                        expect->part, expected->count, expect->values.count);
        return generate_list(expected, expect->values, context);
    }
    /* On its own, so that its default seed is 0. */
    struct binding binding = {BINDS_ARGUMENT, .context = context, .file = file};
    struct settings settings = {.bindings = &binding, .decimal = buffers->settings->decimal};
    return buffers_fill(&(struct buffers){.settings = &settings}, &binding, expected, first);
}

/* With its row and column, if the buffer has a shape. */
static const char *element_name(const struct array *array, uint64_t index)
{
    const char *name = lasting_format("%s[%" PRIu64 "]", array->name, index);
    if (array->shape.rank < 2)
        return name;
    uint64_t length = array_row_length(array);
    return lasting_format("%s (row %" PRIu64 ", column %" PRIu64 ")", name, index / length, index % length);
}

static bool compare(const struct buffer_part *part, const struct array *expected, struct tolerance tolerance)
{
    struct words shown = {0};
    uint64_t wrong = 0;
    for (uint64_t i = 0; i < expected->count; i++) {
        const void *wanted = array_element(expected, i), *found = array_element(part->array, part->first + i);
        if (tolerance_admits(tolerance, expected->type, wanted, found) || wrong++ >= SHOWN_DIFFERENCES)
            continue;
        char wanted_text[ELEMENT_TEXT_BYTES], found_text[ELEMENT_TEXT_BYTES];
        element_format(expected->type, wanted, wanted_text);
        element_format(expected->type, found, found_text);
        words_add(&shown, lasting_format("\n  %s is %s, not %s", element_name(part->array, part->first + i),
                                         found_text, wanted_text));
    }
    if (wrong && expected->count == 1)
        return fail("%s", shown.items[0] + strlen("\n  "));
    return !wrong || fail("%" PRIu64 " of the %" PRIu64 " values of %s %s wrong%s", wrong, expected->count,
                          expected->name, wrong == 1 ? "is" : "are", words_join(shown, ""));
}

enum verdict values_check(const struct expect *expect, const struct buffers *buffers, const char *file)
{
    struct buffer_part part;
    if (!buffers_find_part(buffers, expect->part, "expect", &part))
        return VERDICT_MISTAKE;
    struct array expected = *part.array;
    expected.name = expect->part;
    if (part.end - part.first != expected.count) {
        expected.count = part.end - part.first;
        expected.shape = (struct shape){1, {expected.count}};
    }
    expected.data = calloc(array_bytes(&expected) + 1, 1);
    if (!expected.data) {
        fail("there is no room for the expected values on this host");
        return VERDICT_ERROR;
    }
    enum verdict verdict = VERDICT_MISTAKE;
    if (fill_expected(&expected, expect, buffers, file))
        verdict = compare(&part, &expected, expect->tolerance) ? VERDICT_PASSED : VERDICT_FAILED;
    free(expected.data);
    return verdict;
}
