#include "tools/common/columns.h"

#include <inttypes.h>
#include <string.h>

#include "tools/common/escape.h"

size_t text_width(const char *text)
{
    size_t width = 0;
    for (; *text; text++)
        width += (*text & 0xC0) != 0x80;
    return width;
}

const char *grouped_digits(uint64_t number)
{
    if (number < 1000)
        return lasting_format("%" PRIu64, number);
    return lasting_format("%s,%03" PRIu64, grouped_digits(number / 1000), number % 1000);
}

void columns_print(FILE *stream, struct words cells, const char *alignments)
{
    size_t count = strlen(alignments), *widths = lasting_alloc(count, sizeof *widths);
    for (size_t i = 0; i < cells.count; i++)
        if (text_width(cells.items[i]) > widths[i % count])
            widths[i % count] = text_width(cells.items[i]);
    /* Spaces wait for the next text, so that no line ends with them. */
    int spaces = 0;
    for (size_t i = 0; i < cells.count; i++) {
        size_t column = i % count;
        int padding = (int)(widths[column] - text_width(cells.items[i]));
        spaces = (column ? spaces + 2 : 0) + (alignments[column] == 'r' ? padding : 0);
        if (*cells.items[i]) {
            fprintf(stream, "%*s%s", spaces, "", escape_line(cells.items[i]));
            spaces = 0;
        }
        spaces += alignments[column] == 'r' ? 0 : padding;
        if (column + 1 == count)
            fputc('\n', stream);
    }
}

void columns_print_csv(FILE *stream, struct words cells, size_t column_count)
{
    for (size_t i = 0; i < cells.count; i++)
        fprintf(stream, "%s%c", escape_csv(cells.items[i]), (i + 1) % column_count ? ',' : '\n');
}
