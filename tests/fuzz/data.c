/* Reads a data file, writes the values in the same format, and reads them again. The input's first line is
 * `EXTENSION TYPE:SHAPE [point|comma]`, and the file follows. */
#include <stdlib.h>
#include <string.h>

#include "tests/fuzz/fuzz.h"
#include "tools/data/data_file.h"

enum { MOST_ELEMENTS = 4096 };

static bool have_same_values(const struct array *first, const struct array *second)
{
    for (uint64_t i = 0; i < first->count; i++) {
        char texts[2][ELEMENT_TEXT_BYTES];
        element_format(first->type, array_element(first, i), texts[0]);
        element_format(second->type, array_element(second, i), texts[1]);
        if (strcmp(texts[0], texts[1]) != 0)
            return false;
    }
    return true;
}

static void read_twice(struct array *array, const char *path, enum decimal_mark decimal)
{
    array->data = calloc(1, array_bytes(array));
    if (data_file_read(array, path, decimal) && data_file_check(array, path) &&
        data_file_write(array, path)) {
        struct array again = *array;
        again.data = calloc(1, array_bytes(array));
        require(data_file_read(&again, path, DECIMAL_POINT), "what is written can be read", path);
        require(have_same_values(array, &again), "values read back as they were", path);
        free(again.data);
    }
    free(array->data);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const uint8_t *line_end = memchr(data, '\n', size);
    if (!line_end)
        return 0;
    tool_start_within_program("fuzz-data");
    size_t head_bytes = (size_t)(line_end - data) + 1;
    struct words head = words_split(lasting_format("%.*s", (int)head_bytes - 1, (const char *)data), ' ');
    struct array array = {.name = "buffer"};
    const char *contents;
    if (head.count >= 2 && strlen(head.items[0]) == 3 && !strchr(head.items[0], '/') &&
        array_parse(&array, head.items[1], &contents, "the first line") && array.count <= MOST_ELEMENTS) {
        const char *name = lasting_format("data.%s", head.items[0]);
        enum decimal_mark decimal = head.count == 2         ? DECIMAL_UNKNOWN
                                    : *head.items[2] == 'c' ? DECIMAL_COMMA
                                                            : DECIMAL_POINT;
        read_twice(&array, scratch_file(name, line_end + 1, size - head_bytes), decimal);
    }
    tool_finish(STATUS_SUCCESS);
    return 0;
}
