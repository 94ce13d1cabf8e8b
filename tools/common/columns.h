/* Tables as text. */
#pragma once

#include <stdio.h>

#include "tools/common/tool.h"

/* `cells` holds row after row. `alignments` has a letter for each column: 'l' for left or 'r' for right. */
void columns_print(FILE *stream, struct words cells, const char *alignments);
/* The same as CSV. */
void columns_print_csv(FILE *stream, struct words cells, size_t column_count);
/* In characters, not bytes. */
size_t text_width(const char *text);
/* As in 5,719. */
const char *grouped_digits(uint64_t number);
