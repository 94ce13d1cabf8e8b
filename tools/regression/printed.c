#include "tools/regression/printed.h"

#include <string.h>

enum { SHOWN_LINES = 20, SHOWN_LINE_BYTES = 200 };

static const char *indented_line(const char *start, size_t length)
{
    bool is_cut = length > SHOWN_LINE_BYTES;
    return lasting_format("  | %.*s%s\n", is_cut ? SHOWN_LINE_BYTES : (int)length, start,
                          is_cut ? "..." : "");
}

const char *printed_excerpt(const struct simt_result *result)
{
    struct words lines = {0};
    size_t count = 0;
    for (size_t offset = 0; offset < result->output_length; count++) {
        const char *start = result->output + offset,
                   *end = memchr(start, '\n', result->output_length - offset);
        size_t length = end ? (size_t)(end - start) : result->output_length - offset;
        if (count < SHOWN_LINES)
            words_add(&lines, indented_line(start, length));
        offset += length + 1;
    }
    if (count > SHOWN_LINES)
        words_add(&lines, lasting_format("  and %zu more\n", count - SHOWN_LINES));
    return count ? words_join(lines, "") : NULL;
}
