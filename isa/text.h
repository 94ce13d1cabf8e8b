/* A growing string. A zeroed `struct text` is empty. */
#pragma once

#include <stdarg.h>
#include <stddef.h>

#include "isa/util.h"

struct text {
    char *data; /* NULL until something is added; then always ends with a zero byte */
    size_t length, capacity;
};

void text_add(struct text *text, const char *string);
void text_add_bytes(struct text *text, const char *start, size_t length);
void text_add_repeated(struct text *text, char character, size_t count);
void text_format(struct text *text, const char *format, ...) PRINTF_LIKE(2);
void text_vformat(struct text *text, const char *format, va_list arguments);
/* Never NULL. Valid until the text changes. */
const char *text_string(const struct text *text);
/* Hands the string over, to be released with free(), and leaves the text empty. */
char *text_take(struct text *text);
void text_clear(struct text *text);
void text_free(struct text *text);

/* Finds the candidate that a misspelt word most likely meant. Start with only `word` set. */
struct spelling {
    const char *word;
    const char *best; /* NULL if no candidate is close enough */
    unsigned best_distance;
};

void spelling_consider(struct spelling *spelling, const char *candidate);
