/* Qualified names and template arguments, and telling types from expressions. */
#include "asm/cc/parse/parser.h"

/* The parser often looks at a name before it reads it. Reading it twice would take exponential time. */
struct peeked_name {
    const struct token *start, *end;
    const struct scope *scope;
    struct qualified_name name;
};

static struct template_argument value_argument(struct front *f)
{
    const struct token *start = f->context.at,
                       *end = f->context.in_pattern ? element_end(start, true) : start;
    if (end > start && end[-1].kind == TOKEN_ELLIPSIS)
        end--;
    if (tokens_are_dependent(f, start, end)) {
        const struct symbol *symbol = end == start + 1 ? lookup_name(f->context.scope, start->name) : NULL;
        f->context.at = end;
        if (symbol && symbol->kind == SYMBOL_DEPENDENT_VALUE && symbol->parameter)
            return (struct template_argument){.kind = ARGUMENT_PARAMETER, .parameter = symbol->parameter};
        return (struct template_argument){.kind = ARGUMENT_DEPENDENT};
    }
    bool was_in_angles = f->context.in_angles;
    f->context.in_angles = true;
    struct expr *expr = scalar_operand(f, parse_conditional(f), NULL);
    f->context.in_angles = was_in_angles;
    if (!type_is_scalar(expr->type) || type_is_floating(expr->type))
        fail_at(f, start->loc, "a template argument cannot have type '%s'", type_name(f, expr->type));
    struct value value = evaluate_constant(f, expr);
    if (value.object)
        fail_unsupported(f, start->loc, "a variable's address as a template argument");
    return (struct template_argument){
        .kind = ARGUMENT_VALUE, .type = expr->type, .value = value.integer, .function = value.function};
}

/* As in `float(int, int)`. */
static bool starts_function_type(struct front *f)
{
    const struct token *start = f->context.at, *open = after_item(start);
    if (open->kind != TOKEN_LEFT_PAREN || !open->span || !starts_type(f))
        return false;
    f->context.at = open + 1;
    bool has_parameters =
        peek(f) == TOKEN_RIGHT_PAREN || starts_type_id(f) || open[open->span - 1].kind == TOKEN_ELLIPSIS;
    f->context.at = start;
    return has_parameters;
}

/* template-argument: type | template's name | constant expression */
struct template_argument replay_template_argument(struct front *f)
{
    check_limits(f, here(f));
    if (starts_type_id(f) || starts_function_type(f))
        return (struct template_argument){.kind = ARGUMENT_TYPE, .type = parse_type(f)};
    const struct symbol *symbol = starts_name(f->context.at) ? peek_name(f, NULL)->symbol : NULL;
    if (symbol && symbol->kind == SYMBOL_TEMPLATE)
        return (struct template_argument){.kind = ARGUMENT_TEMPLATE,
                                          .template = parse_name(f, NULL).symbol->template};
    return value_argument(f);
}

/* '<' (template-argument '...'?) % ',' '>' */
argument_list replay_template_arguments(struct front *f)
{
    argument_list arguments = {0};
    expect_token(f, TOKEN_LESS);
    for (bool has_more = peek(f) != TOKEN_GREATER; has_more; has_more = accept_token(f, TOKEN_COMMA))
        for (struct expansion each = expansion_of_element(f, true); expansion_next(f, &each);) {
            PUSH(f, &arguments, replay_template_argument(f));
            LIST_LAST(&arguments).is_expansion =
                !each.packs.count && f->context.in_pattern && accept_token(f, TOKEN_ELLIPSIS);
        }
    expect_token(f, TOKEN_GREATER);
    return arguments;
}

/* `operator` (operator | type) */
static void parse_operator_name(struct front *f, struct qualified_name *name)
{
    expect_token(f, TOKEN_OPERATOR);
    const struct token *token = f->context.at;
    const char *spelling = token_kind_spelling(token->kind);
    if (token->kind == TOKEN_NEW || token->kind == TOKEN_DELETE || token->kind == TOKEN_STRING)
        fail_unsupported(f, token->loc, "overloading this operator");
    if (token->kind < TOKEN_ELLIPSIS || token->kind > TOKEN_HASH) {
        name->role = ROLE_CONVERSION;
        name->conversion_type = parse_pointers(f, parse_type_specifiers(f).type);
        spelling = arena_format(f->arena, " %s", type_plain_name(f, name->conversion_type));
    } else if (token_opens(advance(f))) {
        spelling = arena_format(f->arena, "%s%s", spelling, expect_token(f, token->kind + 1)->name->text);
    } else if (token->starts_shift) {
        advance(f);
        spelling = ">>";
    }
    name->name = names_get(f->names, arena_format(f->arena, "operator%s", spelling));
}

static struct symbol *find(struct front *f, const struct qualified_name *name, struct scope *object)
{
    bool is_qualifier = peek(f) == TOKEN_SCOPE;
    struct scope *within = name->qualifier ? name->qualifier : object;
    struct symbol *symbol = within ? lookup_member(within, name->name) : NULL;
    if (symbol && symbol->hidden_tag && is_qualifier)
        return symbol->hidden_tag;
    if (symbol || name->qualifier ||
        (object && !is_qualifier && !(peek(f) == TOKEN_LESS && name->name->is_template)))
        return symbol;
    return is_qualifier ? lookup_type(f->context.scope, name->name)
                        : lookup_name(f->context.scope, name->name);
}

/* Inside a class template, its name is the instance, but with arguments it is the template. */
static struct template *template_of(const struct symbol *symbol)
{
    if (symbol && symbol->kind == SYMBOL_TYPE && symbol->is_tag && symbol->type->kind == TYPE_RECORD)
        return symbol->type->record->template;
    return symbol && symbol->kind == SYMBOL_TEMPLATE ? symbol->template : NULL;
}

static void parse_arguments_of(struct front *f, struct qualified_name *name, bool is_declared)
{
    struct template *template = template_of(name->symbol);
    const struct symbol *symbol = name->symbol;
    bool is_placeholder = symbol && symbol->kind == SYMBOL_DEPENDENT_VALUE && symbol->parameter &&
                          symbol->parameter->kind == ARGUMENT_TEMPLATE;
    bool may_be_function = name->name->is_template && (!symbol || symbol->kind == SYMBOL_FUNCTIONS);
    if (peek(f) != TOKEN_LESS || !(template || may_be_function || is_placeholder))
        return;
    name->argument_tokens = f->context.at;
    name->arguments = replay_template_arguments(f);
    if (is_placeholder) {
        name->symbol = symbol_new(f, SYMBOL_TYPE, name->name, name->loc);
        name->symbol->type = type_basic(TYPE_DEPENDENT);
    } else if (template && (!is_declared || peek(f) == TOKEN_SCOPE)) {
        name->symbol = template_apply(f, template, &name->arguments, name->loc);
    }
}

static void parse_component(struct front *f, struct qualified_name *name, struct scope *object,
                            bool is_declared)
{
    bool is_marked_template = accept_token(f, TOKEN_TEMPLATE);
    *name = (struct qualified_name){
        .qualifier = name->qualifier, .is_dependent = name->is_dependent, .loc = here(f)};
    if (peek(f) == TOKEN_OPERATOR) {
        parse_operator_name(f, name);
    } else if (accept_token(f, TOKEN_TILDE)) {
        name->role = ROLE_DESTRUCTOR;
        name->name = names_get(f->names, arena_format(f->arena, "~%s", expect_identifier(f)->text));
    } else {
        name->name = expect_identifier(f);
    }
    if (!name->is_dependent) {
        name->symbol = find(f, name, object);
        parse_arguments_of(f, name, is_declared);
    } else if (is_marked_template && peek(f) == TOKEN_LESS && after_angles(f->context.at)) {
        f->context.at = after_angles(f->context.at);
    }
}

/* Makes a type the qualifier of what follows its '::'. */
static void qualify_by_type(struct front *f, struct qualified_name *name, const struct type *type)
{
    name->is_dependent = type->is_dependent;
    /* A class whose layout needs the host, as with a std::vector member, still has its types and constants.
     */
    if (type->kind == TYPE_RECORD && type->record->state != RECORD_BEING_DEFINED &&
        !type_complete(f, type, name->loc) && type->record->state != RECORD_COMPLETE)
        type_require_complete(f, type, name->loc);
    if (type->kind == TYPE_RECORD || type->kind == TYPE_ENUM)
        name->qualifier = type->kind == TYPE_RECORD ? type->record->members : type->enumeration->members;
    else if (!type->is_dependent)
        fail_at(f, name->loc, "'%s' has no members", type_name(f, type));
}

static void qualify(struct front *f, struct qualified_name *name)
{
    if (name->is_dependent)
        return;
    if (!name->symbol)
        fail_undeclared(f, name->qualifier, name->name, name->loc, false);
    if (name->symbol->kind == SYMBOL_NAMESPACE)
        name->qualifier = name->symbol->members;
    else if (name->symbol->kind == SYMBOL_TYPE)
        qualify_by_type(f, name, name->symbol->type);
    else
        fail_at(f, name->loc, "'%s' is not a class or a namespace", name->name->text);
}

/* name: '::'? (component '::')* component */
static struct qualified_name read_name(struct front *f, struct scope *object, bool is_declared)
{
    struct qualified_name name = {.loc = here(f)};
    if (peek(f) == TOKEN_DECLTYPE) {
        qualify_by_type(f, &name, parse_decltype(f));
        expect_token(f, TOKEN_SCOPE);
    } else if (accept_token(f, TOKEN_SCOPE)) {
        name.qualifier = f->context.scope->is_builtin ? f->builtins : f->globals;
    }
    for (;;) {
        parse_component(f, &name, object, is_declared);
        if (peek(f) != TOKEN_SCOPE || name.role != ROLE_ORDINARY)
            return name;
        qualify(f, &name);
        advance(f);
        if (peek(f) == TOKEN_STAR)
            fail_unsupported(f, here(f), "a pointer to a member");
    }
}

bool starts_name(const struct token *token)
{
    if (token->kind == TOKEN_DECLTYPE)
        return token_after(token + 1)->kind == TOKEN_SCOPE;
    return token->kind == TOKEN_IDENTIFIER ||
           (token->kind == TOKEN_SCOPE && token[1].kind != TOKEN_NEW && token[1].kind != TOKEN_DELETE);
}

static bool was_peeked(const struct front *f)
{
    return f->peeked && f->peeked->start == f->context.at && f->peeked->scope == f->context.scope;
}

struct qualified_name parse_name(struct front *f, struct scope *object)
{
    if (object || !was_peeked(f))
        return read_name(f, object, false);
    f->context.at = f->peeked->end;
    f->peeked->start = NULL;
    return f->peeked->name;
}

struct qualified_name parse_declared_name(struct front *f)
{
    return read_name(f, NULL, true);
}

const struct qualified_name *peek_name(struct front *f, const struct token **end)
{
    if (!was_peeked(f)) {
        const struct token *start = f->context.at;
        struct qualified_name name = read_name(f, NULL, false);
        if (!f->peeked)
            f->peeked = NEW(f, struct peeked_name);
        *f->peeked = (struct peeked_name){start, f->context.at, f->context.scope, name};
        f->context.at = start;
    }
    if (end)
        *end = f->peeked->end;
    return &f->peeked->name;
}

bool starts_type(struct front *f)
{
    if (!starts_name(f->context.at))
        return peek(f) >= TOKEN_VOID && peek(f) <= TOKEN_ATTRIBUTE;
    const struct symbol *symbol = peek_name(f, NULL)->symbol;
    return symbol && symbol->kind == SYMBOL_TYPE;
}

/* As in `(*)[4]` or `(&name)(int)`. */
static bool is_nested_declarator(const struct token *open)
{
    enum token_kind after = token_after(open)->kind;
    return (open[1].kind == TOKEN_STAR || open[1].kind == TOKEN_AND) &&
           (after == TOKEN_LEFT_PAREN || after == TOKEN_LEFT_BRACKET);
}

bool starts_type_id(struct front *f)
{
    if (!starts_type(f))
        return false;
    const struct token *start = f->context.at, *end = start + 1;
    if (starts_name(start))
        peek_name(f, &end);
    else if (start->kind == TOKEN_DECLTYPE)
        end = token_after(end);
    else if (start->kind == TOKEN_TYPENAME)
        while (end->kind == TOKEN_SCOPE || end->kind == TOKEN_TEMPLATE ||
               (end->kind == TOKEN_IDENTIFIER &&
                (end == start + 1 || end[-1].kind == TOKEN_SCOPE || end[-1].kind == TOKEN_TEMPLATE)))
            end = after_item(end);
    else if (start->kind == TOKEN_VECTOR)
        end = after_item(start);
    else if (start->kind > TOKEN_UNSIGNED)
        return true;
    return end->kind != TOKEN_LEFT_BRACE && (end->kind != TOKEN_LEFT_PAREN || is_nested_declarator(end));
}
