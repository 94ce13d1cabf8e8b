/* Passes over host code. We never see the system's headers, so a declaration without a device keyword is
 * tried in silence; if it fails, its error is kept under its names, to be shown should device code use one.
 */
#include "asm/cc/parse/parser.h"

const struct token *declaration_end(const struct token *at)
{
    bool has_parameters = false, has_initialiser = false;
    for (bool is_first = true;; is_first = false, at = token_after(at)) {
        if (at->kind == TOKEN_TEMPLATE && at[1].kind == TOKEN_LESS && after_angles(at + 1))
            at = after_angles(at + 1) - 1;
        else if (at->kind == TOKEN_ATTRIBUTE || at->kind == TOKEN_ALIGNAS || at->kind == TOKEN_DECLTYPE ||
                 at->kind == TOKEN_OPERATOR)
            at += at[1].kind != TOKEN_END && at[1].kind != TOKEN_RIGHT_BRACE;
        else if (at->kind == TOKEN_SEMICOLON)
            return at + 1;
        else if (at->kind == TOKEN_END || (at->kind == TOKEN_RIGHT_BRACE && !is_first))
            return at;
        else if (at->kind == TOKEN_LEFT_PAREN)
            has_parameters = true;
        else if (at->kind == TOKEN_ASSIGN)
            has_initialiser = true;
        else if (at->kind == TOKEN_LEFT_BRACE && has_parameters && !has_initialiser &&
                 token_after(at)->kind != TOKEN_COMMA && token_after(at)->kind != TOKEN_LEFT_BRACE)
            return token_after(at);
    }
}

/* A function for both sides may mention host types, and is left alone unless device code calls it. */
static bool is_device_declaration(const struct token *at, const struct token *end)
{
    bool has_keyword = false;
    for (; at < end; at = token_after(at)) {
        if (at->kind == TOKEN_HOST)
            return false;
        has_keyword |= at->kind >= TOKEN_KERNEL && at->kind <= TOKEN_MANAGED;
    }
    return has_keyword;
}

static bool opens_scope(const struct token *at)
{
    if (at->kind == TOKEN_EXTERN)
        return at[1].kind == TOKEN_STRING && at[2].kind == TOKEN_LEFT_BRACE;
    at += at->kind == TOKEN_INLINE;
    return at->kind == TOKEN_NAMESPACE && (at[1].kind != TOKEN_IDENTIFIER || at[2].kind != TOKEN_ASSIGN);
}

static bool may_be_declared(const struct token *name)
{
    enum token_kind next = name[1].kind;
    return token_opens(name + 1) || next == TOKEN_ASSIGN || next == TOKEN_SEMICOLON || next == TOKEN_COMMA ||
           next == TOKEN_COLON;
}

static void keep_problem(struct front *f, const struct token *at, const struct token *end)
{
    struct problem *problem = arena_copy(f->arena, &f->muted, sizeof f->muted);
    bool is_enum = at->kind == TOKEN_ENUM, in_initialiser = false;
    for (; at < end; at = is_enum ? at + 1 : after_item(at)) {
        if (at->kind == TOKEN_IDENTIFIER && !in_initialiser && may_be_declared(at))
            name_table_put(&f->skipped, f->arena, at->name->text, at->name->length, problem);
        in_initialiser = at->kind == TOKEN_ASSIGN || (in_initialiser && at->kind != TOKEN_COMMA);
    }
}

/* Whether a member that did not compile may take up room in its class. */
static bool affects_layout(const struct token *at, const struct token *end)
{
    bool is_function = false;
    for (; at < end && at->kind != TOKEN_ASSIGN; at = token_after(at)) {
        enum token_kind kind = at->kind;
        if (kind == TOKEN_VIRTUAL)
            return true;
        if (kind == TOKEN_TYPEDEF || kind == TOKEN_USING || kind == TOKEN_STATIC || kind == TOKEN_FRIEND ||
            kind == TOKEN_TEMPLATE || kind == TOKEN_STATIC_ASSERT || kind == TOKEN_OPERATOR)
            return false;
        if (kind == TOKEN_LEFT_PAREN && (at[1].kind == TOKEN_STAR || token_after(at)->kind == TOKEN_GREATER))
            return true;
        is_function |= kind == TOKEN_LEFT_PAREN && at[-1].kind == TOKEN_IDENTIFIER;
    }
    return !is_function;
}

static bool is_builtin_variable(const struct token *token)
{
    return (name_is(token->name, "threadIdx") || name_is(token->name, "blockIdx")) &&
           token[1].kind == TOKEN_DOT && token[-1].kind != TOKEN_DOT && token[-1].kind != TOKEN_ARROW;
}

/* A function that uses threadIdx but has no qualifier was meant for the device. */
static void check_forgotten_qualifier(struct front *f, const struct token *at, const struct token *end)
{
    for (const struct token *token = at; token < end; token++)
        if ((token->kind >= TOKEN_KERNEL && token->kind <= TOKEN_HOST) || token->kind == TOKEN_CONSTEXPR ||
            token->kind == TOKEN_TEMPLATE)
            return;
    const struct token *use = at + 1;
    while (use < end && !is_builtin_variable(use))
        use++;
    if (use >= end || end[-1].kind != TOKEN_RIGHT_BRACE)
        return;
    for (const struct token *token = at; token < use; token++)
        if (token->name == use->name)
            return;
    diag_warning(f->diag, use->loc, "'%s' is used in a host function, which is passed over", use->name->text);
    diag_note(f->diag, at->loc, "a kernel starts with '__global__ void', with two underscores on each side");
}

static void parse_one(struct front *f, UNUSED void *data)
{
    parse_declaration(f, NULL);
}

void parse_declaration_or_skip(struct front *f)
{
    const struct token *start = f->context.at;
    struct record *record = f->context.scope->record;
    bool is_scope = opens_scope(start), is_builtin = f->context.scope->is_builtin;
    const struct token *end = is_scope || is_builtin ? NULL : declaration_end(start);
    bool is_device = !end || f->is_opencl || is_device_declaration(start, end);
    enum attempt_mode mode = record && record->local_to ? ATTEMPT_SAME
                             : is_device                ? ATTEMPT_LOUD
                                                        : ATTEMPT_QUIET;
    if (!is_device && !record)
        check_forgotten_qualifier(f, start, end);
    if (front_attempt(f, mode, parse_one, NULL))
        return;
    f->context.at = end = end ? end : declaration_end(start);
    keep_problem(f, start, end);
    if (record && affects_layout(start, end))
        record_mark_broken(f, record);
}

static uint32_t indentation(const struct token *tokens, const struct token *at)
{
    while (at > tokens && !at->starts_line)
        at--;
    return at->loc.column;
}

/* The brace that lacks a partner is the outermost; the last one whose partner is indented less is the likely
 * cause. */
static const struct token *likely_unclosed(const struct token *tokens, const struct token *open)
{
    const struct token *likely = open;
    for (const struct token *at = open + 1;
         at->kind != TOKEN_END && (likely == open || at < likely + likely->span); at++)
        if (at->kind == TOKEN_LEFT_BRACE && at[at->span].starts_line &&
            at[at->span].loc.column < indentation(tokens, at))
            likely = at;
    return likely;
}

bool check_braces(struct front *f, const struct token *tokens)
{
    unsigned depth = 0;
    for (const struct token *at = tokens; at->kind != TOKEN_END; at++) {
        if (at->kind == TOKEN_LEFT_BRACE && !at->span)
            return diag_error(f->diag, likely_unclosed(tokens, at)->loc, "this '{' has no matching '}'");
        if (at->kind == TOKEN_RIGHT_BRACE && !depth)
            return diag_error(f->diag, at->loc, "this '}' has no matching '{'");
        depth += (at->kind == TOKEN_LEFT_BRACE) - (at->kind == TOKEN_RIGHT_BRACE);
    }
    return true;
}
