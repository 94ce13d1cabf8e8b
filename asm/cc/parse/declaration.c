/* Declarations of variables, functions and typedefs, in any scope. */
#include "asm/cc/parse/parser.h"

/* Passes over a constructor's initialisers to the '{' of its body. */
static void skip_member_initialisers(struct front *f)
{
    const struct token *at = f->context.at + 1;
    while (at->kind != TOKEN_END && at->kind != TOKEN_SEMICOLON &&
           (at->kind != TOKEN_LEFT_BRACE || (!token_closes(at - 1) && at[-1].kind != TOKEN_ELLIPSIS)))
        at = token_after(at);
    f->context.at = at;
}

static void parse_function_body(struct front *f, struct function *function)
{
    if (name_is(f->context.at->name, "override") || name_is(f->context.at->name, "final"))
        fail_unsupported(f, here(f), "a virtual function");
    if (accept_token(f, TOKEN_ASSIGN)) {
        function->is_defaulted = accept_token(f, TOKEN_DEFAULT);
        function->is_deleted = !function->is_defaulted && expect_token(f, TOKEN_DELETE);
        function->is_constexpr |= function->is_defaulted;
    } else if (peek(f) == TOKEN_LEFT_BRACE ||
               (peek(f) == TOKEN_COLON && function->role == ROLE_CONSTRUCTOR)) {
        function->body_tokens = f->context.at;
        if (peek(f) == TOKEN_COLON)
            skip_member_initialisers(f);
        skip_group(f, TOKEN_LEFT_BRACE);
    }
}

struct function *parse_function_rest(struct front *f, const struct declarator *declarator)
{
    const struct specifiers *specifiers = declarator->specifiers;
    struct scope *home = scope_home(declarator->scope);
    if (home->kind == SCOPE_BLOCK || specifiers->is_friend)
        home = scope_namespace(home);
    if (declarator->type->kind != TYPE_FUNCTION || !declarator->parameter_scope)
        fail_at(f, declarator->name.loc, "expected a function with its parameters");
    struct function *function = NEW(f, struct function);
    *function = (struct function){
        .name = declarator->name.name,
        .loc = declarator->name.loc,
        .declared_at = f->context.at,
        .type = declarator->type,
        .parameters = declarator->parameters,
        .home = home,
        .scope = declarator->parameter_scope,
        .owner = specifiers->storage.is_static ? NULL : home->record,
        .role = specifiers->type || declarator->name.role != ROLE_ORDINARY ? declarator->name.role
                                                                           : ROLE_CONSTRUCTOR,
        .self_qualifiers = declarator->self_qualifiers,
        .self_reference = declarator->self_reference,
        .attributes = declarator->attributes,
        .is_kernel = specifiers->is_kernel,
        .is_device =
            specifiers->storage.is_device || f->is_opencl || (home->record && home->record->local_to),
        .is_host = specifiers->is_host,
        .is_builtin = declarator->scope->is_builtin,
        .is_constexpr = specifiers->storage.is_constexpr,
        .is_explicit = specifiers->is_explicit,
        .is_extern_c = (specifiers->is_extern_c || f->context.is_extern_c) && !home->record,
        .returns_decltype_auto = declarator->returns_decltype_auto,
    };
    if (function->role != ROLE_ORDINARY && !function->owner)
        fail_at(f, function->loc, "'%s' must be a member function", function->name->text);
    parse_function_body(f, function);
    return function;
}

static bool is_within_template(const struct scope *scope)
{
    while (scope && scope->kind != SCOPE_TEMPLATE)
        scope = scope->parent;
    return scope != NULL;
}

/* Returns whether the function has a body. Only code that is certainly the device's is checked when unused.
 */
static bool declare_function(struct front *f, const struct declarator *declarator)
{
    struct function *written = parse_function_rest(f, declarator);
    if (written->body_tokens && scope_home(f->context.scope)->kind == SCOPE_BLOCK)
        fail_at(f, written->loc, "a function cannot be defined inside another; is a '}' missing above?");
    if (declarator->specifiers->is_friend && !written->body_tokens)
        return false;
    struct function *function = function_declare(f, written, declarator->name.qualifier != NULL);
    if (!written->body_tokens)
        return false;
    if (function->is_kernel)
        kernel_add(f, function);
    if (function->is_builtin || function->is_host || !(function->is_device || function->is_kernel) ||
        is_within_template(f->context.scope))
        return true;
    if (f->context.scope->kind == SCOPE_NAMESPACE)
        function_define(f, function);
    else
        PUSH(f, &f->unchecked_members, function);
    return true;
}

static void declare_typedef(struct front *f, const struct declarator *declarator)
{
    struct type *type = type_copy(f, declarator->type);
    struct name *name = declarator->name.name;
    if (type->kind == TYPE_RECORD && !type->record->name)
        type->record->name = name;
    if (type->kind == TYPE_ENUM && !type->enumeration->name)
        type->enumeration->name = name;
    if (declarator->attributes.align)
        type->align = declarator->attributes.align;
    if (declarator->attributes.annotation)
        type->annotation = declarator->attributes.annotation;
    declare_type_name(f, name, type, declarator->name.loc);
}

static struct variable *new_variable(struct front *f, const struct declarator *declarator)
{
    struct declared_storage storage = declarator->specifiers->storage;
    const struct type *type = declarator->type;
    bool is_fixed_sampler =
        type->annotation && strcmp(type->annotation, "sampler") == 0 && !f->context.function;
    if (storage.is_constexpr || is_fixed_sampler)
        type = type_qualify(f, type, QUALIFIER_CONST);
    if (type->kind == TYPE_VOID && !declarator->specifiers->is_kernel)
        fail_at(f, declarator->name.loc, "the variable '%s' cannot have type void",
                declarator->name.name->text);
    if (declarator->specifiers->is_kernel)
        fail_at(f, declarator->name.loc, "'%s' is declared like a function, but has no parameter list",
                declarator->name.name->text);
    struct variable *variable = variable_new(f, declarator->name.name, type, declarator->name.loc);
    variable->attributes = declarator->attributes;
    variable->scope = declarator->scope;
    storage.is_extern &= peek(f) != TOKEN_ASSIGN && peek(f) != TOKEN_LEFT_BRACE;
    variable_choose_storage(f, variable, &storage);
    return variable;
}

/* initialiser: '=' expression | '(' expressions ')' | braces */
static struct stmt *parse_initialiser(struct front *f, struct variable *variable,
                                      const struct declarator *declarator, struct expr *value)
{
    bool is_direct = !value && (peek(f) == TOKEN_LEFT_PAREN || peek(f) == TOKEN_LEFT_BRACE);
    bool is_constexpr = declarator->specifiers->storage.is_constexpr;
    if (variable->storage == STORAGE_HOST && !(variable->type->qualifiers & QUALIFIER_CONST)) {
        f->context.at = element_end(f->context.at, false);
        return NULL;
    }
    if (!value && !is_direct && !accept_token(f, TOKEN_ASSIGN)) {
        bool is_definition = !variable->is_extern && !variable->is_defined &&
                             (is_constexpr || f->context.scope->kind != SCOPE_RECORD);
        return is_definition ? variable_define(f, variable, NULL, false, is_constexpr) : NULL;
    }
    struct scope *outer = f->context.scope;
    f->context.scope = declarator->scope;
    expr_list arguments = value ? expr_list_of(f, value, NULL)
                          : is_direct && peek(f) == TOKEN_LEFT_PAREN
                              ? parse_arguments(f)
                              : expr_list_of(f, parse_assignment(f), NULL);
    f->context.scope = outer;
    if (declarator->specifiers->is_decltype_auto && arguments.count)
        variable->type = type_of_expression(f, arguments.items[0]);
    return variable_define(f, variable, &arguments, is_direct, is_constexpr);
}

static struct variable *declare_variable(struct front *f, const struct declarator *declarator,
                                         struct stmt *block, struct expr *value)
{
    if (!declarator->name.name)
        fail_expected(f, "a name");
    struct scope *home = scope_home(declarator->scope);
    struct variable *variable = new_variable(f, declarator);
    bool repeats_member = home->record && declarator->name.symbol && declarator->name.qualifier &&
                          peek(f) == TOKEN_SEMICOLON && declarator->name.symbol->kind == SYMBOL_VARIABLE &&
                          declarator->name.symbol->variable->is_defined;
    if (repeats_member)
        return declarator->name.symbol->variable;
    variable = variable_declare(f, home, variable);
    struct stmt *stmt = parse_initialiser(f, variable, declarator, value);
    if (stmt && block)
        PUSH(f, &block->children, stmt);
    return variable;
}

struct variable *declare_hidden(struct front *f, struct stmt *block, const struct type *type,
                                struct expr *value)
{
    struct variable *variable = variable_new(f, NULL, type, value ? value->loc : here(f));
    PUSH(f, &block->children,
         variable_define(f, variable, value ? &(expr_list){&value, 1, 1} : NULL, false, false));
    return variable;
}

static void declare_alias(struct front *f, struct name *name, struct source_loc loc, struct expr *place)
{
    place->declared_type = place->type;
    scope_declare(f, f->context.scope, SYMBOL_EXPRESSION, name, loc)->expr = place;
}

static void declare_anonymous_members(struct front *f, struct expr *object)
{
    LIST_FOR_EACH (field, &object->type->record->fields) {
        if ((*field)->name)
            declare_alias(f, (*field)->name, (*field)->loc, expr_field(f, object, *field));
        else if ((*field)->type->kind == TYPE_RECORD)
            declare_anonymous_members(f, expr_field(f, object, *field));
    }
}

static bool starts_structured_binding(const struct front *f, const struct specifiers *specifiers)
{
    bool is_reference = peek(f) == TOKEN_AND || peek(f) == TOKEN_AND_AND;
    return specifiers->type && specifiers->type->kind == TYPE_AUTO &&
           f->context.at[is_reference].kind == TOKEN_LEFT_BRACKET;
}

/* auto '&'? '[' name % ',' ']' '=' expression */
static struct variable *parse_structured_binding(struct front *f, const struct specifiers *specifiers,
                                                 struct stmt *block, struct expr *value)
{
    const struct type *type = parse_pointers(f, specifiers->type);
    const struct token *open = f->context.at, *close = skip_group(f, TOKEN_LEFT_BRACKET);
    if (!block)
        fail_unsupported(f, open->loc, "a structured binding outside a function");
    if (!value && expect_token(f, TOKEN_ASSIGN))
        value = parse_assignment(f);
    if (value->type->kind == TYPE_ARRAY && !type_is_reference(type)) {
        type = value->type;
        value = copy_by_member(f, type, value);
    }
    struct variable *whole = declare_hidden(f, block, type, value);
    struct expr *place = expr_follow_reference(f, expr_variable(f, whole, open->loc));
    type = place->type;
    type_require_complete(f, type, open->loc);
    uint64_t count = type->kind == TYPE_ARRAY    ? type->count
                     : type->kind == TYPE_RECORD ? type->record->fields.count
                                                 : 0;
    if (2 * count != (uint64_t)(close - open))
        fail_at(f, open->loc, "'%s' has %u parts to bind", type_name(f, type), (unsigned)count);
    const struct token *end = f->context.at;
    for (uint64_t i = 0; i < count; i++) {
        f->context.at = open + 1 + 2 * i;
        struct expr *part = type->kind == TYPE_ARRAY ? expr_item(f, place, i)
                                                     : expr_field(f, place, type->record->fields.items[i]);
        declare_alias(f, expect_identifier(f), open->loc, expr_follow_reference(f, part));
    }
    f->context.at = end;
    return whole;
}

struct variable *parse_local_variable(struct front *f, struct stmt *block, struct expr *value)
{
    struct specifiers specifiers = parse_type_specifiers(f);
    if (starts_structured_binding(f, &specifiers))
        return parse_structured_binding(f, &specifiers, block, value);
    struct declarator declarator = parse_declarator(f, &specifiers, DECLARATOR_NAMED);
    return declare_variable(f, &declarator, block, value);
}

struct variable *replay_variable(struct front *f)
{
    struct specifiers specifiers = parse_type_specifiers(f);
    struct declarator declarator = parse_declarator(f, &specifiers, DECLARATOR_NAMED);
    struct variable *variable = new_variable(f, &declarator);
    parse_initialiser(f, variable, &declarator, NULL);
    return variable;
}

/* `union { ... };` */
static void declare_anonymous(struct front *f, const struct specifiers *specifiers, struct stmt *block)
{
    const struct type *type = specifiers->type;
    if (type->kind != TYPE_RECORD || type->record->name)
        return;
    if (f->context.scope->record) {
        record_add_field(f, f->context.scope->record, NULL, type, type->record->loc);
    } else if (block) {
        struct variable *variable = declare_hidden(f, block, type, NULL);
        if (specifiers->storage.is_shared) {
            variable->storage = STORAGE_SHARED;
            block->children.count--;
        }
        declare_anonymous_members(f, expr_variable(f, variable, variable->loc));
    }
}

/* simple-declaration: specifiers (declarator initialiser?) % ',' ';' | specifiers declarator body */
static void parse_simple_declaration(struct front *f, struct stmt *block)
{
    struct specifiers specifiers = parse_specifiers(f);
    if (accept_token(f, TOKEN_SEMICOLON)) {
        declare_anonymous(f, &specifiers, block);
        return;
    }
    do {
        if (starts_structured_binding(f, &specifiers)) {
            parse_structured_binding(f, &specifiers, block, NULL);
            break;
        }
        struct declarator declarator = parse_declarator(f, &specifiers, DECLARATOR_NAMED);
        bool is_field = f->context.scope->record && !specifiers.storage.is_static && !specifiers.is_typedef;
        if (!declarator.name.name && !is_field)
            fail_expected(f, "a name");
        if (specifiers.is_typedef)
            declare_typedef(f, &declarator);
        else if (specifiers.type && declarator.type->kind != TYPE_FUNCTION && is_field)
            parse_field(f, &declarator);
        else if (specifiers.type && declarator.type->kind != TYPE_FUNCTION)
            declare_variable(f, &declarator, block, NULL);
        else if (declare_function(f, &declarator))
            return;
    } while (accept_token(f, TOKEN_COMMA));
    expect_semicolon(f);
}

void parse_declaration(struct front *f, struct stmt *block)
{
    check_limits(f, here(f));
    enum token_kind first = peek(f), second = peek_second(f);
    if (first == TOKEN_SEMICOLON)
        advance(f);
    else if (first == TOKEN_NAMESPACE || (first == TOKEN_INLINE && second == TOKEN_NAMESPACE))
        parse_namespace(f);
    else if (first == TOKEN_USING)
        parse_using(f);
    else if (first == TOKEN_STATIC_ASSERT)
        parse_static_assert(f);
    else if (first == TOKEN_TEMPLATE)
        parse_template_declaration(f);
    else if (first == TOKEN_EXTERN && second == TOKEN_STRING && f->context.at[2].kind == TOKEN_LEFT_BRACE)
        parse_linkage(f);
    else if ((first == TOKEN_EXTERN && second == TOKEN_TEMPLATE) ||
             (first == TOKEN_FRIEND && (second == TOKEN_CLASS || second == TOKEN_STRUCT)))
        f->context.at = declaration_end(f->context.at);
    else
        parse_simple_declaration(f, block);
}

void replay_declaration(struct front *f)
{
    parse_declaration(f, NULL);
}

void parse_declarations(struct front *f)
{
    while (peek(f) != TOKEN_END && peek(f) != TOKEN_RIGHT_BRACE)
        parse_declaration_or_skip(f);
}
