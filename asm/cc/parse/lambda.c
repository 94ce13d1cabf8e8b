/* Lambdas. A closure is a class with a field for each captured name, so the body finds them by ordinary
 * lookup. Implicit captures come from the body's tokens, since a generic lambda's body is parsed only when it
 * is called. */
#include "asm/cc/parse/parser.h"

struct closure {
    struct record *record;
    struct expr *value;
};

static void capture(struct front *f, struct closure *closure, struct name *name, struct expr *source,
                    bool by_reference)
{
    const struct type *type = by_reference ? type_reference(f, source->type, TYPE_REFERENCE) : source->type;
    struct expr *value =
        type->kind == TYPE_ARRAY ? copy_by_member(f, type, source) : initialise_from(f, type, source);
    aggregate_add(f, closure->value, 0, record_add_field(f, closure->record, name, type, source->loc), value);
}

static void capture_this(struct front *f, struct closure *closure, bool by_reference, struct source_loc loc)
{
    struct name *name = names_get(f->names, "this");
    struct expr *object = implicit_object(f, NULL, loc);
    if (object && !scope_own(closure->record->members, name))
        capture(f, closure, name, object, by_reference);
}

/* Constants and static variables are used where they are. */
static bool needs_capture(const struct front *f, const struct symbol *symbol)
{
    if (symbol->kind == SYMBOL_FIELD)
        return f->context.function && symbol->scope->record == f->context.function->owner &&
               symbol->scope->record->is_closure;
    if (symbol->kind == SYMBOL_EXPRESSION)
        return symbol->expr->is_place;
    if (symbol->kind == SYMBOL_PACK)
        return symbol->elements.count && needs_capture(f, symbol->elements.items[0]);
    const struct variable *variable = symbol->kind == SYMBOL_VARIABLE ? symbol->variable : NULL;
    return variable && variable->storage == STORAGE_AUTOMATIC && variable->owner == f->context.function &&
           !variable->type->is_dependent && !variable_is_number(variable);
}

static void capture_pack(struct front *f, struct closure *closure, const struct symbol *outer,
                         bool by_reference, struct source_loc loc)
{
    struct symbol *pack = scope_declare(f, closure->record->members, SYMBOL_PACK, outer->name, loc);
    LIST_FOR_EACH (element, &outer->elements) {
        capture(f, closure, NULL, symbol_expression(f, *element, NULL, loc), by_reference);
        struct symbol *field = symbol_new(f, SYMBOL_FIELD, outer->name, loc);
        field->field = LIST_LAST(&closure->record->fields);
        field->scope = closure->record->members;
        field->pack = pack;
        PUSH(f, &pack->elements, field);
    }
}

static void capture_name(struct front *f, struct closure *closure, const struct token *token,
                         bool by_reference)
{
    struct symbol *symbol = lookup_name(f->context.scope, token->name);
    if (!symbol || scope_own(closure->record->members, token->name))
        return;
    if (!needs_capture(f, symbol)) {
        if ((symbol->kind == SYMBOL_FIELD || symbol->kind == SYMBOL_FUNCTIONS) && symbol->scope->record)
            capture_this(f, closure, true, token->loc);
    } else if (symbol->kind == SYMBOL_PACK) {
        capture_pack(f, closure, symbol, by_reference, token->loc);
    } else {
        capture(f, closure, token->name, symbol_expression(f, symbol, NULL, token->loc), by_reference);
    }
}

/* capture: '*'? this | '&'? name ('=' expression)? */
static void parse_capture(struct front *f, struct closure *closure)
{
    bool is_starred = accept_token(f, TOKEN_STAR), by_reference = accept_token(f, TOKEN_AND);
    const struct token *token = f->context.at;
    if (accept_token(f, TOKEN_THIS)) {
        capture_this(f, closure, !is_starred, token->loc);
        return;
    }
    struct name *name = expect_identifier(f);
    if (accept_token(f, TOKEN_ASSIGN)) {
        struct expr *value = settle_expr(f, parse_assignment(f));
        capture(f, closure, name, by_reference ? value : to_rvalue(f, value), by_reference);
        return;
    }
    if (!lookup_name(f->context.scope, name))
        fail_undeclared(f, NULL, name, token->loc, false);
    accept_token(f, TOKEN_ELLIPSIS);
    capture_name(f, closure, token, by_reference);
}

static void capture_implicitly(struct front *f, struct closure *closure, const struct token *body,
                               bool by_reference)
{
    for (const struct token *at = body; at < body + body->span; at++) {
        if (at->kind == TOKEN_THIS)
            capture_this(f, closure, true, at->loc);
        else if (at->kind == TOKEN_IDENTIFIER && at[-1].kind != TOKEN_DOT && at[-1].kind != TOKEN_ARROW)
            capture_name(f, closure, at, by_reference);
    }
}

/* '[' ('&' | '=' | capture) % ',' ']' */
static void parse_captures(struct front *f, struct closure *closure)
{
    const struct token *body = expect_token(f, TOKEN_LEFT_BRACKET), *implicit = NULL;
    for (bool has_more = peek(f) != TOKEN_RIGHT_BRACKET; has_more; has_more = accept_token(f, TOKEN_COMMA)) {
        if ((peek(f) == TOKEN_AND || peek(f) == TOKEN_ASSIGN) && peek_second(f) != TOKEN_IDENTIFIER)
            implicit = advance(f);
        else
            parse_capture(f, closure);
    }
    expect_token(f, TOKEN_RIGHT_BRACKET);
    while (body->kind != TOKEN_LEFT_BRACE && body->kind != TOKEN_END && body->kind != TOKEN_SEMICOLON)
        body = token_after(body);
    if (implicit)
        capture_implicitly(f, closure, body, implicit->kind == TOKEN_AND);
    record_finish(f, closure->record);
    LIST_FOR_EACH (part, &closure->value->parts)
        part->offset = part->field->offset;
}

struct function *parse_lambda_function(struct front *f, struct record *closure)
{
    struct specifiers specifiers = {.type = type_basic(TYPE_AUTO),
                                    .storage = {.is_device = true, .is_constexpr = true}};
    struct declarator declarator = {.specifiers = &specifiers,
                                    .scope = f->context.scope,
                                    .name = {.name = names_get(f->names, "operator()"), .loc = here(f)}};
    f->context.in_generic_lambda_parameters = true;
    declarator.type = parse_function_suffix(f, &declarator, specifiers.type);
    declarator.self_qualifiers = declarator.is_mutable ? 0 : QUALIFIER_CONST;
    if (peek(f) != TOKEN_LEFT_BRACE)
        fail_expected(f, "the lambda's body");
    struct function *function = parse_function_rest(f, &declarator);
    function->owner = closure;
    return function;
}

/* A template parameter for each `auto` among the parameters. */
static void invent_parameters(struct front *f, struct template_head *head)
{
    const struct token *open = f->context.at;
    for (const struct token *at = open + 1; open->kind == TOKEN_LEFT_PAREN && at < open + open->span;
         at = token_after(at)) {
        if (at->kind != TOKEN_AUTO)
            continue;
        bool is_pack = false;
        for (const struct token *rest = at, *end = element_end(at, false); rest < end; rest++)
            is_pack |= rest->kind == TOKEN_ELLIPSIS;
        declare_template_parameter(f, head, ARGUMENT_TYPE, invented_name(f, at), is_pack);
    }
}

/* lambda: captures function-suffix? body */
struct expr *parse_lambda(struct front *f)
{
    struct closure closure = {.record = record_new(f, NULL, here(f), f->context.scope)};
    closure.record->is_closure = true;
    closure.value = expr_new(f, EXPR_AGGREGATE, closure.record->type, here(f));
    parse_captures(f, &closure);
    while (accept_token(f, TOKEN_DEVICE) || accept_token(f, TOKEN_HOST))
        continue;

    struct template_head *head = NEW(f, struct template_head);
    *head = (struct template_head){.scope = closure.record->members, .tokens = f->context.at};
    struct context outer = front_enter(f, head->tokens, scope_new(f, SCOPE_TEMPLATE, head->scope));
    invent_parameters(f, head);
    f->context.in_pattern = head->parameters.count > 0;
    struct function *function = parse_lambda_function(f, closure.record);
    if (head->parameters.count) {
        function->template = NEW(f, struct template);
        *function->template = (struct template){.kind = TEMPLATE_LAMBDA,
                                                .name = function->name,
                                                .loc = function->loc,
                                                .head = head,
                                                .definition = head,
                                                .pattern = function};
    }
    function_declare(f, function, false);
    outer.at = f->context.at;
    f->context = outer;
    if (!function->template && !function_define(f, function))
        front_abandon(f);
    return closure.value;
}
