/* Primary expressions: literals, names, parentheses and the casts that are written like calls. */
#include "asm/cc/parse/parser.h"
#include "asm/cc/preprocess/literal.h"

/* The first type that holds the value, among those that its suffix and base allow. */
static const struct type *integer_literal_type(const struct number_literal *number)
{
    for (enum type_kind kind = TYPE_INT + 2 * number->long_count; kind < TYPE_ULLONG; kind++) {
        const struct type *type = type_basic(kind);
        bool is_allowed =
            type_is_signed(type) ? !number->is_unsigned : number->is_unsigned || !number->is_decimal;
        if (is_allowed && number->integer <= UINT64_MAX >> (64 - 8 * type_size(type) + type_is_signed(type)))
            return type;
    }
    return type_basic(TYPE_ULLONG);
}

static struct expr *parse_number(struct front *f)
{
    const struct token *token = advance(f);
    struct number_literal number;
    const char *problem = literal_number(token->name, &number);
    if (problem)
        fail_at(f, token->loc, "%s", problem);
    if (!number.is_floating)
        return expr_integer(f, integer_literal_type(&number), number.integer, token->loc);
    return expr_constant(f, type_basic(number.is_single ? TYPE_FLOAT : TYPE_DOUBLE),
                         (struct value){.real = number.real}, token->loc);
}

static void check_narrow(struct front *f)
{
    const char *text = f->context.at->name->text;
    if (*text == 'L' || *text == 'U' || (*text == 'u' && text[1] != '8'))
        fail_unsupported(f, here(f), "a wide character or string");
}

static struct expr *parse_character(struct front *f)
{
    check_narrow(f);
    const struct token *token = advance(f);
    int64_t value = literal_character(token->name);
    bool is_char = !f->is_opencl && value >= INT8_MIN && value <= INT8_MAX;
    return expr_integer(f, type_basic(is_char ? TYPE_CHAR : TYPE_INT), (uint64_t)value, token->loc);
}

static struct expr *parse_string_literal(struct front *f)
{
    check_narrow(f);
    struct source_loc loc = here(f);
    size_t length;
    const char *bytes = parse_string(f, &length);
    return expr_string(f, bytes, length, loc);
}

/* GNU: '(' '{' statements '}' ')' */
static struct expr *parse_statement_expression(struct front *f)
{
    if (!f->context.function)
        fail_at(f, here(f), "statements must be inside a function");
    struct expr *expr = expr_new(f, EXPR_STATEMENTS, type_basic(TYPE_VOID), here(f));
    stmt_list *statements = &(expr->statements = parse_block(f))->children;
    if (statements->count && LIST_LAST(statements)->kind == STMT_EXPRESSION) {
        expr->a = to_rvalue(f, LIST_POP(statements)->value);
        expr->type = expr->a->type;
    }
    return expr;
}

static struct expr *parse_parenthesised(struct front *f)
{
    bool was_in_angles = f->context.in_angles;
    f->context.in_angles = false;
    struct expr *expr = parse_fold(f);
    if (!expr) {
        advance(f);
        expr = peek(f) == TOKEN_LEFT_BRACE ? parse_statement_expression(f) : parse_expression(f);
        expect_token(f, TOKEN_RIGHT_PAREN);
    }
    f->context.in_angles = was_in_angles;
    if (expr->kind != EXPR_CALL)
        expr->declared_type = NULL;
    return expr;
}

/* static_cast '<' type '>' '(' expression ')', and its kin */
static struct expr *parse_named_cast(struct front *f)
{
    const struct token *word = advance(f);
    expect_token(f, TOKEN_LESS);
    const struct type *type = parse_type(f);
    expect_token(f, TOKEN_GREATER);
    if (peek(f) != TOKEN_LEFT_PAREN)
        fail_expected(f, "'('");
    return cast_value(f, word->kind == TOKEN_STATIC_CAST ? CAST_STATIC : CAST_REINTERPRET, type,
                      parse_parenthesised(f), word->loc);
}

/* type ('(' expressions ')' | braces) */
static struct expr *parse_functional_cast(struct front *f)
{
    struct source_loc loc = here(f);
    const struct type *type = parse_type_specifiers(f).type;
    if (peek(f) == TOKEN_LEFT_BRACE)
        return initialise_from(f, type, parse_braces(f));
    if (peek(f) != TOKEN_LEFT_PAREN)
        fail_at(f, loc, "expected a value, but '%s' is a type", type_name(f, type));
    expr_list arguments = parse_arguments(f);
    if (arguments.count == 1 && arguments.items[0]->kind != EXPR_BRACES)
        return cast_value(f, CAST_C, type, arguments.items[0], loc);
    if (type->kind == TYPE_VOID)
        return cast_value(f, CAST_C, type, expr_integer(f, type_basic(TYPE_INT), 0, loc), loc);
    return initialise_directly(f, type, &arguments, loc);
}

/* A body that is parsed late must not see the overloads that follow it in the file. */
static void drop_later_overloads(const struct front *f, function_list *functions)
{
    uint32_t kept = 0;
    LIST_FOR_EACH (each, functions) {
        const struct function *function = *each;
        if (function->is_builtin || function->home->record ||
            (uintptr_t)function->declared_at <= (uintptr_t)f->context.at)
            functions->items[kept++] = *each;
    }
    if (kept)
        functions->count = kept;
}

struct expr *name_expression(struct front *f, const struct qualified_name *name)
{
    bool is_called = peek(f) == TOKEN_LEFT_PAREN;
    if (name->is_dependent)
        fail_at(f, name->loc, "'%s' depends on a template parameter that has no value here",
                name->name->text);
    if (name->symbol && name->symbol->kind != SYMBOL_FUNCTIONS)
        return symbol_expression(f, name->symbol, NULL, name->loc);
    if (!name->symbol && (name->qualifier || !is_called))
        fail_undeclared(f, name->qualifier, name->name, name->loc, false);
    struct expr *expr = overloads_expression(f, name->name, NULL, name->loc);
    struct overloads *overloads = expr->overloads;
    collect_functions(f, name->qualifier ? name->qualifier : f->context.scope, name->name,
                      name->qualifier != NULL, &overloads->functions);
    if (f->context.function)
        drop_later_overloads(f, &overloads->functions);
    overloads->arguments = name->arguments;
    overloads->has_arguments = name->argument_tokens != NULL;
    overloads->searches_arguments = !name->qualifier && !(name->symbol && name->symbol->scope->record);
    return expr;
}

static struct expr *parse_this(struct front *f)
{
    struct source_loc loc = advance(f)->loc;
    struct expr *object = implicit_object(f, NULL, loc);
    if (!object)
        fail_at(f, loc, "there is no 'this' here");
    return expr_address(f, object);
}

struct expr *parse_primary(struct front *f)
{
    const struct token *token = f->context.at;
    switch (token->kind) {
    case TOKEN_NUMBER:
        return parse_number(f);
    case TOKEN_CHARACTER:
        return parse_character(f);
    case TOKEN_STRING:
        return parse_string_literal(f);
    case TOKEN_TRUE:
    case TOKEN_FALSE:
        return expr_integer(f, type_basic(TYPE_BOOL), advance(f)->kind == TOKEN_TRUE, token->loc);
    case TOKEN_NULLPTR:
        return expr_integer(f, type_basic(TYPE_NULLPTR), 0, advance(f)->loc);
    case TOKEN_NOEXCEPT: /* nothing throws on the device */
        advance(f);
        skip_group(f, TOKEN_LEFT_PAREN);
        return expr_integer(f, type_basic(TYPE_BOOL), true, token->loc);
    case TOKEN_THIS:
        return parse_this(f);
    case TOKEN_LEFT_PAREN:
        return parse_parenthesised(f);
    case TOKEN_LEFT_BRACKET:
        return parse_lambda(f);
    case TOKEN_STATIC_CAST:
    case TOKEN_OTHER_CAST:
        return parse_named_cast(f);
    default:
        break;
    }
    if (starts_type(f))
        return parse_functional_cast(f);
    if (!starts_name(token) && token->kind != TOKEN_OPERATOR)
        fail_expected(f, "an expression");
    struct qualified_name name = parse_name(f, NULL);
    struct expr *builtin = name.symbol || name.qualifier ? NULL : parse_builtin(f, &name);
    return builtin ? builtin : name_expression(f, &name);
}
