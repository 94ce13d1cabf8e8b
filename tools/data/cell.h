/* A number as a spreadsheet or a person writes it: 1234.5, 1234,5, 1,234.5, 1.234,5 or 1'234.5. */
#pragma once

#include "tools/data/data_file.h"

struct cell {
    const char *start;
    size_t length;
};

bool cell_parse(struct cell cell, enum decimal_mark decimal, struct number *number);
/* The decimal mark that the cell cannot be read without. It is DECIMAL_UNKNOWN for 12, 1,234 and 1.234. */
enum decimal_mark cell_decimal_mark(struct cell cell);
bool cell_is_number(struct cell cell);
bool cell_has_digit(struct cell cell);
/* Only a sign and digits. */
bool cell_is_integer(struct cell cell);
