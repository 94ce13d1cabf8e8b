/* The patterns of isa/opcodes.def, such as `rn|rz? ftz?`. */
#pragma once

#include <string.h>

#include "isa/util.h"

struct word {
    const char *start;
    size_t length;
};

/* The arguments for "%.*s". */
#define WORD_TEXT(word) (int)(word).length, (word).start

static inline bool word_is(struct word word, const char *text)
{
    return text[0] == word.start[0] && strncmp(text, word.start, word.length) == 0 && !text[word.length];
}

static inline struct word word_of(const char *text)
{
    return (struct word){text, strlen(text)};
}

/* Takes the next part off a list, such as a group off a pattern or a word off a group. */
static inline bool take_part(struct word *list, char separator, struct word *part)
{
    if (!list->length)
        return false;
    const char *end = memchr(list->start, separator, list->length);
    *part = (struct word){list->start, end ? (size_t)(end - list->start) : list->length};
    size_t taken = part->length + (end != NULL);
    list->start += taken;
    list->length -= taken;
    return true;
}

/* Removes a closing question mark. */
static inline bool take_optional_mark(struct word *group)
{
    bool is_optional = group->start[group->length - 1] == '?';
    group->length -= is_optional;
    return is_optional;
}

static inline bool group_has(struct word group, struct word word)
{
    for (struct word choice; take_part(&group, '|', &choice);)
        if (choice.length == word.length && memcmp(choice.start, word.start, word.length) == 0)
            return true;
    return false;
}
