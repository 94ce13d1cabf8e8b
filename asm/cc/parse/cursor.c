/* Moves over tokens: expecting them, and skipping them without parsing. */
#include "asm/cc/parse/parser.h"
#include "asm/cc/preprocess/literal.h"
#include "isa/typography.h"

void fail_expected(struct front *f, const char *what)
{
    const struct token *token = f->context.at;
    const char *text = token->name->text;
    if (token->kind == TOKEN_UNSUPPORTED)
        fail_unsupported(f, token->loc, arena_format(f->arena, "'%s'", text));
    if (token->kind == TOKEN_END)
        fail_at(f, token->loc, "expected %s at the end of the input", what);
    if (token->kind != TOKEN_STRAY)
        fail_at(f, token->loc, "expected %s before '%.40s'", what, text);
    if (!typography_is_plain(text[0]))
        fail_at(f, token->loc, "%s", typography_problem(f->arena, text));
    if (strpbrk(text, "\"'"))
        fail_at(f, token->loc, "this quote is not closed on its line");
    fail_at(f, token->loc, "stray '%c' in the program", text[0]);
}

const struct token *expect_token(struct front *f, enum token_kind kind)
{
    if (peek(f) != kind)
        fail_expected(f, arena_format(f->arena, "'%s'", token_kind_spelling(kind)));
    return advance(f);
}

struct name *expect_identifier(struct front *f)
{
    if (peek(f) != TOKEN_IDENTIFIER)
        fail_expected(f, "a name");
    return advance(f)->name;
}

void expect_semicolon(struct front *f)
{
    const struct token *next = f->context.at;
    if (next->kind == TOKEN_SEMICOLON || f->context.is_quiet ||
        (!next->starts_line && next->kind != TOKEN_RIGHT_BRACE)) {
        expect_token(f, TOKEN_SEMICOLON);
        return;
    }
    struct source_loc after = next[-1].loc;
    after.column += next[-1].name->length;
    report_error(f, after, "expected ';'");
    f->recovered_failures++;
}

const struct token *skip_group(struct front *f, enum token_kind opening)
{
    const struct token *open = expect_token(f, opening);
    if (!open->span)
        fail_at(f, open->loc, "this '%s' has no matching '%s'", open->name->text,
                token_kind_spelling(opening + 1));
    f->context.at = token_after(open);
    return open + open->span;
}

const char *parse_string(struct front *f, size_t *length)
{
    if (peek(f) != TOKEN_STRING)
        fail_expected(f, "a string");
    struct text bytes = {0};
    while (peek(f) == TOKEN_STRING)
        literal_characters(advance(f)->name, &bytes);
    if (length)
        *length = bytes.length;
    return keep_text(f, &bytes);
}

static bool opens_angles(const struct token *less)
{
    const struct token *before = less - 1;
    if (less->kind != TOKEN_LESS)
        return false;
    return before->kind == TOKEN_IDENTIFIER
               ? before->name->is_template
               : before->kind == TOKEN_STATIC_CAST || before->kind == TOKEN_OTHER_CAST ||
                     before->kind == TOKEN_TEMPLATE || before->kind == TOKEN_VECTOR;
}

const struct token *after_angles(const struct token *less)
{
    unsigned depth = 1;
    for (const struct token *at = less + 1;
         at->kind != TOKEN_END && at->kind != TOKEN_SEMICOLON && !token_closes(at); at = token_after(at)) {
        depth += opens_angles(at);
        if (at->kind == TOKEN_GREATER && !--depth)
            return at + 1;
    }
    return NULL;
}

const struct token *after_item(const struct token *at)
{
    const struct token *after = at->kind != TOKEN_END && opens_angles(at + 1) ? after_angles(at + 1) : NULL;
    return after ? after : token_after(at);
}

const struct token *element_end(const struct token *at, bool in_angles)
{
    while (at->kind != TOKEN_COMMA && at->kind != TOKEN_SEMICOLON && at->kind != TOKEN_END &&
           !token_closes(at) && !(in_angles && at->kind == TOKEN_GREATER))
        at = after_item(at);
    return at;
}

static bool symbol_is_dependent(const struct symbol *symbol)
{
    if (symbol->kind == SYMBOL_PACK)
        LIST_FOR_EACH (element, &symbol->elements)
            if (symbol_is_dependent(*element))
                return true;
    return symbol->kind == SYMBOL_DEPENDENT_VALUE ||
           (symbol->kind == SYMBOL_TYPE && symbol->type->is_dependent) ||
           (symbol->kind == SYMBOL_VARIABLE && symbol->variable->type->is_dependent);
}

bool tokens_are_dependent(struct front *f, const struct token *at, const struct token *end)
{
    for (; f->context.in_pattern && at < end; at++) {
        const struct symbol *symbol =
            at->kind == TOKEN_IDENTIFIER ? lookup_name(f->context.scope, at->name) : NULL;
        if (symbol && symbol_is_dependent(symbol))
            return true;
    }
    return false;
}
