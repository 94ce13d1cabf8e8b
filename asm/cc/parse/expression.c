/* Expressions, from the comma down to postfix operators. */
#include "asm/cc/parse/parser.h"

/* An element of a list in () or {}, as many times as its packs say. */
static void parse_list_element(struct front *f, expr_list *list)
{
    for (struct expansion each = expansion_of_element(f, false); expansion_next(f, &each);)
        PUSH(f, list, parse_assignment(f));
}

expr_list parse_arguments(struct front *f)
{
    expr_list arguments = {0};
    bool was_in_angles = f->context.in_angles;
    f->context.in_angles = false;
    expect_token(f, TOKEN_LEFT_PAREN);
    for (bool has_more = peek(f) != TOKEN_RIGHT_PAREN; has_more; has_more = accept_token(f, TOKEN_COMMA))
        parse_list_element(f, &arguments);
    expect_token(f, TOKEN_RIGHT_PAREN);
    f->context.in_angles = was_in_angles;
    return arguments;
}

static bool starts_designator(const struct token *at)
{
    enum token_kind after = token_after(at)->kind;
    return at->kind == TOKEN_DOT ||
           (at->kind == TOKEN_LEFT_BRACKET &&
            (after == TOKEN_ASSIGN || after == TOKEN_DOT || after == TOKEN_LEFT_BRACKET));
}

/* ('.' name | '[' constant ']')+ '=' expression */
static struct expr *parse_designated(struct front *f)
{
    check_limits(f, here(f));
    struct expr *item = expr_new(f, EXPR_DESIGNATED, type_basic(TYPE_VOID), here(f));
    if (advance(f)->kind == TOKEN_DOT) {
        item->designator = expect_identifier(f);
    } else {
        item->offset = (uint64_t)parse_integer_constant(f);
        expect_token(f, TOKEN_RIGHT_BRACKET);
    }
    if (peek(f) == TOKEN_DOT || peek(f) == TOKEN_LEFT_BRACKET)
        item->a = parse_designated(f);
    else if (peek(f) == TOKEN_LEFT_BRACE || expect_token(f, TOKEN_ASSIGN))
        item->a = parse_assignment(f);
    return item;
}

struct expr *parse_braces(struct front *f)
{
    struct expr *braces =
        expr_new(f, EXPR_BRACES, type_basic(TYPE_VOID), expect_token(f, TOKEN_LEFT_BRACE)->loc);
    while (peek(f) != TOKEN_RIGHT_BRACE) {
        if (starts_designator(f->context.at))
            PUSH(f, &braces->operands, parse_designated(f));
        else
            parse_list_element(f, &braces->operands);
        if (!accept_token(f, TOKEN_COMMA))
            break;
    }
    expect_token(f, TOKEN_RIGHT_BRACE);
    return braces;
}

struct expr *member_expression(struct front *f, struct expr *object, const struct qualified_name *name)
{
    struct scope *members = name->qualifier ? name->qualifier : object->type->record->members;
    struct symbol *symbol =
        name->symbol && !name->symbol->scope ? name->symbol : lookup_member(members, name->name);
    if (!symbol)
        fail_undeclared(f, members, name->name, name->loc, false);
    if (symbol->kind != SYMBOL_FUNCTIONS)
        return symbol_expression(f, symbol, object, name->loc);
    struct expr *expr = overloads_expression(f, name->name, object, name->loc);
    collect_functions(f, members, name->name, true, &expr->overloads->functions);
    expr->overloads->arguments = name->arguments;
    expr->overloads->has_arguments = name->argument_tokens != NULL;
    return expr;
}

/* ('.' | '->') name */
static struct expr *parse_member(struct front *f, struct expr *expr)
{
    const struct token *token = advance(f);
    struct expr *object = member_object(f, expr, token->kind == TOKEN_ARROW, token->loc);
    if (accept_token(f, TOKEN_TILDE)) {
        parse_type_specifiers(f);
        parse_arguments(f);
        return expr_wrap(f, EXPR_DESTROY, type_basic(TYPE_VOID), expr_place(f, object));
    }
    if (object->type->kind == TYPE_VECTOR)
        return vector_swizzle(f, object, expect_identifier(f), token->loc);
    if (object->type->kind != TYPE_RECORD)
        fail_at(f, token->loc, "a value of type '%s' has no members", type_name(f, object->type));
    struct qualified_name name = parse_name(f, object->type->record->members);
    return member_expression(f, object, &name);
}

static struct expr *parse_subscript(struct front *f, struct expr *expr)
{
    struct source_loc loc = advance(f)->loc;
    bool was_in_angles = f->context.in_angles;
    f->context.in_angles = false;
    struct expr *index = parse_expression(f);
    f->context.in_angles = was_in_angles;
    expect_token(f, TOKEN_RIGHT_BRACKET);
    return subscript_operator(f, expr, index, loc);
}

struct expr *parse_postfix(struct front *f, struct expr *expr)
{
    for (;;) {
        const struct token *token = f->context.at;
        if (token->kind == TOKEN_LEFT_PAREN) {
            expr_list arguments = parse_arguments(f);
            expr = call_expression(f, expr, &arguments, token->loc);
        } else if (token->kind == TOKEN_LEFT_BRACKET) {
            expr = parse_subscript(f, expr);
        } else if (token->kind == TOKEN_DOT || token->kind == TOKEN_ARROW) {
            expr = parse_member(f, expr);
        } else if (token->kind == TOKEN_INCREMENT || token->kind == TOKEN_DECREMENT) {
            expr = increment_operator(f, advance(f)->kind, expr, true, token->loc);
        } else if (token->kind == TOKEN_SHIFT_LEFT && token[1].kind == TOKEN_LESS) {
            fail_unsupported(f, token->loc, "launching a kernel from device code");
        } else {
            return expr;
        }
    }
}

static bool starts_parenthesised_type(struct front *f)
{
    if (peek(f) != TOKEN_LEFT_PAREN)
        return false;
    advance(f);
    bool is_type = starts_type_id(f);
    f->context.at--;
    return is_type;
}

static const struct type *parse_parenthesised_type(struct front *f)
{
    expect_token(f, TOKEN_LEFT_PAREN);
    const struct type *type = parse_type(f);
    expect_token(f, TOKEN_RIGHT_PAREN);
    return type;
}

const struct type *parse_measured_type(struct front *f)
{
    if (starts_parenthesised_type(f))
        return type_referred(parse_parenthesised_type(f));
    bool was_unevaluated = f->context.is_unevaluated;
    f->context.is_unevaluated = true;
    struct expr *expr = settle_expr(f, parse_unary(f));
    f->context.is_unevaluated = was_unevaluated;
    return expr->type;
}

/* sizeof '...' '(' pack ')' | (sizeof | alignof) ('(' type ')' | unary) */
static struct expr *parse_sizeof(struct front *f)
{
    const struct token *word = advance(f);
    if (accept_token(f, TOKEN_ELLIPSIS)) {
        expect_token(f, TOKEN_LEFT_PAREN);
        const struct symbol *symbol = lookup_name(f->context.scope, expect_identifier(f));
        expect_token(f, TOKEN_RIGHT_PAREN);
        if (!symbol || (!symbol->pack && symbol->kind != SYMBOL_PACK))
            fail_at(f, word->loc, "sizeof... takes the name of a pack");
        return expr_integer(f, type_basic(TYPE_ULONG), (symbol->pack ? symbol->pack : symbol)->elements.count,
                            word->loc);
    }
    const struct type *type = parse_measured_type(f);
    type_require_complete(f, type, word->loc);
    return expr_integer(f, type_basic(TYPE_ULONG),
                        word->kind == TOKEN_SIZEOF ? type_size(type) : type_align(type), word->loc);
}

/* '(' type ')' (unary | braces | '(' a vector's elements ')') */
static struct expr *parse_cast(struct front *f)
{
    struct source_loc loc = here(f);
    const struct type *type = parse_parenthesised_type(f);
    if (peek(f) == TOKEN_LEFT_BRACE) {
        struct expr *literal = expr_place(f, initialise_from(f, type, parse_braces(f)));
        literal->is_expiring = false;
        return parse_postfix(f, literal);
    }
    if (type->kind != TYPE_VECTOR || peek(f) != TOKEN_LEFT_PAREN || starts_parenthesised_type(f))
        return cast_value(f, CAST_C, type, parse_unary(f), loc);
    expr_list operands = parse_arguments(f);
    if (operands.count == 1 && !type_is_arithmetic(operands.items[0]->type))
        return cast_value(f, CAST_C, type, parse_postfix(f, operands.items[0]), loc);
    return parse_postfix(f, vector_literal(f, type, &operands, loc));
}

struct expr *parse_unary(struct front *f)
{
    const struct token *token = f->context.at;
    check_limits(f, token->loc);
    if (token->kind == TOKEN_SCOPE && !starts_name(token))
        token = ++f->context.at;
    switch (token->kind) {
    case TOKEN_PLUS:
    case TOKEN_MINUS:
    case TOKEN_TILDE:
    case TOKEN_NOT:
    case TOKEN_STAR:
    case TOKEN_AND:
        advance(f);
        return unary_operator(f, token->kind, parse_unary(f), token->loc);
    case TOKEN_INCREMENT:
    case TOKEN_DECREMENT:
        advance(f);
        return increment_operator(f, token->kind, parse_unary(f), false, token->loc);
    case TOKEN_SIZEOF:
    case TOKEN_ALIGNOF:
        return parse_sizeof(f);
    case TOKEN_NEW:
        return parse_new(f);
    case TOKEN_DELETE:
        return parse_delete(f);
    default:
        return starts_parenthesised_type(f) ? parse_cast(f) : parse_postfix(f, parse_primary(f));
    }
}

static enum token_kind next_operator(const struct front *f)
{
    if (peek(f) != TOKEN_GREATER)
        return peek(f);
    return f->context.in_angles ? TOKEN_END : f->context.at->starts_shift ? TOKEN_SHIFT_RIGHT : TOKEN_GREATER;
}

static struct expr *parse_binary(struct front *f, unsigned lowest_precedence)
{
    struct expr *left = parse_unary(f);
    for (enum token_kind op; token_precedence(op = next_operator(f)) >= lowest_precedence;) {
        struct source_loc loc = here(f);
        f->context.at += op == TOKEN_SHIFT_RIGHT ? 2 : 1;
        left = binary_operator(f, op, left, parse_binary(f, token_precedence(op) + 1), loc);
    }
    return left;
}

/* conditional: binary ('?' expression ':' assignment)? */
struct expr *parse_conditional(struct front *f)
{
    struct expr *test = parse_binary(f, 1);
    struct source_loc loc = here(f);
    if (!accept_token(f, TOKEN_QUESTION))
        return test;
    struct expr *yes = parse_expression(f);
    expect_token(f, TOKEN_COLON);
    return conditional_operator(f, test, yes, parse_assignment(f), loc);
}

struct expr *parse_assignment(struct front *f)
{
    check_limits(f, here(f));
    if (peek(f) == TOKEN_LEFT_BRACE)
        return parse_braces(f);
    struct expr *left = parse_conditional(f);
    if (!operator_assigns(peek(f)))
        return left;
    const struct token *op = advance(f);
    return assignment_operator(f, op->kind, left, parse_assignment(f), op->loc);
}

struct expr *parse_expression(struct front *f)
{
    struct expr *expr = parse_assignment(f);
    while (peek(f) == TOKEN_COMMA) {
        struct source_loc loc = advance(f)->loc;
        expr = binary_operator(f, TOKEN_COMMA, expr, parse_assignment(f), loc);
    }
    return expr;
}

int64_t parse_integer_constant(struct front *f)
{
    return evaluate_integer(f, parse_conditional(f));
}
