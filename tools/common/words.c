#include "tools/common/words.h"

#include <ctype.h>
#include <string.h>

#include "tools/common/tool.h"

void words_add(struct words *words, const char *word)
{
    bool is_full = (words->count & (words->count - 1)) == 0;
    if (is_full) {
        const char **larger = lasting_alloc(words->count ? 2 * words->count : 1, sizeof *larger);
        for (size_t i = 0; i < words->count; i++)
            larger[i] = words->items[i];
        words->items = larger;
    }
    words->items[words->count++] = word;
}

struct words words_split(const char *text, char separator)
{
    struct words words = {0};
    for (char *piece = lasting_format("%s", text); piece;) {
        words_add(&words, piece);
        piece = strchr(piece, separator);
        if (piece)
            *piece++ = '\0';
    }
    return words;
}

const char *words_add_line(struct words *words, const char *line)
{
    char *word = lasting_alloc(strcspn(line, "\n") + 1, 1), *end = word, quote = 0;
    for (;; line++) {
        bool is_last = !*line || *line == '\n';
        if (is_last || (!quote && isblank((unsigned char)*line))) {
            if (end > word) {
                words_add(words, word);
                word = ++end;
            }
            if (is_last)
                return *line ? line + 1 : line;
        } else if (quote ? *line == quote : *line == '"' || *line == '\'') {
            quote = (char)(quote ? 0 : *line);
        } else {
            *end++ = *line;
        }
    }
}

size_t words_find(struct words words, const char *word)
{
    size_t index = 0;
    while (index < words.count && strcmp(words.items[index], word) != 0)
        index++;
    return index;
}

struct words words_from(struct words words, size_t first)
{
    return first < words.count ? (struct words){words.items + first, words.count - first} : (struct words){0};
}

void words_append(struct words *words, struct words more)
{
    for (size_t i = 0; i < more.count; i++)
        words_add(words, more.items[i]);
}

const char *words_join(struct words words, const char *separator)
{
    size_t size = 1;
    for (size_t i = 0; i < words.count; i++)
        size += strlen(words.items[i]) + strlen(separator);
    char *joined = lasting_alloc(size, 1), *end = joined;
    for (size_t i = 0; i < words.count; i++)
        end = stpcpy(stpcpy(end, i ? separator : ""), words.items[i]);
    return joined;
}

const char *after_prefix(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0 ? text + strlen(prefix) : NULL;
}
