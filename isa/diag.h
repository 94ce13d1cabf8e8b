/* Messages about bad input. They collect as text; the caller decides where that goes. */
#pragma once

#include "isa/text.h"

struct source_file {
    const char *name;
    const char *text;
    size_t length;
};

/* Lines and columns count from 1; columns count bytes. With line 0 there is only the file's name, and
 * with column 0 no caret. */
struct source_loc {
    const struct source_file *file;
    uint32_t line, column;
};

#define NO_LOC ((struct source_loc){0})

/* Later errors are counted but not shown, nor are so many warnings and notes in a row. */
enum { DIAG_SHOWN_ERRORS = 20, DIAG_SHOWN_REMARKS = 100 };

/* A zeroed `struct diag` is ready for use. */
struct diag {
    struct text text;
    unsigned error_count, remarks_in_a_row;
};

/* Adds `file:line:column: error: MESSAGE`, the line and a caret. Returns false, for the caller to pass on. */
bool diag_error(struct diag *diag, struct source_loc loc, const char *format, ...) PRINTF_LIKE(3);
void diag_warning(struct diag *diag, struct source_loc loc, const char *format, ...) PRINTF_LIKE(3);
void diag_note(struct diag *diag, struct source_loc loc, const char *format, ...) PRINTF_LIKE(3);
/* For wrappers. `severity` is "error", "warning" or "note". */
void diag_report(struct diag *diag, const char *severity, struct source_loc loc, const char *format,
                 va_list arguments);
void diag_free(struct diag *diag);

/* The start of a line, and its length without the line break; NULL if the file has no such line. */
const char *source_line(const struct source_file *file, uint32_t line, size_t *length);
