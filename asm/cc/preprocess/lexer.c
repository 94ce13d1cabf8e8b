/* Characters to preprocessing tokens. There are no trigraphs or digraphs. */
#include "asm/cc/preprocess/lexer.h"

#include "isa/typography.h"

enum { LONGEST_RAW_DELIMITER = 16 };

/* The length of a backslash and the line break after it, or 0. */
static size_t splice_length(const char *at, const char *end)
{
    const char *next = at + 1;
    while (next < end && (*next == ' ' || *next == '\t' || *next == '\r'))
        next++;
    return next < end && *next == '\n' ? (size_t)(next + 1 - at) : 0;
}

void lexer_start(struct lexer *lexer, struct names *names, struct diag *diag, const struct source_file *file)
{
    *lexer = (struct lexer){.names = names, .diag = diag, .file = file, .line = 1, .starts_line = true};
    char *copy = arena_alloc(names->arena, file->length + 1), *out = copy;
    const char *in = file->text, *end = in + file->length;
    while (in < end) {
        const char *backslash = memchr(in, '\\', (size_t)(end - in));
        size_t splice = backslash ? splice_length(backslash, end) : 0;
        size_t kept = (size_t)((!backslash ? end : splice ? backslash : backslash + 1) - in);
        out = (char *)memcpy(out, in, kept) + kept;
        in += kept + splice;
        if (splice)
            ARENA_PUSH(names->arena, &lexer->splices, out);
    }
    lexer->at = lexer->line_start = copy;
    lexer->end = out;
}

static struct source_loc here(struct lexer *lexer)
{
    for (; lexer->splices_passed < lexer->splices.count; lexer->splices_passed++, lexer->line++) {
        const char *splice = lexer->splices.items[lexer->splices_passed];
        if (splice > lexer->at)
            break;
        lexer->line_start = MAX(lexer->line_start, splice);
    }
    return (struct source_loc){lexer->file, lexer->line, (uint32_t)(lexer->at - lexer->line_start) + 1};
}

static void advance_to(struct lexer *lexer, const char *target)
{
    for (; lexer->at < target; lexer->at++)
        if (*lexer->at == '\n') {
            lexer->line++;
            lexer->line_start = lexer->at + 1;
        }
}

static const char *line_end(const struct lexer *lexer)
{
    const char *end = memchr(lexer->at, '\n', (size_t)(lexer->end - lexer->at));
    return end ? end : lexer->end;
}

static void skip_pasted_space(struct lexer *lexer)
{
    if (!lexer->has_warned)
        diag_warning(lexer->diag, here(lexer), "%s, here and below, since other compilers refuse it",
                     typography_problem(lexer->names->arena, lexer->at));
    lexer->has_warned = true;
    lexer->at += typography_space_length(lexer->at);
}

bool lexer_at_line_end(struct lexer *lexer)
{
    for (;;) {
        const char *at = lexer->at;
        if (*at == ' ' || *at == '\t' || *at == '\r' || *at == '\f' || *at == '\v') {
            lexer->at++;
        } else if (at[0] == '/' && at[1] == '/') {
            lexer->at = line_end(lexer);
        } else if (at[0] == '/' && at[1] == '*') {
            const char *close = memmem(at + 2, (size_t)(lexer->end - at - 2), "*/", 2);
            if (!close)
                diag_error(lexer->diag, here(lexer), "unterminated /* comment");
            advance_to(lexer, close ? close + 2 : lexer->end);
        } else if ((unsigned char)*at >= 0x80 && typography_space_length(at)) {
            skip_pasted_space(lexer);
        } else {
            return *at == '\n' || at == lexer->end;
        }
    }
}

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static bool is_word_character(char c)
{
    return ((c | 32) >= 'a' && (c | 32) <= 'z') || is_digit(c) || c == '_' || c == '$';
}

/* The length of a letter outside ASCII, or 0. Typographic quotes, dashes and spaces are no letters. */
static size_t foreign_letter_length(const char *at)
{
    unsigned char first = (unsigned char)at[0];
    size_t length = first >= 0xC3 && first <= 0xDF ? 2 : first >= 0xE4 && first <= 0xED ? 3 : 0;
    for (size_t i = 1; i < length; i++)
        if ((at[i] & 0xC0) != 0x80)
            return 0;
    return length && !typography_is_look_alike(at) ? length : 0;
}

static const char *word_end(const char *at)
{
    for (;;) {
        size_t length = is_word_character(*at) ? 1 : foreign_letter_length(at);
        if (!length)
            return at;
        at += length;
    }
}

static const char *number_end(const char *at)
{
    for (;; at++) {
        bool is_exponent_sign = (at[1] == '+' || at[1] == '-') && ((*at | 32) == 'e' || (*at | 32) == 'p');
        if (is_exponent_sign)
            at++;
        if (!is_word_character(at[1]) && at[1] != '.' && !(at[1] == '\'' && is_word_character(at[2])))
            return at + 1;
    }
}

/* NULL if the quote is not closed on its line. Then no later one of its kind on that line is either. */
static const char *quoted_end(struct lexer *lexer, const char *quote)
{
    const char **unclosed_until = &lexer->unclosed_until[*quote == '"'], *at = quote + 1;
    if (*unclosed_until && quote < *unclosed_until)
        return NULL;
    for (; *at && *at != '\n'; at++) {
        if (*at == *quote)
            return at + 1;
        if (*at == '\\' && at[1])
            at++;
    }
    *unclosed_until = at;
    return NULL;
}

/* R"delimiter( ... )delimiter" */
static const char *raw_string_end(struct lexer *lexer, const char *quote)
{
    size_t delimiter = 0;
    while (delimiter < LONGEST_RAW_DELIMITER && !strchr("( \n", quote[1 + delimiter]))
        delimiter++;
    if (*quote != '"' || quote[1 + delimiter] != '(')
        return NULL;
    for (const char *at = quote + 1 + delimiter; (at = strchr(at, ')')); at++)
        if (strncmp(at + 1, quote + 1, delimiter) == 0 && at[1 + delimiter] == '"')
            return at + delimiter + 2;
    diag_error(lexer->diag, here(lexer), "this raw string never ends");
    advance_to(lexer, lexer->end);
    return NULL;
}

static bool is_literal_prefix(const char *start, const char *end)
{
    static const char *const prefixes[] = {"L", "u", "U", "u8", "R", "LR", "uR", "UR", "u8R"};
    for (size_t i = 0; i < COUNT_OF(prefixes); i++)
        if (strlen(prefixes[i]) == (size_t)(end - start) &&
            memcmp(prefixes[i], start, (size_t)(end - start)) == 0)
            return true;
    return false;
}

static enum token_kind punctuator_at(const struct names *names, const char *at)
{
    static const uint8_t alone[128] = {
        ['('] = TOKEN_LEFT_PAREN,    [')'] = TOKEN_RIGHT_PAREN, ['['] = TOKEN_LEFT_BRACKET,
        [']'] = TOKEN_RIGHT_BRACKET, ['{'] = TOKEN_LEFT_BRACE,  ['}'] = TOKEN_RIGHT_BRACE,
        [','] = TOKEN_COMMA,         [';'] = TOKEN_SEMICOLON,
    };
    if ((unsigned char)*at < COUNT_OF(alone) && alone[(unsigned char)*at])
        return alone[(unsigned char)*at];
    bool may_be_long = at[0] && at[1] != ' ' && !is_word_character(at[1]);
    for (unsigned kind = may_be_long ? TOKEN_ELLIPSIS : TOKEN_COLON; kind <= TOKEN_HASH; kind++) {
        const struct name *name = names->punctuators[kind];
        if (name->text[0] == *at && strncmp(name->text, at, name->length) == 0)
            return kind;
    }
    return TOKEN_STRAY;
}

static void scan(struct lexer *lexer, struct token *token)
{
    const char *start = lexer->at, *word = word_end(start), *end;
    if (is_digit(*start) || (*start == '.' && is_digit(start[1]))) {
        token->kind = TOKEN_NUMBER;
        end = number_end(start);
    } else if ((*word == '"' || *word == '\'') && (word == start || is_literal_prefix(start, word))) {
        end = word > start && word[-1] == 'R' ? raw_string_end(lexer, word) : quoted_end(lexer, word);
        token->kind = !end ? TOKEN_STRAY : *word == '"' ? TOKEN_STRING : TOKEN_CHARACTER;
        end = end ? end : MAX(word + 1, lexer->at);
        advance_to(lexer, end);
    } else if (word > start) {
        token->kind = TOKEN_IDENTIFIER;
        end = word;
    } else if ((token->kind = punctuator_at(lexer->names, start)) != TOKEN_STRAY) {
        token->name = lexer->names->punctuators[token->kind];
        lexer->at += token->name->length;
        return;
    } else {
        for (end = start + 1; (*end & 0xC0) == 0x80 && end < start + 4;)
            end++;
    }
    token->name = names_intern(lexer->names, start, (size_t)(end - start));
    lexer->at = end;
}

struct token lexer_next(struct lexer *lexer)
{
    const char *start = lexer->at;
    while (lexer_at_line_end(lexer) && lexer->at < lexer->end) {
        advance_to(lexer, lexer->at + 1);
        lexer->starts_line = true;
    }
    struct token token = {
        .loc = here(lexer),
        .starts_line = lexer->starts_line,
        .follows_space =
            lexer->at > start || (!lexer->starts_line && (start[-1] == ' ' || start[-1] == '\t')),
        .is_builtin = lexer->is_builtin,
    };
    lexer->starts_line = false;
    if (lexer->at < lexer->end)
        scan(lexer, &token);
    else
        token.name = names_get(lexer->names, "end of file");
    return token;
}
