/* Classes and enumerations. */
#include "asm/cc/parse/parser.h"

enum { INHERITANCE_LIMIT = 1024 };

/* Its own member of that name is how a class is named inside itself. */
static void inject_name(struct front *f, struct record *record)
{
    if (!record->name)
        return;
    struct symbol *symbol = scope_declare(f, record->members, SYMBOL_TYPE, record->name, record->loc);
    symbol->type = record->type;
    symbol->is_tag = true;
}

static void add_base(struct front *f, struct record *record)
{
    if (peek(f) == TOKEN_VIRTUAL || (accept_token(f, TOKEN_ACCESS) && peek(f) == TOKEN_VIRTUAL))
        fail_unsupported(f, here(f), "a virtual base class");
    struct source_loc loc = here(f);
    const struct type *base = type_unqualified(f, parse_type_specifiers(f).type);
    if (base->kind != TYPE_RECORD)
        fail_at(f, loc, "a base must be a class, but '%s' is not", type_name(f, base));
    record_add_field(f, record, NULL, base, loc)->is_base = true;
    PUSH(f, &record->members->used, base->record->members);
    record->base_count += base->record->base_count + 1;
    if (record->base_count > INHERITANCE_LIMIT)
        fail_at(f, loc, "the class has more than 1024 bases");
}

static void parse_members(struct front *f, struct record *record, bool is_public)
{
    expect_token(f, TOKEN_LEFT_BRACE);
    while (peek(f) != TOKEN_RIGHT_BRACE && peek(f) != TOKEN_END) {
        if (peek(f) == TOKEN_ACCESS || (peek(f) == TOKEN_CL_PRIVATE && peek_second(f) == TOKEN_COLON)) {
            is_public = name_is(advance(f)->name, "public");
            expect_token(f, TOKEN_COLON);
            continue;
        }
        uint32_t field_count = record->fields.count;
        parse_declaration_or_skip(f);
        record->has_private_fields |= !is_public && record->fields.count > field_count;
    }
    expect_token(f, TOKEN_RIGHT_BRACE);
}

struct definition {
    struct record *record;
    const struct token *keyword;
};

/* final? (':' base % ',')? '{' members '}' attributes */
static void parse_class_body(struct front *f, void *data)
{
    const struct definition *definition = data;
    struct record *record = definition->record;
    struct context outer = front_enter(f, f->context.at, record->members);
    record->state = RECORD_BEING_DEFINED;
    record->is_union = definition->keyword->kind == TOKEN_UNION;
    record->packing = definition->keyword->packing;
    if (name_is(f->context.at->name, "final"))
        advance(f);
    for (bool has_more = accept_token(f, TOKEN_COLON); has_more; has_more = accept_token(f, TOKEN_COMMA))
        for (struct expansion each = expansion_of_element(f, false); expansion_next(f, &each);)
            add_base(f, record);
    inject_name(f, record);
    parse_members(f, record, definition->keyword->kind != TOKEN_CLASS);
    if (peek(f) == TOKEN_ATTRIBUTE)
        parse_attributes(f, &record->attributes);
    record_finish(f, record);
    outer.at = f->context.at;
    f->context = outer;
}

static void define_class(struct front *f, struct record *record, const struct token *keyword)
{
    if (front_attempt(f, ATTEMPT_SAME, parse_class_body, &(struct definition){record, keyword}))
        return;
    record_mark_broken(f, record);
    front_abandon(f);
}

void replay_class_definition(struct front *f, struct record *record)
{
    const struct token *keyword = advance(f);
    parse_attributes(f, &record->attributes);
    while (peek(f) != TOKEN_LEFT_BRACE && peek(f) != TOKEN_COLON && peek(f) != TOKEN_END)
        f->context.at = after_item(f->context.at);
    define_class(f, record, keyword);
}

static void declare_tag(struct front *f, struct scope *scope, struct name *name, const struct type *type,
                        struct source_loc loc)
{
    struct symbol *tag = symbol_new(f, SYMBOL_TYPE, name, loc), *other = scope_own(scope, name);
    tag->type = type;
    tag->is_tag = true;
    if (other && (other->is_tag || other->hidden_tag || other->kind >= SYMBOL_NAMESPACE))
        fail_at(f, loc, "redefinition of '%s'", name->text);
    if (other)
        other->hidden_tag = tag;
    else
        scope_insert(f, scope, tag);
}

/* The earlier type that `struct name` or `enum name` refers to, or NULL. A declaration looks in its own scope
 * only. */
static const struct type *find_tag(struct front *f, const struct qualified_name *name, bool is_declaration)
{
    const struct symbol *symbol = name->qualifier || name->argument_tokens ? name->symbol
                                  : is_declaration ? scope_own(scope_home(f->context.scope), name->name)
                                                   : lookup_type(f->context.scope, name->name);
    if (symbol && symbol->hidden_tag)
        symbol = symbol->hidden_tag;
    return symbol && symbol->kind == SYMBOL_TYPE && (symbol->is_tag || !is_declaration) ? symbol->type : NULL;
}

static struct record *declare_class(struct front *f, const struct qualified_name *name, bool is_declaration)
{
    struct scope *scope = is_declaration ? scope_home(f->context.scope) : scope_namespace(f->context.scope);
    struct record *record = record_new(f, name->name, name->loc, is_declaration ? f->context.scope : scope);
    if (name->qualifier)
        fail_undeclared(f, name->qualifier, name->name, name->loc, true);
    if (name->name)
        declare_tag(f, scope, name->name, record->type, name->loc);
    return record;
}

/* (struct | class | union) attributes name? class-body? */
const struct type *parse_class_specifier(struct front *f)
{
    const struct token *keyword = advance(f);
    struct attributes attributes = {0};
    parse_attributes(f, &attributes);
    struct qualified_name name =
        starts_name(f->context.at) ? parse_name(f, NULL) : (struct qualified_name){.loc = keyword->loc};
    bool is_definition =
        peek(f) == TOKEN_LEFT_BRACE || peek(f) == TOKEN_COLON || name_is(f->context.at->name, "final");
    bool is_declaration = is_definition || peek(f) == TOKEN_SEMICOLON;
    if (!name.name && !is_definition)
        fail_expected(f, "a name or '{'");
    const struct type *earlier = name.name ? find_tag(f, &name, is_declaration) : NULL;
    if (earlier && !is_definition)
        return earlier;
    if (earlier && (earlier->kind != TYPE_RECORD || earlier->record->state != RECORD_DECLARED))
        fail_at(f, name.loc, "redefinition of '%s'", name.name->text);
    struct record *record = earlier ? earlier->record : declare_class(f, &name, is_declaration);
    record->attributes = attributes;
    if (is_definition)
        define_class(f, record, keyword);
    if (is_definition && f->context.at->starts_line && peek(f) != TOKEN_IDENTIFIER && peek(f) >= TOKEN_VOID)
        fail_at(f, f->context.at[-1].loc, "expected ';' after the definition of '%s'",
                type_name(f, record->type));
    return record->type;
}

/* declarator (':' width)? initialiser? */
void parse_field(struct front *f, const struct declarator *declarator)
{
    const struct declared_storage *storage = &declarator->specifiers->storage;
    if (storage->is_shared || storage->is_constant || storage->is_device)
        fail_at(f, declarator->name.loc,
                "a member lives wherever its object does, so it cannot name a memory space");
    struct field *field = record_add_field(f, f->context.scope->record, declarator->name.name,
                                           declarator->type, declarator->name.loc);
    field->align = declarator->attributes.align;
    field->is_packed = declarator->attributes.is_packed;
    field->is_mutable = declarator->specifiers->is_mutable;
    if ((field->is_bit_field = accept_token(f, TOKEN_COLON))) {
        int64_t width = parse_integer_constant(f);
        if (!type_is_integer(type_underlying(field->type)) || width < (field->name != NULL) ||
            width > 8 * (int64_t)type_size(field->type))
            fail_at(f, field->loc, "a bit-field of type '%s' cannot have %lld bits",
                    type_name(f, field->type), (long long)width);
        field->bit_width = (uint8_t)width;
    }
    if (peek(f) == TOKEN_ASSIGN || peek(f) == TOKEN_LEFT_BRACE) {
        field->initialiser = f->context.at;
        f->context.at = element_end(f->context.at, false);
    }
}

struct expr *replay_field_initialiser(struct front *f, const struct field *field)
{
    struct context saved = front_enter(f, field->initialiser, f->context.function->owner->members);
    f->context.function = saved.function;
    accept_token(f, TOKEN_ASSIGN);
    struct expr *value = initialise_from(f, field->type, parse_assignment(f));
    f->context = saved;
    return value;
}

/* '{' (name ('=' constant)?) % ',' '}'. Until the end, the enumerators are plain integers. */
static void parse_enumerators(struct front *f, const struct type *type, bool is_fixed)
{
    struct enumeration *enumeration = type->enumeration;
    struct scope *outer = f->context.scope;
    expr_list constants = {0};
    int64_t next = 0, least = 0, most = 0;
    f->context.scope = enumeration->members;
    expect_token(f, TOKEN_LEFT_BRACE);
    while (peek(f) != TOKEN_RIGHT_BRACE) {
        struct source_loc loc = here(f);
        struct name *name = expect_identifier(f);
        int64_t value = accept_token(f, TOKEN_ASSIGN) ? parse_integer_constant(f) : next;
        least = MIN(least, value);
        most = MAX(most, value);
        next = (int64_t)((uint64_t)value + 1);
        if (!is_fixed)
            enumeration->underlying = type_basic(least >= INT32_MIN && most <= INT32_MAX ? TYPE_INT
                                                 : least >= 0 && most <= UINT32_MAX      ? TYPE_UINT
                                                                                         : TYPE_LONG);
        PUSH(f, &constants, expr_integer(f, enumeration->underlying, (uint64_t)value, loc));
        scope_declare(f, enumeration->members, SYMBOL_EXPRESSION, name, loc)->expr = LIST_LAST(&constants);
        if (!enumeration->is_scoped)
            scope_declare(f, scope_home(outer), SYMBOL_EXPRESSION, name, loc)->expr = LIST_LAST(&constants);
        if (!accept_token(f, TOKEN_COMMA))
            break;
    }
    expect_token(f, TOKEN_RIGHT_BRACE);
    f->context.scope = outer;
    LIST_FOR_EACH (constant, &constants)
        (*constant)->type = f->is_opencl && !outer->is_builtin ? enumeration->underlying : type;
}

/* enum (class | struct)? name? (':' type)? enumerators? */
const struct type *parse_enum_specifier(struct front *f)
{
    struct source_loc loc = advance(f)->loc;
    bool is_scoped = accept_token(f, TOKEN_CLASS) || accept_token(f, TOKEN_STRUCT);
    struct qualified_name name =
        starts_name(f->context.at) ? parse_name(f, NULL) : (struct qualified_name){.loc = loc};
    const struct type *underlying = accept_token(f, TOKEN_COLON) ? parse_type_specifiers(f).type : NULL;
    if (underlying && (!type_is_integer(underlying) || underlying->kind == TYPE_ENUM))
        fail_at(f, loc, "an enumeration cannot be based on '%s'", type_name(f, underlying));
    bool is_declaration = peek(f) == TOKEN_LEFT_BRACE || peek(f) == TOKEN_SEMICOLON;
    const struct type *type = name.name ? find_tag(f, &name, is_declaration) : NULL;
    if (type ? type->kind != TYPE_ENUM : !is_declaration)
        fail_at(f, name.loc, "this is not a known enumeration");
    if (!type) {
        struct enumeration *enumeration = NEW(f, struct enumeration);
        *enumeration =
            (struct enumeration){name.name, type_basic(underlying ? underlying->kind : TYPE_INT),
                                 scope_new(f, SCOPE_ENUM, f->context.scope), f->unique_number++, is_scoped};
        type = type_copy(f, &(struct type){.kind = TYPE_ENUM, .enumeration = enumeration});
        if (name.name)
            declare_tag(f, scope_home(f->context.scope), name.name, type, name.loc);
    }
    if (peek(f) == TOKEN_LEFT_BRACE)
        parse_enumerators(f, type, underlying || is_scoped);
    return type;
}
