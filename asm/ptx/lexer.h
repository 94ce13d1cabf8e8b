/* PTX text to tokens. A lexer is a plain value: copy it to look ahead. It reports nothing itself; what is
 * wrong comes out as TOKEN_INVALID. */
#pragma once

#include <string.h>

#include "isa/arena.h"
#include "isa/diag.h"

/* A sign of one character is its own kind. */
enum token_kind {
    TOKEN_END = 0,
    TOKEN_NAME = 128, /* add, %r1, $L__BB0_2, _ */
    TOKEN_DOT_WORD,   /* .reg, .u32, .x, .L2::128B */
    TOKEN_NUMBER,
    TOKEN_STRING, /* with its quotes */
    TOKEN_SHIFT_LEFT,
    TOKEN_SHIFT_RIGHT,
    TOKEN_LESS_EQUAL,
    TOKEN_GREATER_EQUAL,
    TOKEN_EQUAL,
    TOKEN_NOT_EQUAL,
    TOKEN_AND,
    TOKEN_OR,
    TOKEN_INVALID,
};

struct token {
    const char *start;
    uint32_t length;
    int kind;
    uint32_t line, column;
    const char *annotations; /* the first `//@ ` comment since the previous token, or NULL */
};

/* The arguments for "%.*s". */
#define TOKEN_TEXT(token) (int)MIN((token).length, 200), (token).start

struct lexer {
    const char *next, *end; /* a zero byte must stand at `end` */
    const char *line_start;
    uint32_t line;
};

struct lexer ptx_lexer_start(const struct source_file *source);
void ptx_lexer_next(struct lexer *lexer, struct token *token);
/* Moves quickly to the next `}` outside comments and strings. */
void ptx_lexer_skip_to_brace(struct lexer *lexer);
/* What is wrong with a TOKEN_INVALID. */
const char *ptx_invalid_token_problem(struct arena *arena, const struct token *token);

static inline bool is_digit(char character)
{
    return character >= '0' && character <= '9';
}

static inline bool token_is(const struct token *token, const char *word)
{
    return strncmp(token->start, word, token->length) == 0 && strlen(word) == token->length;
}
