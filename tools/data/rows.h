/* The rows and cells of a text. Blank rows and comments are passed over. */
#pragma once

#include "tools/data/cell.h"

#define SEPARATORS ",;\t| "
#define BLANKS " \t"

/* A place in the text. It starts with only `line` set, before the first row. */
struct cursor {
    const char *next; /* NULL after the last cell of the line */
    const char *line;
    size_t line_number;
};

static inline bool ends_line(char character)
{
    return character == '\n' || character == '\0';
}

bool next_row(struct cursor *cursor);
/* The separator ' ' stands for any run of spaces and tabs. The cell comes without its blanks and quotes. */
bool next_cell(struct cursor *cursor, char separator, struct cell *cell);
/* The character that separates the values from this row on. */
char guess_separator(struct cursor cursor, enum decimal_mark decimal);
