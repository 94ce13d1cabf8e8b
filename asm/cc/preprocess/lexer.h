/* Splits a file into preprocessing tokens. Keywords are still identifiers here. */
#pragma once

#include "asm/cc/preprocess/token.h"

struct lexer {
    struct names *names;
    struct diag *diag;
    const struct source_file *file;
    const char *at, *end, *line_start; /* in a copy of the text without its line splices */
    LIST(const char *) splices;
    uint32_t splices_passed, line;
    const char *unclosed_until[2]; /* for ' and ": the end of the latest line on which one was left open */
    bool starts_line, is_builtin, has_warned;
};

void lexer_start(struct lexer *lexer, struct names *names, struct diag *diag, const struct source_file *file);
struct token lexer_next(struct lexer *lexer);
/* Passes over space and comments. True if the line has no more tokens. */
bool lexer_at_line_end(struct lexer *lexer);
