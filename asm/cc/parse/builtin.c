/* Expressions that headers cannot provide: __builtin_*, type traits, OpenCL's as_ and convert_, new and
 * delete. */
#include <math.h>

#include "asm/cc/parse/parser.h"

static struct expr *parse_only_argument(struct front *f)
{
    struct source_loc loc = here(f);
    expr_list arguments = parse_arguments(f);
    if (arguments.count != 1)
        fail_at(f, loc, "this takes one argument");
    return arguments.items[0];
}

/* '(' type ',' */
static const struct type *parse_leading_type(struct front *f)
{
    expect_token(f, TOKEN_LEFT_PAREN);
    const struct type *type = parse_type(f);
    expect_token(f, TOKEN_COMMA);
    return type;
}

static struct expr *parse_bit_cast(struct front *f, const struct qualified_name *name)
{
    const struct type *type = parse_leading_type(f);
    struct expr *value = parse_assignment(f);
    expect_token(f, TOKEN_RIGHT_PAREN);
    return bit_cast(f, type, value, name->loc);
}

static struct expr *parse_offsetof(struct front *f, const struct qualified_name *name)
{
    const struct type *type = parse_leading_type(f);
    struct expr *object =
        member_object(f, expr_integer(f, type_pointer(f, type), 0, name->loc), true, name->loc);
    if (type->kind != TYPE_RECORD)
        fail_at(f, name->loc, "'%s' has no members", type_name(f, type));
    struct qualified_name member = parse_name(f, type->record->members);
    struct expr *address =
        unary_operator(f, TOKEN_AND, parse_postfix(f, member_expression(f, object, &member)), name->loc);
    expect_token(f, TOKEN_RIGHT_PAREN);
    return expr_integer(f, type_basic(TYPE_ULONG), evaluate_constant(f, to_rvalue(f, address)).integer,
                        name->loc);
}

static struct expr *parse_constant_test(struct front *f, const struct qualified_name *name)
{
    return expr_integer(f, type_basic(TYPE_INT),
                        is_constant_expression(f, to_rvalue(f, parse_only_argument(f))), name->loc);
}

static struct expr *parse_expect(struct front *f, const struct qualified_name *name)
{
    expr_list arguments = parse_arguments(f);
    if (arguments.count != 2)
        fail_at(f, name->loc, "__builtin_expect takes two arguments");
    return to_rvalue(f, arguments.items[0]);
}

/* Hints to the optimiser, whose arguments are not evaluated. */
static struct expr *parse_hint(struct front *f, const struct qualified_name *name)
{
    skip_group(f, TOKEN_LEFT_PAREN);
    return cast_value(f, CAST_C, type_basic(TYPE_VOID), expr_integer(f, type_basic(TYPE_INT), 0, name->loc),
                      name->loc);
}

static struct expr *parse_special_number(struct front *f, const struct qualified_name *name)
{
    const char *word = name->name->text + strlen("__builtin_");
    skip_group(f, TOKEN_LEFT_PAREN);
    bool is_single = strcmp(word, "inf") != 0 && word[strlen(word) - 1] == 'f';
    return expr_constant(f, type_basic(is_single ? TYPE_FLOAT : TYPE_DOUBLE),
                         (struct value){.real = word[0] == 'n' ? NAN : INFINITY}, name->loc);
}

static bool trait_holds(struct front *f, const struct qualified_name *name, const struct type *a,
                        const struct type *b)
{
    if (name_is(name->name, "__is_same"))
        return type_same(a, b);
    if (name_is(name->name, "__is_base_of"))
        return a->kind == TYPE_RECORD && type_distance(f, b, a, name->loc) >= 0;
    if (name_is(name->name, "__is_convertible"))
        return implicit_conversion(f, expr_follow_reference(f, expr_new(f, EXPR_CALL, a, name->loc)), b, true)
                   .rank < RANK_LAX;
    if (name_is(name->name, "__is_class"))
        return a->kind == TYPE_RECORD && !a->record->is_union;
    return a->kind == TYPE_ENUM;
}

/* '(' type (',' type)? ')' */
static struct expr *parse_trait(struct front *f, const struct qualified_name *name)
{
    expect_token(f, TOKEN_LEFT_PAREN);
    const struct type *a = parse_type(f), *b = accept_token(f, TOKEN_COMMA) ? parse_type(f) : a;
    expect_token(f, TOKEN_RIGHT_PAREN);
    return expr_integer(f, type_basic(TYPE_BOOL), trait_holds(f, name, a, b), name->loc);
}

static struct expr *parse_function_name(struct front *f, const struct qualified_name *name)
{
    const struct function *function = f->context.function;
    const char *text = !function ? "" : function->name->text;
    if (function && name_is(name->name, "__PRETTY_FUNCTION__"))
        text = arena_format(f->arena, "%s %s", type_name(f, function->type->base),
                            function_signature(f, function));
    return expr_string(f, text, strlen(text), name->loc);
}

static struct expr *parse_vec_step(struct front *f, const struct qualified_name *name)
{
    const struct type *type = parse_measured_type(f);
    return expr_integer(f, type_basic(TYPE_INT),
                        type->kind == TYPE_VECTOR ? type_size(type) / type_size(type->base) : 1, name->loc);
}

static const struct {
    const char *name;
    struct expr *(*parse)(struct front *f, const struct qualified_name *name);
} builtins[] = {
    {"__builtin_bit_cast", parse_bit_cast},
    {"__builtin_offsetof", parse_offsetof},
    {"__builtin_constant_p", parse_constant_test},
    {"__builtin_expect", parse_expect},
    {"__builtin_assume", parse_hint},
    {"__builtin_unreachable", parse_hint},
    {"__builtin_inf", parse_special_number},
    {"__builtin_inff", parse_special_number},
    {"__builtin_huge_val", parse_special_number},
    {"__builtin_huge_valf", parse_special_number},
    {"__builtin_nan", parse_special_number},
    {"__builtin_nanf", parse_special_number},
    {"__is_same", parse_trait},
    {"__is_base_of", parse_trait},
    {"__is_convertible", parse_trait},
    {"__is_class", parse_trait},
    {"__is_enum", parse_trait},
    {"__func__", parse_function_name},
    {"__FUNCTION__", parse_function_name},
    {"__PRETTY_FUNCTION__", parse_function_name},
    {"vec_step", parse_vec_step},
};

static const struct type *opencl_type(struct front *f, const char *spelling)
{
    for (enum type_kind kind = TYPE_CHAR; kind <= TYPE_DOUBLE; kind++)
        if (strcmp(type_name(f, type_basic(kind)), spelling) == 0)
            return type_basic(kind);
    const struct symbol *symbol = lookup_member(f->builtins, names_get(f->names, spelling));
    return symbol && symbol->kind == SYMBOL_TYPE ? symbol->type : NULL;
}

/* convert_int4_sat(x) is convert_int_sat for each element. */
static struct expr *parse_vector_conversion(struct front *f, const struct qualified_name *name)
{
    const char *text = name->name->text;
    int stem = (int)strcspn(text, "0123456789");
    char *suffix;
    uint64_t count = strtoul(text + stem, &suffix, 10);
    const char *scalar = arena_format(f->arena, "%.*s%s", stem, text, suffix);
    if (!count || !lookup_member(f->builtins, names_get(f->names, scalar)))
        return NULL;
    struct expr *argument = parse_only_argument(f);
    if (argument->type->kind != TYPE_VECTOR || argument->type->count != count)
        fail_at(f, name->loc, "'%s' takes a vector of %u elements, not '%s'", text, (unsigned)count,
                type_name(f, argument->type));
    return call_by_name(f, scalar, &(expr_list){&argument, 1, 1}, name->loc);
}

struct expr *parse_builtin(struct front *f, const struct qualified_name *name)
{
    const char *text = name->name->text;
    for (size_t i = 0; i < COUNT_OF(builtins); i++)
        if (strcmp(text, builtins[i].name) == 0)
            return builtins[i].parse(f, name);
    if (f->is_opencl && strncmp(text, "convert_", strlen("convert_")) == 0)
        return parse_vector_conversion(f, name);
    const struct type *type = f->is_opencl && strncmp(text, "as_", strlen("as_")) == 0
                                  ? opencl_type(f, text + strlen("as_"))
                                  : NULL;
    return type ? bit_cast(f, type, parse_only_argument(f), name->loc) : NULL;
}

static struct expr *allocate(struct front *f, const struct type *type, struct expr *count,
                             struct source_loc loc)
{
    struct expr *bytes = expr_integer(f, type_basic(TYPE_ULONG), type_size(type), loc);
    if (count)
        bytes = builtin_binary_operator(f, TOKEN_STAR, count, bytes, loc);
    return call_by_name(f, "malloc", &(expr_list){&bytes, 1, 1}, loc);
}

/* new ('(' address ')')? type ('[' count ']')? initialiser? */
struct expr *parse_new(struct front *f)
{
    struct source_loc loc = advance(f)->loc;
    struct expr *address = peek(f) == TOKEN_LEFT_PAREN ? parse_only_argument(f) : NULL, *count = NULL;
    const struct type *type = parse_pointers(f, parse_type_specifiers(f).type);
    type_require_complete(f, type, loc);
    if (accept_token(f, TOKEN_LEFT_BRACKET)) {
        count = to_rvalue(f, parse_expression(f));
        expect_token(f, TOKEN_RIGHT_BRACKET);
    }
    struct expr *pointer = expr_bind(f, cast_value(f, CAST_C, type_pointer(f, type),
                                                   address ? address : allocate(f, type, count, loc), loc));
    bool is_initialised = peek(f) == TOKEN_LEFT_PAREN || peek(f) == TOKEN_LEFT_BRACE;
    bool has_code = type->kind == TYPE_RECORD && type->record->needs_construction;
    if (count && (is_initialised || has_code)) {
        if (!is_constant_expression(f, count))
            fail_unsupported(f, loc, "initialising a new array whose size is not constant");
        type = type_sequence(f, TYPE_ARRAY, type, (uint64_t)evaluate_integer(f, count));
        type_require_complete(f, type, loc);
    }
    expr_list arguments = peek(f) == TOKEN_LEFT_BRACE ? expr_list_of(f, parse_braces(f), NULL)
                          : is_initialised            ? parse_arguments(f)
                                                      : (expr_list){0};
    struct expr *value =
        is_initialised ? initialise_directly(f, type, &arguments, loc) : initialise_by_default(f, type, loc);
    struct expr *construction =
        value ? expr_pair(f, EXPR_INITIALISE, type_basic(TYPE_VOID), expr_dereference(f, pointer), value)
              : NULL;
    return expr_let(f, pointer, expr_comma(f, construction, pointer));
}

/* delete ('[' ']')? unary */
struct expr *parse_delete(struct front *f)
{
    struct source_loc loc = advance(f)->loc;
    bool is_array = accept_token(f, TOKEN_LEFT_BRACKET) && expect_token(f, TOKEN_RIGHT_BRACKET);
    struct expr *pointer = expr_bind(f, to_rvalue(f, parse_unary(f)));
    if (pointer->type->kind != TYPE_POINTER)
        fail_at(f, loc, "cannot delete a value of type '%s'", type_name(f, pointer->type));
    struct expr *address = expr_convert(f, pointer, type_pointer(f, type_basic(TYPE_VOID)));
    struct expr *release = call_by_name(f, "free", &(expr_list){&address, 1, 1}, loc);
    const struct type *type = pointer->type->base;
    if (type->kind != TYPE_RECORD || !type_complete(f, type, loc) || !type->record->needs_destruction)
        return expr_let(f, pointer, release);
    if (is_array)
        fail_unsupported(f, loc, "deleting an array of objects with destructors");
    struct expr *destruction = expr_wrap(f, EXPR_DESTROY, release->type, expr_dereference(f, pointer));
    struct expr *nothing = cast_value(f, CAST_C, release->type, pointer, loc);
    return expr_let(f, pointer,
                    conditional_operator(f, pointer, expr_comma(f, destruction, release), nothing, loc));
}
