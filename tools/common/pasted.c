#include "tools/common/pasted.h"

#include <ctype.h>
#include <string.h>
#include <unistd.h>

/* What is typed for each: 0 for nothing. Each takes at least two bytes, so plain text is never longer. */
static const struct {
    const char *fancy;
    char plain;
} characters[] = {
    {"\u2212", '-'},  {"\u2010", '-'},  {"\u2011", '-'}, {"\u2012", '-'}, {"\u2013", '-'}, {"\u2014", '-'},
    {"\u00A0", ' '},  {"\u202F", ' '},  {"\u2009", ' '}, {"\u2007", ' '}, {"\u2002", ' '}, {"\u2003", ' '},
    {"\u3000", ' '},  {"\u201C", '"'},  {"\u201D", '"'}, {"\u201E", '"'}, {"\u00AB", '"'}, {"\u00BB", '"'},
    {"\u2018", '\''}, {"\u2019", '\''}, {"\u00D7", 'x'}, {"\uFF0C", ','}, {"\u200B", 0},   {"\u200E", 0},
    {"\u200F", 0},    {"\u2060", 0},    {"\u00AD", 0},   {"\uFEFF", 0},
};

struct character {
    char plain;
    size_t bytes;
    bool is_fancy;
};

static struct character character_at(const char *text)
{
    for (size_t i = 0; (unsigned char)*text >= 0x80 && i < COUNT_OF(characters); i++)
        if (after_prefix(text, characters[i].fancy))
            return (struct character){characters[i].plain, strlen(characters[i].fancy), true};
    return (struct character){*text, 1, false};
}

static bool is_fancy(const char *text, char plain)
{
    struct character character = character_at(text);
    return character.is_fancy && character.plain == plain;
}

void pasted_make_plain(char *text)
{
    char *end = text;
    while (*text) {
        struct character character = character_at(text);
        text += character.bytes;
        if (character.plain)
            *end++ = character.plain;
    }
    *end = '\0';
}

/* The length of the longest start of `text` that names a file or a folder. */
static size_t existing_path_bytes(const char *text)
{
    char *path = lasting_format("%s", text);
    while (*path && access(path, F_OK) != 0) {
        char *slash = strrchr(path, '/');
        *(slash ? slash : path) = '\0';
    }
    return strlen(path);
}

/* A file that is yet to be written, such as "Bob’s runs 1–3.csv". */
static bool looks_like_path(const char *text)
{
    for (; *text && *text != '=' && !is_fancy(text, ' '); text++)
        if (*text == '/' || (*text == '.' && isalpha((unsigned char)text[1])))
            return true;
    return false;
}

/* The shell has split the line at plain spaces, also between curly quotes, and at no others. */
struct retyping {
    struct words words;
    const char *long_dash;
    char *word, *end; /* the word in progress */
    char quote;       /* that is open, or 0 */
    bool is_in_path;
};

static void end_word(struct retyping *retyping)
{
    if (retyping->end == retyping->word)
        return;
    words_add(&retyping->words, retyping->word);
    retyping->word = ++retyping->end;
}

/* One long dash is all that is left of "--", and of "-" too. */
static const char *retype_dashes(struct retyping *retyping, const char *text)
{
    unsigned count = 0;
    bool has_long_dash = false;
    for (; character_at(text).plain == '-'; text += character_at(text).bytes, count++)
        has_long_dash |= is_fancy(text, '-');
    bool is_long_option =
        count == 1 && has_long_dash && islower((unsigned char)text[0]) && islower((unsigned char)text[1]);
    retyping->end = stpcpy(retyping->end, is_long_option ? retyping->long_dash : "");
    for (; count && !is_long_option; count--)
        *retyping->end++ = '-';
    return text;
}

static const char *retype_value_start(struct retyping *retyping, const char *text)
{
    while (is_fancy(text, 0))
        text += character_at(text).bytes;
    if (!retyping->quote && (is_fancy(text, '"') || is_fancy(text, '\'')) && !existing_path_bytes(text)) {
        retyping->quote = character_at(text).plain;
        text += character_at(text).bytes;
    }
    size_t kept = existing_path_bytes(text);
    retyping->is_in_path = looks_like_path(text + kept);
    memcpy(retyping->end, text, kept);
    retyping->end += kept;
    return !kept && retyping->end == retyping->word ? retype_dashes(retyping, text) : text + kept;
}

static void retype(struct retyping *retyping, const char *text)
{
    while (*text) {
        struct character character = character_at(text);
        const char *next = text + character.bytes;
        if (retyping->quote && is_fancy(text, retyping->quote) && (!*next || is_fancy(next, ' '))) {
            retyping->quote = 0;
        } else if (!retyping->quote && is_fancy(text, ' ')) {
            end_word(retyping);
            next = retype_value_start(retyping, next);
        } else if (character.is_fancy && character.plain && retyping->is_in_path) {
            memcpy(retyping->end, text, character.bytes);
            retyping->end += character.bytes;
        } else if (character.plain) {
            *retyping->end++ = character.plain;
            next = *text == '=' ? retype_value_start(retyping, next) : next;
        }
        text = next;
    }
}

static bool has_fancy(const char *text)
{
    while (*text && !character_at(text).is_fancy)
        text++;
    return *text;
}

struct words pasted_words(struct words words, const char *long_dash)
{
    const char *pasted = words_join(words, " ");
    char *room = lasting_alloc(strlen(pasted) + 2, 1);
    struct retyping retyping = {.long_dash = long_dash, .word = room, .end = room};
    for (size_t i = 0; i < words.count; i++) {
        const char *word = words.items[i];
        if (retyping.quote) {
            *retyping.end++ = ' ';
            retyping.is_in_path |= looks_like_path(word);
            retype(&retyping, word);
        } else if (has_fancy(word)) {
            retype(&retyping, retype_value_start(&retyping, word));
        } else {
            words_add(&retyping.words, word);
        }
        if (!retyping.quote)
            end_word(&retyping);
    }
    end_word(&retyping);
    const char *typed = words_join(retyping.words, " ");
    if (strcmp(typed, pasted) != 0)
        note("the options have typographic dashes, quotes or spaces, and are read as: %s", typed);
    return retyping.words;
}
