/* Declaration specifiers: the part of a declaration before its declarators. */
#include "asm/cc/parse/parser.h"

/* What has been seen so far. */
struct words {
    uint8_t counts[TOKEN_UNSIGNED + 1];
    bool has_basic;
    unsigned qualifiers;
};

unsigned parse_qualifiers(struct front *f)
{
    unsigned qualifiers = 0;
    while (peek(f) >= TOKEN_CONST && peek(f) <= TOKEN_CL_ACCESS) {
        enum token_kind kind = advance(f)->kind;
        qualifiers |= kind == TOKEN_CL_ACCESS ? 0 : 1U << (kind - TOKEN_CONST);
    }
    return qualifiers;
}

static const struct type *basic_type(struct front *f, const uint8_t *counts, struct source_loc loc)
{
    static const enum type_kind alone[] = {[TOKEN_VOID] = TYPE_VOID,
                                           [TOKEN_BOOL] = TYPE_BOOL,
                                           [TOKEN_FLOAT] = TYPE_FLOAT,
                                           [TOKEN_DOUBLE] = TYPE_DOUBLE};
    unsigned signs = counts[TOKEN_SIGNED] + counts[TOKEN_UNSIGNED], longs = counts[TOKEN_LONG];
    unsigned others = counts[TOKEN_VOID] + counts[TOKEN_BOOL] + counts[TOKEN_FLOAT] + counts[TOKEN_DOUBLE];
    unsigned sizes = counts[TOKEN_CHAR] + counts[TOKEN_SHORT] + (longs && !counts[TOKEN_DOUBLE]);
    if (signs > 1 || longs > 2 || counts[TOKEN_INT] + counts[TOKEN_CHAR] > 1 || sizes > 1 ||
        (others && others + sizes + signs + counts[TOKEN_INT] > 1))
        fail_at(f, loc, "these words do not make a type");
    for (unsigned word = TOKEN_VOID; others && word <= TOKEN_DOUBLE; word++)
        if (counts[word] && word != TOKEN_LONG)
            return type_basic(alone[word]);
    if (counts[TOKEN_CHAR] && !signs)
        return type_basic(TYPE_CHAR);
    enum type_kind kind = counts[TOKEN_CHAR]    ? TYPE_SCHAR
                          : counts[TOKEN_SHORT] ? TYPE_SHORT
                                                : TYPE_INT + 2 * longs;
    return type_basic(kind + counts[TOKEN_UNSIGNED]);
}

/* (decltype | typeof) '(' (expression | type) ')' */
const struct type *parse_decltype(struct front *f)
{
    bool is_typeof = advance(f)->kind == TOKEN_TYPEOF;
    const struct token *open = f->context.at, *close = skip_group(f, TOKEN_LEFT_PAREN);
    if (open[1].kind == TOKEN_AUTO)
        return type_basic(TYPE_AUTO);
    if (tokens_are_dependent(f, open, close))
        return type_basic(TYPE_DEPENDENT);
    f->context.at = open + 1;
    if (is_typeof && starts_type_id(f)) {
        const struct type *type = parse_type(f);
        expect_token(f, TOKEN_RIGHT_PAREN);
        return type;
    }
    struct context saved = f->context;
    f->context.is_unevaluated = true;
    f->context.in_angles = f->context.in_generic_lambda_parameters = false;
    struct expr *expr = settle_expr(f, parse_expression(f));
    saved.at = expect_token(f, TOKEN_RIGHT_PAREN) + 1;
    f->context = saved;
    return is_typeof ? expr->type : type_of_expression(f, expr);
}

static struct type *vector_of(struct front *f, const struct type *element, uint64_t count,
                              struct source_loc loc)
{
    if (!element->is_dependent && (!type_is_arithmetic(element) || element->kind == TYPE_ENUM))
        fail_at(f, loc, "a vector cannot hold '%s'", type_name(f, element));
    if (count != UNKNOWN_COUNT && count != 3 && (count < 2 || count > 16 || !is_power_of_two(count)))
        fail_at(f, loc, "a vector has 2, 3, 4, 8 or 16 elements");
    return type_sequence(f, TYPE_VECTOR, element->is_dependent ? element : type_basic(element->kind), count);
}

/* __vector '<' type ',' count '>' */
static const struct type *parse_vector_type(struct front *f)
{
    struct source_loc loc = advance(f)->loc;
    argument_list arguments = replay_template_arguments(f);
    if (arguments.count != 2 || arguments.items[0].kind != ARGUMENT_TYPE ||
        arguments.items[1].kind == ARGUMENT_TYPE)
        fail_at(f, loc, "__vector takes a type and a count");
    const struct template_argument *count = &arguments.items[1];
    struct type *type = vector_of(f, arguments.items[0].type,
                                  count->kind == ARGUMENT_VALUE ? count->value : UNKNOWN_COUNT, loc);
    type->parameter = count->parameter;
    type->is_dependent |= count->kind != ARGUMENT_VALUE;
    return type;
}

struct name *invented_name(struct front *f, const struct token *auto_token)
{
    return names_get(f->names, arena_format(f->arena, "auto:%p", (const void *)auto_token));
}

static const struct type *parse_auto(struct front *f)
{
    const struct token *token = advance(f);
    const struct symbol *invented = f->context.in_generic_lambda_parameters
                                        ? lookup_name(f->context.scope, invented_name(f, token))
                                        : NULL;
    return invented && invented->kind == SYMBOL_TYPE ? invented->type : type_basic(TYPE_AUTO);
}

static const struct type *named_type(struct front *f, const struct qualified_name *name)
{
    if (name->is_dependent)
        return type_basic(TYPE_DEPENDENT);
    if (!name->symbol)
        fail_undeclared(f, name->qualifier, name->name, name->loc, true);
    if (name->symbol->kind == SYMBOL_TEMPLATE)
        fail_at(f, name->loc, "the template '%s' needs its arguments in <>; they are not deduced for a class",
                name->name->text);
    if (name->symbol->kind != SYMBOL_TYPE)
        fail_at(f, name->loc, "'%s' is not a type", name->name->text);
    if (name->symbol->type->kind == TYPE_RECORD)
        check_availability(f, &name->symbol->type->record->attributes, name->name, name->loc);
    return name->symbol->type;
}

/* Whether the name that comes next belongs to a declarator with no type before it. */
static bool starts_special_member(struct front *f)
{
    const struct token *end;
    const struct qualified_name *name = peek_name(f, &end);
    const struct scope *home = name->qualifier ? name->qualifier : scope_home(f->context.scope);
    if (end->kind != TOKEN_LEFT_PAREN || end[1].kind == TOKEN_STAR || end[1].kind == TOKEN_AND)
        return name->role != ROLE_ORDINARY;
    if (!name->symbol && name->role == ROLE_ORDINARY && !name->is_dependent && !name->qualifier &&
        home->kind == SCOPE_NAMESPACE)
        fail_at(f, name->loc, "the function '%s' needs a return type, such as void", name->name->text);
    return name->role != ROLE_ORDINARY || (home->record && home->record->name == name->name);
}

/* NULL if what comes next is no such specifier. */
static const struct type *parse_whole_type(struct front *f, struct specifiers *specifiers,
                                           bool allows_special_member)
{
    if (starts_name(f->context.at) || peek(f) == TOKEN_TYPENAME) {
        if (!accept_token(f, TOKEN_TYPENAME) && allows_special_member && starts_special_member(f))
            return NULL;
        struct qualified_name name = parse_name(f, NULL);
        return named_type(f, &name);
    }
    switch (peek(f)) {
    case TOKEN_AUTO:
        return parse_auto(f);
    case TOKEN_STRUCT:
    case TOKEN_CLASS:
    case TOKEN_UNION:
        return parse_class_specifier(f);
    case TOKEN_ENUM:
        return parse_enum_specifier(f);
    case TOKEN_VECTOR:
        return parse_vector_type(f);
    case TOKEN_DECLTYPE:
    case TOKEN_TYPEOF: {
        const struct type *type = parse_decltype(f);
        specifiers->is_decltype_auto = type->kind == TYPE_AUTO;
        return type;
    }
    default:
        return NULL;
    }
}

static bool parse_keyword(struct front *f, struct specifiers *s)
{
    switch (peek(f)) {
    case TOKEN_TYPEDEF:
        s->is_typedef = true;
        break;
    case TOKEN_STATIC:
        s->storage.is_static = true;
        break;
    case TOKEN_EXTERN:
        s->storage.is_extern = true;
        break;
    case TOKEN_CONSTEXPR:
        s->storage.is_constexpr = true;
        break;
    case TOKEN_EXPLICIT:
        s->is_explicit = true;
        break;
    case TOKEN_FRIEND:
        s->is_friend = true;
        break;
    case TOKEN_MUTABLE:
        s->is_mutable = true;
        break;
    case TOKEN_KERNEL:
        s->is_kernel = true;
        break;
    case TOKEN_DEVICE:
        s->storage.is_device = true;
        break;
    case TOKEN_SHARED:
        s->storage.is_shared = true;
        break;
    case TOKEN_CONSTANT:
        s->storage.is_constant = true;
        break;
    case TOKEN_MANAGED:
        s->storage.is_managed = true;
        break;
    case TOKEN_HOST:
        s->is_host = true;
        break;
    case TOKEN_FORCE_INLINE:
        s->attributes.always_inline = true;
        break;
    case TOKEN_NO_INLINE:
        s->attributes.never_inline = true;
        break;
    case TOKEN_INLINE:
    case TOKEN_REGISTER:
        break;
    case TOKEN_VIRTUAL:
        fail_unsupported(f, here(f), "a virtual function or base class");
    default:
        return false;
    }
    if (advance(f)->kind == TOKEN_EXTERN && peek(f) == TOKEN_STRING)
        s->is_extern_c = strcmp(parse_string(f, NULL), "C") == 0;
    return true;
}

static struct specifiers read_specifiers(struct front *f, bool allows_special_member)
{
    check_limits(f, here(f));
    struct specifiers specifiers = {0};
    struct words words = {0};
    struct source_loc loc = here(f);
    for (;;) {
        enum token_kind kind = peek(f);
        if (kind >= TOKEN_VOID && kind <= TOKEN_UNSIGNED) {
            if (specifiers.type)
                fail_at(f, here(f), "a declaration cannot have two types; is a ';' missing before this?");
            advance(f);
            words.counts[kind] += words.counts[kind] < 3;
            words.has_basic = true;
        } else if (kind >= TOKEN_CONST && kind <= TOKEN_CL_ACCESS) {
            words.qualifiers |= parse_qualifiers(f);
        } else if (starts_attribute(f->context.at)) {
            parse_attributes(f, &specifiers.attributes);
        } else if (!parse_keyword(f, &specifiers) &&
                   (specifiers.type || words.has_basic ||
                    !(specifiers.type = parse_whole_type(f, &specifiers, allows_special_member)))) {
            break;
        }
    }
    if (words.has_basic)
        specifiers.type = basic_type(f, words.counts, loc);
    if (specifiers.type)
        specifiers.type = type_qualify(f, specifiers.type, words.qualifiers);
    return specifiers;
}

struct specifiers parse_specifiers(struct front *f)
{
    struct specifiers specifiers = read_specifiers(f, true);
    if (!specifiers.type && !starts_name(f->context.at) && peek(f) != TOKEN_TILDE &&
        peek(f) != TOKEN_OPERATOR)
        fail_expected(f, "a declaration");
    return specifiers;
}

struct specifiers parse_type_specifiers(struct front *f)
{
    struct specifiers specifiers = read_specifiers(f, false);
    if (!specifiers.type)
        fail_expected(f, "a type");
    return specifiers;
}
