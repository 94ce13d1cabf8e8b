/* Splits the text of a run file into statements. */
#pragma once

#include "tools/common/tool.h"

struct statement {
    unsigned line;      /* where it starts */
    struct words words; /* none at the end of the file */
};

struct statement_reader {
    const char *path, *next;
    unsigned lines_read;
};

/* Reads the next, and makes it the place of messages. Returns false after a message. */
bool statement_read(struct statement_reader *reader, struct statement *statement);
/* Makes this line the place of messages. */
void statement_set_place(const char *path, unsigned line);
