/* Declarators: the pointers, arrays and parameter lists around a declared name. */
#include "asm/cc/parse/parser.h"

enum { PARAMETER_LIMIT = 1024 };

const struct type *parse_pointers(struct front *f, const struct type *type)
{
    while (peek(f) == TOKEN_STAR || peek(f) == TOKEN_AND || peek(f) == TOKEN_AND_AND) {
        const struct token *token = advance(f);
        if (token->kind == TOKEN_STAR ? type_is_reference(type) : type->kind == TYPE_VOID)
            fail_at(f, token->loc, "there is no %s to '%s'",
                    token->kind == TOKEN_STAR ? "pointer" : "reference", type_name(f, type));
        if (token->kind != TOKEN_STAR && f->is_opencl && !token->is_builtin)
            fail_at(f, token->loc, "OpenCL C has no references; use a pointer");
        type =
            token->kind == TOKEN_STAR
                ? type_pointer(f, type)
                : type_reference(f, type, token->kind == TOKEN_AND ? TYPE_REFERENCE : TYPE_RVALUE_REFERENCE);
        type = type_qualify(f, type, parse_qualifiers(f));
    }
    return type;
}

static struct variable *parse_parameter(struct front *f, bool *is_pack)
{
    struct specifiers specifiers = parse_type_specifiers(f);
    struct declarator declarator = parse_declarator(f, &specifiers, DECLARATOR_PARAMETER);
    const struct type *type = declarator.type;
    if (type->kind == TYPE_VOID)
        fail_at(f, declarator.name.loc, "a parameter cannot have type void");
    if (specifiers.storage.is_shared || specifiers.storage.is_constant)
        fail_at(f, declarator.name.loc,
                "a parameter cannot be __shared__ or __constant__; declare a variable instead");
    if (type->kind == TYPE_ARRAY || type->kind == TYPE_FUNCTION)
        type = type_decay(f, type);
    struct variable *parameter = variable_new(f, declarator.name.name, type, declarator.name.loc);
    parameter->is_defined = true;
    *is_pack = declarator.is_pack;
    if (accept_token(f, TOKEN_ASSIGN)) {
        parameter->default_argument = f->context.at;
        parameter->default_scope = f->context.scope;
        f->context.at = element_end(f->context.at, false);
    }
    return parameter;
}

/* The '...' of a parameter pack, or NULL. */
static const struct token *pack_ellipsis(const struct token *at, const struct token *end)
{
    for (; at < end && at->kind != TOKEN_ASSIGN; at = after_item(at))
        if (at->kind == TOKEN_ELLIPSIS)
            return at;
    return NULL;
}

/* One parameter as written, which is any number of them if it is a pack. */
static void parse_parameter_group(struct front *f, struct declarator *declarator, struct type *function)
{
    const struct token *end = f->context.scope->has_packs ? element_end(f->context.at, false) : f->context.at;
    const struct token *dots = pack_ellipsis(f->context.at, end);
    struct expansion each = dots ? expansion_of_tokens(f, dots, end) : (struct expansion){.count = 1};
    struct symbol *pack = NULL;
    if (each.packs.count && dots[1].kind == TOKEN_IDENTIFIER)
        pack = scope_declare(f, declarator->parameter_scope, SYMBOL_PACK, dots[1].name, dots[1].loc);
    while (expansion_next(f, &each)) {
        bool is_pack;
        struct variable *parameter = parse_parameter(f, &is_pack);
        struct type *type = type_copy(f, type_unqualified(f, parameter->type));
        type->is_expansion = is_pack && !each.packs.count;
        if (declarator->parameters.count == PARAMETER_LIMIT)
            fail_at(f, parameter->loc, "a function can have at most %d parameters", PARAMETER_LIMIT);
        PUSH(f, &declarator->parameters, parameter);
        PUSH(f, &function->parameters, type);
        function->is_dependent |= type->is_dependent;
        function->depth = MAX(function->depth, type->depth + 1);
        if (pack) {
            PUSH(f, &pack->elements, symbol_new(f, SYMBOL_VARIABLE, pack->name, pack->loc));
            LIST_LAST(&pack->elements)->variable = parameter;
            LIST_LAST(&pack->elements)->pack = pack;
        } else if (parameter->name) {
            scope_declare(f, declarator->parameter_scope, SYMBOL_VARIABLE, parameter->name, parameter->loc)
                ->variable = parameter;
        }
    }
}

static void parse_parameters(struct front *f, struct declarator *declarator, struct type *function)
{
    expect_token(f, TOKEN_LEFT_PAREN);
    if (peek(f) == TOKEN_VOID && peek_second(f) == TOKEN_RIGHT_PAREN)
        advance(f);
    for (bool has_more = peek(f) != TOKEN_RIGHT_PAREN; has_more; has_more = accept_token(f, TOKEN_COMMA)) {
        if ((function->is_variadic = accept_token(f, TOKEN_ELLIPSIS)))
            break;
        parse_parameter_group(f, declarator, function);
    }
    expect_token(f, TOKEN_RIGHT_PAREN);
}

static void parse_function_qualifiers(struct front *f, struct declarator *declarator)
{
    for (;;) {
        declarator->self_qualifiers |= parse_qualifiers(f) & QUALIFIERS_CV;
        if (peek(f) == TOKEN_NOEXCEPT || name_is(f->context.at->name, "throw"))
            f->context.at =
                peek_second(f) == TOKEN_LEFT_PAREN ? token_after(f->context.at + 1) : f->context.at + 1;
        else if (starts_attribute(f->context.at))
            parse_attributes(f, &declarator->attributes);
        else if (accept_token(f, TOKEN_MUTABLE))
            declarator->is_mutable = true;
        else if (peek(f) == TOKEN_AND || peek(f) == TOKEN_AND_AND)
            declarator->self_reference =
                advance(f)->kind == TOKEN_AND ? TYPE_REFERENCE : TYPE_RVALUE_REFERENCE;
        else if (!accept_token(f, TOKEN_CONSTEXPR))
            return;
    }
}

/* function-suffix: '(' parameters ')' qualifiers ('->' type)? */
const struct type *parse_function_suffix(struct front *f, struct declarator *declarator,
                                         const struct type *result)
{
    struct scope *outer = f->context.scope;
    struct type *function = type_derive(f, TYPE_FUNCTION, result);
    declarator->parameters = (variable_list){0};
    declarator->parameter_scope = f->context.scope = scope_new(f, SCOPE_BLOCK, outer);
    if (peek(f) == TOKEN_LEFT_PAREN)
        parse_parameters(f, declarator, function);
    f->context.in_generic_lambda_parameters = false;
    parse_function_qualifiers(f, declarator);
    if (result->kind == TYPE_AUTO && accept_token(f, TOKEN_ARROW)) {
        struct specifiers specifiers = parse_type_specifiers(f);
        declarator->returns_decltype_auto = specifiers.is_decltype_auto;
        function->base = parse_declarator(f, &specifiers, DECLARATOR_ABSTRACT).type;
        function->depth = MAX(function->depth, function->base->depth + 1);
        function->is_dependent = function->base->is_dependent;
        LIST_FOR_EACH (parameter, &function->parameters)
            function->is_dependent |= (*parameter)->is_dependent;
    }
    if (function->base->kind == TYPE_ARRAY || function->base->kind == TYPE_FUNCTION)
        fail_at(f, declarator->name.loc, "a function cannot return '%s'", type_name(f, function->base));
    f->context.scope = outer;
    return function;
}

static NO_RETURN void fail_variable_size(struct front *f, const struct declarator *declarator,
                                         const struct token *open)
{
    const struct specifiers *specifiers = declarator->specifiers;
    const char *reason = f->muted.message;
    for (const struct token *at = open; at < open + open->span; at++)
        if (name_is(at->name, "blockDim") || name_is(at->name, "get_local_size"))
            reason = "the size of a block is chosen only at launch";
    if (strchr(reason, ':'))
        reason = strchr(reason, ':') + 2;
    report_error(f, open[1].loc, "the size of an array must be a constant, but %s", reason);
    if (specifiers->storage.is_shared)
        report_note(f, NO_LOC,
                    "use a constant such as '#define TILE 256', or declare 'extern __shared__ %s %s[];' and "
                    "give the bytes at launch",
                    type_name(f, specifiers->type),
                    declarator->name.name ? declarator->name.name->text : "name");
    else if (specifiers->type && (specifiers->type->qualifiers & QUALIFIER_LOCAL))
        report_note(f, NO_LOC,
                    "use a constant such as '#define TILE 256', or make it a '__local' pointer parameter "
                    "that the host sizes");
    front_abandon(f);
}

/* '[' constant? ']'. The bound is left in a type without an element. */
static struct type parse_bound(struct front *f, const struct declarator *declarator, bool is_ignored)
{
    const struct token *open = f->context.at, *close = skip_group(f, TOKEN_LEFT_BRACKET);
    struct type bound = {.count = UNKNOWN_COUNT};
    if (is_ignored || close == open + 1)
        return bound;
    if (tokens_are_dependent(f, open, close)) {
        const struct symbol *symbol = close == open + 2 ? lookup_name(f->context.scope, open[1].name) : NULL;
        bound.parameter = symbol && symbol->kind == SYMBOL_DEPENDENT_VALUE ? symbol->parameter : NULL;
        bound.is_dependent = true;
        return bound;
    }
    struct context saved = f->context;
    f->context.at = open + 1;
    f->context.in_angles = f->context.is_unevaluated = false;
    struct expr *size = scalar_operand(f, parse_conditional(f), NULL);
    expect_token(f, TOKEN_RIGHT_BRACKET);
    f->context = saved;
    if (!is_constant_expression(f, size))
        fail_variable_size(f, declarator, open);
    int64_t count = evaluate_integer(f, size);
    if (count < 0)
        fail_at(f, size->loc, "the size of an array cannot be negative");
    bound.count = (uint64_t)count;
    return bound;
}

/* After a name, '(' may instead open the arguments of a constructor. */
static bool starts_parameters(struct front *f, const struct declarator *declarator)
{
    const struct token *open = f->context.at;
    enum scope_kind home = scope_home(f->context.scope)->kind;
    if (declarator->kind != DECLARATOR_NAMED || !declarator->specifiers->type ||
        open[1].kind == TOKEN_RIGHT_PAREN || open[1].kind == TOKEN_ELLIPSIS || starts_attribute(open + 1) ||
        (home == SCOPE_RECORD && !declarator->name.qualifier))
        return true;
    advance(f);
    bool is_type = starts_type_id(f);
    if (!is_type && home != SCOPE_BLOCK && starts_name(f->context.at)) {
        const struct symbol *symbol = peek_name(f, NULL)->symbol;
        is_type = !symbol || symbol->kind == SYMBOL_PACK || symbol->kind == SYMBOL_TEMPLATE;
    }
    f->context.at = open;
    return is_type || open[1].kind == TOKEN_UNSUPPORTED;
}

static const struct type *parse_suffixes(struct front *f, struct declarator *declarator,
                                         const struct type *type, bool decays)
{
    check_limits(f, here(f));
    if (peek(f) == TOKEN_LEFT_PAREN && (decays || declarator->kind != DECLARATOR_NAMED ||
                                        !declarator->name.name || starts_parameters(f, declarator)))
        return parse_function_suffix(f, declarator, type);
    if (peek(f) != TOKEN_LEFT_BRACKET || starts_attribute(f->context.at))
        return type;
    struct source_loc loc = here(f);
    struct type bound = parse_bound(f, declarator, decays);
    const struct type *element = parse_suffixes(f, declarator, type, false);
    bool is_unsized =
        element->kind == TYPE_ARRAY && element->count == UNKNOWN_COUNT && !element->is_dependent;
    if (is_unsized)
        fail_at(f, loc, "only the first dimension of an array may be left out");
    if (type_is_reference(element) || element->kind == TYPE_FUNCTION || element->kind == TYPE_VOID)
        fail_at(f, loc, "an array cannot hold '%s'", type_name(f, element));
    struct type *array = type_sequence(f, TYPE_ARRAY, element, bound.count);
    array->parameter = bound.parameter;
    array->is_dependent |= bound.is_dependent;
    return array;
}

static bool starts_nested_declarator(struct front *f, const struct declarator *declarator)
{
    enum token_kind inside = peek_second(f);
    return peek(f) == TOKEN_LEFT_PAREN && (inside == TOKEN_STAR || inside == TOKEN_AND ||
                                           inside == TOKEN_AND_AND || declarator->kind == DECLARATOR_NAMED);
}

static void parse_declarator_name(struct front *f, struct declarator *declarator)
{
    declarator->is_pack = declarator->kind == DECLARATOR_PARAMETER && accept_token(f, TOKEN_ELLIPSIS);
    declarator->name.loc = here(f);
    if (declarator->kind == DECLARATOR_PARAMETER && peek(f) == TOKEN_IDENTIFIER) {
        declarator->name.name = advance(f)->name;
    } else if (declarator->kind == DECLARATOR_NAMED && peek(f) != TOKEN_COLON) {
        declarator->name = parse_declared_name(f);
        if (declarator->name.qualifier) {
            f->context.scope = scope_new(f, SCOPE_VIEW, f->context.scope);
            f->context.scope->viewed = declarator->name.qualifier;
        }
    }
}

/* declarator: pointers ('(' declarator ')' | name)? suffixes. The suffixes of a nested declarator apply
 * first. */
static const struct type *parse_derived(struct front *f, struct declarator *declarator,
                                        const struct type *type)
{
    check_limits(f, here(f));
    type = parse_pointers(f, type);
    parse_attributes(f, &declarator->attributes);
    if (!starts_nested_declarator(f, declarator)) {
        parse_declarator_name(f, declarator);
        if (declarator->name.conversion_type)
            type = declarator->name.conversion_type;
        return parse_suffixes(f, declarator, type, declarator->kind == DECLARATOR_PARAMETER);
    }
    const struct token *open = f->context.at;
    skip_group(f, TOKEN_LEFT_PAREN);
    type = parse_suffixes(f, declarator, type, false);
    const struct token *end = f->context.at;
    f->context.at = open + 1;
    type = parse_derived(f, declarator, type);
    expect_token(f, TOKEN_RIGHT_PAREN);
    f->context.at = end;
    return type;
}

struct declarator parse_declarator(struct front *f, const struct specifiers *specifiers,
                                   enum declarator_kind kind)
{
    struct declarator declarator = {.kind = kind,
                                    .specifiers = specifiers,
                                    .attributes = specifiers->attributes,
                                    .name.loc = here(f),
                                    .returns_decltype_auto = specifiers->is_decltype_auto};
    struct scope *outer = f->context.scope;
    declarator.type =
        parse_derived(f, &declarator, specifiers->type ? specifiers->type : type_basic(TYPE_VOID));
    if (kind == DECLARATOR_NAMED && accept_token(f, TOKEN_ASM)) {
        expect_token(f, TOKEN_LEFT_PAREN);
        declarator.attributes.link_name = parse_string(f, NULL);
        expect_token(f, TOKEN_RIGHT_PAREN);
    }
    parse_attributes(f, &declarator.attributes);
    declarator.scope = f->context.scope;
    f->context.scope = outer;
    return declarator;
}

const struct type *parse_type(struct front *f)
{
    struct specifiers specifiers = parse_type_specifiers(f);
    return parse_declarator(f, &specifiers, DECLARATOR_ABSTRACT).type;
}

const struct type *replay_type(struct front *f)
{
    return parse_type(f);
}

const struct type *replay_parameter_type(struct front *f)
{
    struct specifiers specifiers = parse_type_specifiers(f);
    return parse_declarator(f, &specifiers, DECLARATOR_PARAMETER).type;
}

struct expr *replay_default_argument(struct front *f, const struct variable *parameter)
{
    struct context saved = front_enter(f, parameter->default_argument, parameter->default_scope);
    f->context.function = saved.function;
    f->context.is_unevaluated = saved.is_unevaluated;
    struct expr *value = parse_assignment(f);
    f->context = saved;
    return value;
}
