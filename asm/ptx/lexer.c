/* PTX text to tokens. */
#include "asm/ptx/lexer.h"

#include "isa/typography.h"

static bool starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

static bool is_letter(char character)
{
    return (character | 0x20) >= 'a' && (character | 0x20) <= 'z';
}

static bool continues_name(char character)
{
    return is_letter(character) || is_digit(character) || character == '_' || character == '$';
}

struct lexer ptx_lexer_start(const struct source_file *source)
{
    const char *start = source->text;
    if (starts_with(start, "\xEF\xBB\xBF"))
        start += 3;
    return (struct lexer){start, source->text + source->length, source->text, 1};
}

static const char *end_of_line(const struct lexer *lexer, const char *at)
{
    const char *end = memchr(at, '\n', (size_t)(lexer->end - at));
    return end ? end : lexer->end;
}

static void begin_line(struct lexer *lexer, const char *start)
{
    lexer->line++;
    lexer->line_start = start;
}

/* Returns what follows the comment, or NULL if it never ends. */
static const char *skip_block_comment(struct lexer *lexer, const char *at)
{
    const char *close = memmem(at + 2, (size_t)(lexer->end - at - 2), "*/", 2);
    for (; close && at < close; at++)
        if (*at == '\n')
            begin_line(lexer, at + 1);
    return close ? close + 2 : NULL;
}

/* `# 12 "file"` and `#line 12` are what the C preprocessor leaves behind. */
static bool is_line_marker(const char *at)
{
    at += 1 + strspn(at + 1, " \t");
    return is_digit(*at) || starts_with(at, "line");
}

/* Returns the first annotation among the comments, or NULL. */
static const char *skip_blanks(struct lexer *lexer)
{
    const char *at = lexer->next, *annotations = NULL, *after;
    for (;;) {
        if (*at == ' ' || *at == '\t' || *at == '\r' || *at == '\f' || *at == '\v') {
            at++;
        } else if (*at == '\n') {
            begin_line(lexer, ++at);
        } else if ((*at == '/' && at[1] == '/') || (*at == '#' && is_line_marker(at))) {
            if (!annotations && starts_with(at, "//@ "))
                annotations = at;
            at = end_of_line(lexer, at);
        } else if (*at == '/' && at[1] == '*' && (after = skip_block_comment(lexer, at))) {
            at = after;
        } else {
            lexer->next = at;
            return annotations;
        }
    }
}

static const char *skip_name(const char *at)
{
    while (continues_name(*at))
        at++;
    return at;
}

static const char *skip_dot_word(const char *at)
{
    at = skip_name(at + 1);
    while (at[0] == ':' && at[1] == ':' && continues_name(at[2]))
        at = skip_name(at + 2);
    return at;
}

/* Takes every letter too, so that `12abc` is one bad number. */
static const char *skip_number(const char *at)
{
    bool is_decimal = !(at[0] == '0' && is_letter(at[1]) && (at[1] | 0x20) != 'e');
    while (continues_name(*at) || (is_decimal && *at == '.') ||
           (is_decimal && (*at == '+' || *at == '-') && (at[-1] | 0x20) == 'e'))
        at++;
    return at;
}

/* Returns what follows the string, or NULL if it does not end on its line. */
static const char *skip_string(const char *at)
{
    for (at++; *at && *at != '\n' && *at != '"'; at++)
        if (*at == '\\' && at[1] && at[1] != '\n')
            at++;
    return *at == '"' ? at + 1 : NULL;
}

/* `.5` is a number, but not in `tex.2d` or `tcgen05.ld.16x64b`. */
static bool starts_fraction(const struct lexer *lexer, const char *at)
{
    return is_digit(at[1]) && at[2] != 'd' && (at == lexer->line_start || !continues_name(at[-1]));
}

static int kind_of_pair(const char *at)
{
    static const char pairs[][2] = {{'<', '<'}, {'>', '>'}, {'<', '='}, {'>', '='},
                                    {'=', '='}, {'!', '='}, {'&', '&'}, {'|', '|'}};
    for (size_t i = 0; i < COUNT_OF(pairs); i++)
        if (at[0] == pairs[i][0] && at[1] == pairs[i][1])
            return TOKEN_SHIFT_LEFT + (int)i;
    return 0;
}

/* Signs, strings and whatever is invalid. Returns the end. */
static const char *scan_other(const struct lexer *lexer, const char *at, int *kind)
{
    *kind = TOKEN_INVALID;
    if (at == lexer->end) {
        *kind = TOKEN_END;
        return at;
    }
    if (at[0] == '/' && at[1] == '*')
        return lexer->end;
    if (*at == '"' && skip_string(at)) {
        *kind = TOKEN_STRING;
        return skip_string(at);
    }
    if (*at == '"' || *at == '#')
        return end_of_line(lexer, at);
    if (kind_of_pair(at)) {
        *kind = kind_of_pair(at);
        return at + 2;
    }
    if (*at && strchr("[]{}()+-*/%<>=!~&|^?:@", *at)) {
        *kind = (unsigned char)*at;
        return at + 1;
    }
    for (at++; (*at & 0xC0) == 0x80;)
        at++;
    return at;
}

void ptx_lexer_next(struct lexer *lexer, struct token *token)
{
    token->annotations = skip_blanks(lexer);
    const char *at = lexer->next, *end;
    if (*at == ',' || *at == ';') {
        token->kind = (unsigned char)*at;
        end = at + 1;
    } else if (is_digit(*at) || (*at == '.' && starts_fraction(lexer, at))) {
        token->kind = TOKEN_NUMBER;
        end = skip_number(at);
    } else if (continues_name(*at) || (*at == '%' && continues_name(at[1]))) {
        token->kind = TOKEN_NAME;
        end = skip_name(at + 1);
    } else if (*at == '.' && continues_name(at[1])) {
        token->kind = TOKEN_DOT_WORD;
        end = skip_dot_word(at);
    } else {
        end = scan_other(lexer, at, &token->kind);
    }
    token->start = at;
    token->length = (uint32_t)(end - at);
    token->line = lexer->line;
    token->column = (uint32_t)(at - lexer->line_start) + 1;
    lexer->next = end;
}

void ptx_lexer_skip_to_brace(struct lexer *lexer)
{
    for (;;) {
        const char *at = lexer->next;
        for (; *at && *at != '}' && *at != '/' && *at != '"'; at++)
            if (*at == '\n')
                begin_line(lexer, at + 1);
        lexer->next = at;
        skip_blanks(lexer);
        if (lexer->next == lexer->end || *lexer->next == '}')
            return;
        struct token skipped;
        ptx_lexer_next(lexer, &skipped);
    }
}

const char *ptx_invalid_token_problem(struct arena *arena, const struct token *token)
{
    if (starts_with(token->start, "/*"))
        return "this comment never ends";
    if (*token->start == '"')
        return "this string does not end on its line";
    if (*token->start == '#')
        return "PTX has no preprocessor, and its comments start with //";
    if (!typography_is_plain(*token->start))
        return typography_problem(arena, token->start);
    return "this character has no meaning in PTX";
}
