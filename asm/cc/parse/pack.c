/* Pack expansion. The same tokens are parsed once for each element, with each pack's name bound to that
 * element. */
#include "asm/cc/parse/parser.h"

/* `x...` and `sizeof...(x)` within an expansion take their pack whole. */
static bool is_used_whole(const struct token *name, const struct token *start, const struct token *end)
{
    bool is_declared_next = name + 2 < end && name[2].kind == TOKEN_IDENTIFIER;
    return (name + 2 < end && name[1].kind == TOKEN_ELLIPSIS && !is_declared_next) ||
           (name - 3 >= start && name[-3].kind == TOKEN_SIZEOF && name[-2].kind == TOKEN_ELLIPSIS);
}

struct expansion expansion_of_tokens(struct front *f, const struct token *end, const struct token *after)
{
    struct expansion expansion = {
        .start = f->context.at, .after = after, .outer = f->context.scope, .count = 1};
    for (const struct token *at = expansion.start; at < end; at++) {
        const struct name *name = at->kind == TOKEN_AUTO         ? invented_name(f, at)
                                  : at->kind == TOKEN_IDENTIFIER ? at->name
                                                                 : NULL;
        struct symbol *symbol = name ? lookup_name(expansion.outer, name) : NULL;
        if (symbol && symbol->pack)
            symbol = symbol->pack;
        if (!symbol || symbol->kind != SYMBOL_PACK || is_used_whole(at, expansion.start, end))
            continue;
        if (expansion.packs.count && symbol->elements.count != expansion.count)
            fail_at(f, at->loc, "the packs '%s' and '%s' have different lengths",
                    expansion.packs.items[0]->name->text, at->name->text);
        expansion.count = symbol->elements.count;
        PUSH(f, &expansion.packs, symbol);
    }
    return expansion;
}

struct expansion expansion_of_element(struct front *f, bool in_angles)
{
    const struct token *start = f->context.at,
                       *end = f->context.scope->has_packs ? element_end(start, in_angles) : start;
    /* The last base or member initialiser is followed by a body. */
    for (const struct token *at = start; at < end; at = after_item(at))
        if (at->kind == TOKEN_ELLIPSIS && at[1].kind == TOKEN_LEFT_BRACE)
            end = at + 1;
    if (end == start || end[-1].kind != TOKEN_ELLIPSIS)
        return (struct expansion){.count = 1};
    return expansion_of_tokens(f, end - 1, end);
}

bool expansion_next(struct front *f, struct expansion *expansion)
{
    bool has_more = expansion->next < expansion->count;
    if (expansion->packs.count) {
        f->context.at = has_more ? expansion->start : expansion->after;
        f->context.scope = has_more ? scope_new(f, SCOPE_TEMPLATE, expansion->outer) : expansion->outer;
        for (uint32_t i = 0; has_more && i < expansion->packs.count; i++)
            scope_insert(f, f->context.scope, expansion->packs.items[i]->elements.items[expansion->next]);
    }
    expansion->next++;
    return has_more;
}

/* Adds the operands between `start` and `end`. True if they came from a pack. */
static bool parse_fold_operands(struct front *f, const struct token *start, const struct token *end,
                                expr_list *operands)
{
    f->context.at = start;
    struct expansion expansion = expansion_of_tokens(f, end, end);
    while (start < end && expansion_next(f, &expansion)) {
        PUSH(f, operands, parse_unary(f));
        if (f->context.at != end)
            fail_expected(f, "the fold's operator");
    }
    return expansion.packs.count > 0;
}

static struct expr *empty_fold(struct front *f, enum token_kind op, struct source_loc loc)
{
    struct expr *truth = expr_integer(f, type_basic(TYPE_BOOL), op == TOKEN_AND_AND, loc);
    if (op != TOKEN_AND_AND && op != TOKEN_OR_OR && op != TOKEN_COMMA)
        fail_at(f, loc, "a fold of '%s' over an empty pack needs an initial value", token_kind_spelling(op));
    return op == TOKEN_COMMA ? cast_value(f, CAST_C, type_basic(TYPE_VOID), truth, loc) : truth;
}

/* fold: '(' (operand op)? '...' (op operand)? ')' */
struct expr *parse_fold(struct front *f)
{
    const struct token *open = f->context.at, *close = open + open->span, *dots = open + 1;
    while (f->context.scope->has_packs && dots < close &&
           (dots->kind != TOKEN_ELLIPSIS || dots[-1].kind == TOKEN_SIZEOF))
        dots = after_item(dots);
    if (dots >= close || dots->kind != TOKEN_ELLIPSIS)
        return NULL;
    bool has_left = dots > open + 1, has_right = dots + 1 < close;
    bool is_shift = has_left ? dots[-2].starts_shift : dots[1].starts_shift;
    enum token_kind op = is_shift ? TOKEN_SHIFT_RIGHT : dots[has_left ? -1 : 1].kind;
    if (!token_precedence(op) && !operator_assigns(op) && op != TOKEN_COMMA)
        fail_at(f, dots->loc, "'...' must stand beside a binary operator here");
    expr_list operands = {0};
    bool folds_from_right = has_left && parse_fold_operands(f, open + 1, dots - 1 - is_shift, &operands);
    if (has_right)
        parse_fold_operands(f, dots + 2 + is_shift, close, &operands);
    f->context.at = close + 1;
    if (!operands.count)
        return empty_fold(f, op, dots->loc);
    struct expr *result = folds_from_right ? LIST_LAST(&operands) : operands.items[0];
    for (uint32_t i = 1; i < operands.count; i++) {
        struct expr *a = folds_from_right ? operands.items[operands.count - 1 - i] : result;
        struct expr *b = folds_from_right ? result : operands.items[i];
        result = operator_assigns(op) ? assignment_operator(f, op, a, b, dots->loc)
                                      : binary_operator(f, op, a, b, dots->loc);
    }
    return result;
}
