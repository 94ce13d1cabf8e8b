#include "isa/text.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "isa/alloc.h"

/* Lengthens the text and returns where the new characters go. */
static char *extend(struct text *text, size_t length)
{
    if (text->length + length >= text->capacity) {
        text->capacity = 2 * (text->length + length) + 32;
        text->data = alloc_resize(text->data, text->capacity, 1);
    }
    char *start = text->data + text->length;
    text->length += length;
    start[length] = '\0';
    return start;
}

void text_add(struct text *text, const char *string)
{
    text_add_bytes(text, string, strlen(string));
}

void text_add_bytes(struct text *text, const char *start, size_t length)
{
    if (length)
        memcpy(extend(text, length), start, length);
}

void text_add_repeated(struct text *text, char character, size_t count)
{
    memset(extend(text, count), character, count);
}

void text_format(struct text *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    text_vformat(text, format, arguments);
    va_end(arguments);
}

void text_vformat(struct text *text, const char *format, va_list arguments)
{
    char short_result[256];
    va_list copy;
    va_copy(copy, arguments);
    int length = vsnprintf(short_result, sizeof short_result, format, copy);
    va_end(copy);
    if (length < 0)
        return;
    if ((size_t)length < sizeof short_result)
        text_add_bytes(text, short_result, (size_t)length);
    else
        vsnprintf(extend(text, (size_t)length), (size_t)length + 1, format, arguments);
}

const char *text_string(const struct text *text)
{
    return text->data ? text->data : "";
}

char *text_take(struct text *text)
{
    char *string = text->data ? text->data : alloc_string("");
    *text = (struct text){0};
    return string;
}

void text_clear(struct text *text)
{
    text->length = 0;
    if (text->data)
        text->data[0] = '\0';
}

void text_free(struct text *text)
{
    free(text->data);
    *text = (struct text){0};
}

enum { LONGEST_SUGGESTION = 64 };

/* Insertions, deletions, replacements and swaps of neighbours, ignoring case. */
static unsigned edit_distance(const char *a, size_t a_length, const char *b, size_t b_length)
{
    unsigned char cost[LONGEST_SUGGESTION + 1][LONGEST_SUGGESTION + 1];
    for (size_t i = 0; i <= a_length; i++) {
        for (size_t j = 0; j <= b_length; j++) {
            if (!i || !j) {
                cost[i][j] = (unsigned char)(i + j);
                continue;
            }
            bool differ = tolower((unsigned char)a[i - 1]) != tolower((unsigned char)b[j - 1]);
            int best = MIN(MIN(cost[i - 1][j], cost[i][j - 1]) + 1, cost[i - 1][j - 1] + differ);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                best = MIN(best, cost[i - 2][j - 2] + 1);
            cost[i][j] = (unsigned char)best;
        }
    }
    return cost[a_length][b_length];
}

void spelling_consider(struct spelling *spelling, const char *candidate)
{
    size_t length = strlen(spelling->word), candidate_length = strlen(candidate);
    if (length > LONGEST_SUGGESTION || candidate_length > LONGEST_SUGGESTION)
        return;
    unsigned distance = edit_distance(spelling->word, length, candidate, candidate_length);
    if (distance <= (length + 2) / 3 && distance < length &&
        (!spelling->best || distance < spelling->best_distance)) {
        spelling->best = candidate;
        spelling->best_distance = distance;
    }
}
