/* Preprocessed C++ as tokens that can be edited. All that lies between tokens is kept, line markers included,
 * so the host compiler's messages name the user's lines. */
#pragma once

#include <stdio.h>

#include "tools/common/tool.h"

struct token {
    const char *start; /* NULL in the first and the last token, which stand for the ends of the text */
    uint32_t length;
    bool is_word;
    struct token *partner;   /* of a bracket */
    const char *replacement; /* NULL to keep its text */
};

/* A punctuator is one character, except for `::`, `->` and `...`. The caller frees the array. */
struct token *tokens_read(const char *text);
void tokens_write(const struct token *tokens, const char *text, FILE *stream);

bool is(const struct token *token, const char *text);
/* `list` has a space before and after each item. */
bool is_one_of(const struct token *token, const char *list);
/* The next token at the same depth of brackets. */
struct token *token_after(struct token *token);
const char *token_text(const struct token *token);
/* Those from `first` up to but not including `end`, as edited, on one line. */
const char *tokens_text(const struct token *first, const struct token *end);
void tokens_remove(struct token *first, const struct token *end);
void token_surround(struct token *token, const char *before, const char *after);
