#include "tools/cc/tokens.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static bool is_word_character(char character)
{
    return isalnum((unsigned char)character) || character == '_' || character == '$' || character & 0x80;
}

static const char *after_quoted(const char *at)
{
    char quote = *at++;
    while (*at && *at != quote && *at != '\n')
        at += at[0] == '\\' && at[1] ? 2 : 1;
    return at + (*at == quote);
}

/* From the quote of R"tag(...)tag". */
static const char *after_raw_string(const char *at)
{
    const char *closing = lasting_format(")%.*s\"", (int)strcspn(at + 1, "("), at + 1),
               *end = strstr(at, closing);
    return end ? end + strlen(closing) : at + strlen(at);
}

static const char *token_end(const char *at)
{
    if (*at == '"' || *at == '\'')
        return after_quoted(at);
    if (!is_word_character(*at))
        return at + (after_prefix(at, "...") ? 3 : after_prefix(at, "::") || after_prefix(at, "->") ? 2 : 1);
    bool is_number = isdigit((unsigned char)*at);
    while (is_word_character(*at) || (is_number && (*at == '.' || *at == '\'')))
        at++;
    return *at == '"' && at[-1] == 'R' ? after_raw_string(at) : at;
}

/* While a bracket is open, its partner is the bracket around it. */
static void pair_brackets(struct token *tokens)
{
    struct token *open = NULL, *token = tokens + 1;
    for (; token->start; token++) {
        if (strchr("([{", *token->start)) {
            token->partner = open;
            open = token;
        } else if (open && strchr(")]}", *token->start)) {
            token->partner = open;
            open = open->partner;
            token->partner->partner = token;
        }
    }
    while (open) {
        struct token *outer = open->partner;
        open->partner = NULL;
        open = outer;
    }
}

struct token *tokens_read(const char *text)
{
    enum { LOOK_AHEAD = 4 };
    struct token *tokens = calloc(strlen(text) + 1 + LOOK_AHEAD, sizeof *tokens), *next = tokens;
    if (!tokens)
        return NULL;
    for (const char *at = text; *at;) {
        if (isspace((unsigned char)*at)) {
            at++;
        } else if (*at == '#') {
            at += strcspn(at, "\n");
        } else {
            const char *end = token_end(at);
            *++next = (struct token){at, (uint32_t)(end - at),
                                     .is_word = is_word_character(*at) && !isdigit((unsigned char)*at)};
            at = end;
        }
    }
    pair_brackets(tokens);
    return tokens;
}

/* In a body that is gone, a pragma has nothing left to apply to. */
static void write_gap_without_pragmas(const char *at, const char *end, FILE *stream)
{
    for (; at < end; at++) {
        if (after_prefix(at, "#pragma"))
            at += strcspn(at, "\n");
        fputc(*at, stream);
    }
}

void tokens_write(const struct token *tokens, const char *text, FILE *stream)
{
    for (const struct token *token = tokens + 1; token->start; token++) {
        if (!token->replacement)
            continue;
        if (!*token->replacement && token[-1].replacement)
            write_gap_without_pragmas(text, token->start, stream);
        else
            fwrite(text, 1, (size_t)(token->start - text), stream);
        /* Padding keeps the columns, where it can. */
        fprintf(stream, "%-*s", (int)token->length, token->replacement);
        text = token->start + token->length;
    }
    fputs(text, stream);
}

bool is(const struct token *token, const char *text)
{
    return token->start && *token->start == *text && strncmp(token->start, text, token->length) == 0 &&
           !text[token->length];
}

bool is_one_of(const struct token *token, const char *list)
{
    for (const char *item = list + 1; token->start && *item; item = strchr(item, ' ') + 1)
        if (strncmp(item, token->start, token->length) == 0 && item[token->length] == ' ')
            return true;
    return false;
}

struct token *token_after(struct token *token)
{
    return (token->partner && token->partner > token ? token->partner : token) + 1;
}

const char *token_text(const struct token *token)
{
    return token->replacement ? token->replacement : lasting_format("%.*s", (int)token->length, token->start);
}

const char *tokens_text(const struct token *first, const struct token *end)
{
    struct words pieces = {0};
    for (const struct token *token = first; token < end; token++) {
        if (token > first && token[-1].start + token[-1].length != token->start)
            words_add(&pieces, " ");
        words_add(&pieces, token_text(token));
    }
    return words_join(pieces, "");
}

void tokens_remove(struct token *first, const struct token *end)
{
    for (struct token *token = first; token < end; token++)
        token->replacement = "";
}

void token_surround(struct token *token, const char *before, const char *after)
{
    token->replacement = lasting_format("%s%s%s", before, token_text(token), after);
}
