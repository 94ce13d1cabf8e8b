/* Strings and lists of them, in the lasting memory of tool.h. */
#pragma once

#include <stddef.h>

/* A zeroed list is empty. */
struct words {
    const char **items;
    size_t count;
};

void words_add(struct words *words, const char *word);
/* Keeps empty pieces, so there is always at least one. */
struct words words_split(const char *text, char separator);
/* Splits a line at blanks, except within quotes. Returns the next line. */
const char *words_add_line(struct words *words, const char *line);
/* The count if it is not there. */
size_t words_find(struct words words, const char *word);
/* The words from `first` on, to read only. */
struct words words_from(struct words words, size_t first);
void words_append(struct words *words, struct words more);
const char *words_join(struct words words, const char *separator);

/* What follows `prefix`, or NULL if `text` starts otherwise. */
const char *after_prefix(const char *text, const char *prefix);
