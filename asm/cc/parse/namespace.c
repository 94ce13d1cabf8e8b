/* Namespaces, `using`, linkage blocks and static assertions. */
#include "asm/cc/parse/parser.h"

static void use_namespace(struct front *f, struct scope *scope, struct scope *used)
{
    LIST_FOR_EACH (known, &scope->used)
        if (*known == used)
            return;
    PUSH(f, &scope->used, used);
}

/* A user's part of a built-in namespace, such as std, is a namespace of its own that uses the built-in one.
 */
static struct scope *open_namespace(struct front *f, struct name *name, struct source_loc loc)
{
    struct scope *outer = f->context.scope;
    struct symbol *symbol = scope_own(outer, name), *builtin = lookup_member(outer, name);
    if (symbol && symbol->kind == SYMBOL_NAMESPACE)
        return symbol->members;
    struct scope *members = scope_new(f, SCOPE_NAMESPACE, outer);
    members->name = name;
    scope_declare(f, outer, SYMBOL_NAMESPACE, name, loc)->members = members;
    if (builtin && builtin->kind == SYMBOL_NAMESPACE && builtin->members->is_builtin)
        use_namespace(f, members, builtin->members);
    return members;
}

static struct scope *parse_namespace_name(struct front *f)
{
    struct qualified_name name = parse_name(f, NULL);
    if (!name.symbol)
        fail_undeclared(f, name.qualifier, name.name, name.loc, false);
    if (name.symbol->kind != SYMBOL_NAMESPACE)
        fail_at(f, name.loc, "'%s' is not a namespace", name.name->text);
    return name.symbol->members;
}

/* inline? namespace (name % '::')? '{' declarations '}' | namespace name '=' name ';' */
void parse_namespace(struct front *f)
{
    struct scope *outer = f->context.scope;
    bool is_transparent = accept_token(f, TOKEN_INLINE);
    struct source_loc loc = expect_token(f, TOKEN_NAMESPACE)->loc;
    if (peek_second(f) == TOKEN_ASSIGN) {
        struct symbol *alias = symbol_new(f, SYMBOL_NAMESPACE, expect_identifier(f), loc);
        advance(f);
        alias->members = parse_namespace_name(f);
        scope_insert(f, outer, alias);
        expect_semicolon(f);
        return;
    }
    if (outer->kind != SCOPE_NAMESPACE)
        fail_at(f, loc, "a namespace cannot be inside a function or a class");
    is_transparent |= peek(f) == TOKEN_LEFT_BRACE;
    do
        f->context.scope = open_namespace(
            f, peek(f) == TOKEN_LEFT_BRACE ? names_get(f->names, "") : expect_identifier(f), loc);
    while (accept_token(f, TOKEN_SCOPE));
    if (is_transparent)
        use_namespace(f, outer, f->context.scope);
    expect_token(f, TOKEN_LEFT_BRACE);
    parse_declarations(f);
    expect_token(f, TOKEN_RIGHT_BRACE);
    f->context.scope = outer;
}

/* extern "C" '{' declarations '}' */
void parse_linkage(struct front *f)
{
    bool was_extern_c = f->context.is_extern_c;
    advance(f);
    f->context.is_extern_c = strcmp(parse_string(f, NULL), "C") == 0;
    expect_token(f, TOKEN_LEFT_BRACE);
    parse_declarations(f);
    expect_token(f, TOKEN_RIGHT_BRACE);
    f->context.is_extern_c = was_extern_c;
}

void declare_type_name(struct front *f, struct name *name, const struct type *type, struct source_loc loc)
{
    struct scope *scope = scope_home(f->context.scope);
    const struct symbol *previous = scope_own(scope, name);
    if (previous && !previous->is_tag && previous->kind == SYMBOL_TYPE && type_same(previous->type, type))
        return;
    struct type *aliased = type_copy(f, type);
    if (!type->qualifiers && scope->kind != SCOPE_RECORD)
        aliased->alias = name->text;
    scope_declare(f, scope, SYMBOL_TYPE, name, loc)->type = aliased;
}

static void use_functions(struct front *f, struct scope *scope, const struct qualified_name *name)
{
    struct symbol *symbol = scope_own(scope, name->name);
    if (!symbol || symbol->kind != SYMBOL_FUNCTIONS)
        symbol = scope_declare(f, scope, SYMBOL_FUNCTIONS, name->name, name->loc);
    collect_functions(f, name->qualifier, name->name, true, &symbol->functions);
}

static void use_name(struct front *f, struct scope *scope)
{
    accept_token(f, TOKEN_TYPENAME);
    const struct token *start = f->context.at;
    struct qualified_name name = parse_name(f, NULL);
    struct record *record = scope->record;
    if (!name.qualifier)
        fail_at(f, name.loc, "expected a qualified name, or 'namespace'");
    if (record && name.qualifier->record &&
        (name.name == name.qualifier->record->name || name.name == start->name)) {
        LIST_FOR_EACH (constructor, &name.qualifier->record->constructors)
            if ((*constructor)->parameters.count)
                PUSH(f, &record->constructors, *constructor);
        record->inherits_constructors = true;
    } else if (!name.symbol) {
        fail_undeclared(f, name.qualifier, name.name, name.loc, false);
    } else if (name.symbol->kind == SYMBOL_FUNCTIONS) {
        use_functions(f, scope, &name);
    } else {
        scope_insert(f, scope, name.symbol);
    }
}

/* using (namespace name | name '=' type | qualified-name % ',') ';' */
void parse_using(struct front *f)
{
    advance(f);
    if (accept_token(f, TOKEN_NAMESPACE)) {
        struct scope *used = parse_namespace_name(f);
        if (f->context.scope->record)
            fail_at(f, here(f), "'using namespace' cannot be in a class");
        use_namespace(f, f->context.scope, used);
    } else if (peek(f) == TOKEN_IDENTIFIER && peek_second(f) == TOKEN_ASSIGN) {
        const struct token *name = advance(f);
        advance(f);
        declare_type_name(f, name->name, parse_type(f), name->loc);
    } else {
        do
            for (struct expansion each = expansion_of_element(f, false); expansion_next(f, &each);)
                use_name(f, scope_home(f->context.scope));
        while (accept_token(f, TOKEN_COMMA));
    }
    expect_semicolon(f);
}

/* static_assert '(' constant (',' string)? ')' ';' */
void parse_static_assert(struct front *f)
{
    struct source_loc loc = advance(f)->loc;
    expect_token(f, TOKEN_LEFT_PAREN);
    bool holds = evaluate_constant(f, to_condition(f, parse_conditional(f))).integer;
    const char *message = accept_token(f, TOKEN_COMMA) ? parse_string(f, NULL) : NULL;
    expect_token(f, TOKEN_RIGHT_PAREN);
    expect_semicolon(f);
    if (holds)
        return;
    /* Unlike other errors, this one cannot come from host code that we do not understand. */
    bool was_quiet = f->context.is_quiet;
    f->context.is_quiet &= f->context.function != NULL;
    report_error(f, loc, "static assertion failed%s%s", message ? ": " : "", message ? message : "");
    f->context.is_quiet = was_quiet;
    if (f->context.function)
        front_abandon(f);
}
