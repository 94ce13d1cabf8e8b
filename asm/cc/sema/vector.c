/* OpenCL's vectors. Every operation on one is spelt out here for each element, so later stages see only small
 * arrays. */
#include "asm/cc/sema/sema.h"

enum { MOST_LANES = 16 };

static const struct type *vector_type(struct front *f, const struct type *element, uint64_t count)
{
    return type_sequence(f, TYPE_VECTOR, type_basic(element->kind), count);
}

static void add_lane(struct front *f, struct expr *vector, struct expr *value)
{
    const struct type *element = vector->type->base;
    aggregate_add(f, vector, vector->parts.count * type_size(element), NULL,
                  initialise_from(f, element, value));
}

/* A stand-in whose lanes can be read one by one. A vector in memory is loaded once, whole. */
static struct expr *share(struct front *f, struct expr *operand)
{
    bool is_private = operand->kind == EXPR_VARIABLE && operand->variable->storage == STORAGE_AUTOMATIC &&
                      operand->type->kind == TYPE_VECTOR;
    return is_private ? operand : expr_bind(f, to_rvalue(f, operand));
}

/* A scalar is the same in every lane. */
static struct expr *lane_of(struct front *f, struct expr *shared, uint64_t lane)
{
    return shared->type->kind == TYPE_VECTOR ? to_rvalue(f, expr_item(f, shared, lane)) : shared;
}

static struct expr *let_all(struct front *f, const expr_list *shared, struct expr *body)
{
    for (uint32_t i = shared->count; i--;)
        body = expr_let(f, shared->items[i], body);
    return body;
}

struct expr *vector_splat(struct front *f, const struct type *type, struct expr *scalar)
{
    struct expr *shared = expr_bind(f, initialise_from(f, type->base, scalar));
    struct expr *vector = expr_new(f, EXPR_AGGREGATE, type_unqualified(f, type), scalar->loc);
    for (uint64_t lane = 0; lane < type->count; lane++)
        add_lane(f, vector, shared);
    return expr_let(f, shared, vector);
}

struct expr *vector_literal(struct front *f, const struct type *type, const expr_list *operands,
                            struct source_loc loc)
{
    if (operands->count == 1)
        return initialise_from(f, type, operands->items[0]);
    struct expr *vector = expr_new(f, EXPR_AGGREGATE, type_unqualified(f, type), loc);
    expr_list shared = {0};
    LIST_FOR_EACH (operand, operands) {
        const struct type *given = (*operand)->type;
        if (given->kind == TYPE_VECTOR && !type_same_unqualified(given->base, type->base))
            fail_at(f, (*operand)->loc, "a '%s' cannot be part of a '%s'", type_name(f, given),
                    type_name(f, type));
        PUSH(f, &shared, share(f, *operand));
        for (uint64_t lane = 0; lane < (given->kind == TYPE_VECTOR ? given->count : 1); lane++)
            add_lane(f, vector, lane_of(f, LIST_LAST(&shared), lane));
    }
    if (vector->parts.count != type->count)
        fail_at(f, loc, "'%s' has %u elements, but is given %u", type_name(f, type), (unsigned)type->count,
                vector->parts.count);
    return let_all(f, &shared, vector);
}

/* Returns how many lanes the name selects, or 0. */
static unsigned select_lanes(const struct name *name, unsigned count, uint8_t *lanes)
{
    unsigned half = (count + 1) / 2;
    bool is_half = name_is(name, "lo") || name_is(name, "hi"),
         is_alternate = name_is(name, "even") || name_is(name, "odd");
    if (is_half || is_alternate) {
        for (unsigned i = 0; i < half; i++)
            lanes[i] = (uint8_t)(is_half ? i + half * name_is(name, "hi") : 2 * i + name_is(name, "odd"));
        return half;
    }
    bool is_numbered = (name->text[0] | 32) == 's';
    const char *letters = is_numbered ? "0123456789abcdef" : strchr("rgba", name->text[0]) ? "rgba" : "xyzw";
    unsigned selected = 0;
    for (const char *at = name->text + is_numbered; *at; at++) {
        const char *letter = strchr(letters, is_numbered ? *at | 32 : *at);
        if (!letter || letter - letters >= count || selected == MOST_LANES)
            return 0;
        lanes[selected++] = (uint8_t)(letter - letters);
    }
    return selected <= 4 || is_power_of_two(selected) ? selected : 0;
}

struct expr *vector_swizzle(struct front *f, struct expr *vector, const struct name *name,
                            struct source_loc loc)
{
    struct expr *swizzle = expr_new(f, EXPR_SWIZZLE, vector->type, loc);
    unsigned count = select_lanes(name, (unsigned)vector->type->count, swizzle->lanes);
    if (!count)
        fail_at(f, loc, "'%s' has no component '%s'", type_name(f, vector->type), name->text);
    if (vector->kind == EXPR_SWIZZLE) {
        for (unsigned i = 0; i < count; i++)
            swizzle->lanes[i] = vector->lanes[swizzle->lanes[i]];
        vector = vector->a;
    }
    if (count == 1)
        return expr_item(f, vector, swizzle->lanes[0]);
    swizzle->a = expr_place(f, vector);
    swizzle->type = vector_type(f, vector->type->base, count);
    return swizzle;
}

struct expr *vector_read_swizzle(struct front *f, struct expr *swizzle)
{
    struct expr *shared = expr_bind(f, swizzle->a),
                *vector = expr_new(f, EXPR_AGGREGATE, swizzle->type, swizzle->loc);
    for (uint64_t i = 0; i < swizzle->type->count; i++)
        add_lane(f, vector, lane_of(f, shared, swizzle->lanes[i]));
    return expr_let(f, shared, vector);
}

struct expr *vector_assign_swizzle(struct front *f, struct expr *swizzle, struct expr *value)
{
    struct expr *source = expr_bind(f, value), *target = expr_bind(f, swizzle->a), *steps = NULL;
    for (uint64_t i = 0; i < swizzle->type->count; i++) {
        struct expr *place = expr_item(f, target, swizzle->lanes[i]);
        steps = expr_comma(f, steps,
                           assignment_operator(f, TOKEN_ASSIGN, place, lane_of(f, source, i), swizzle->loc));
    }
    return expr_let(f, source, expr_let(f, target, expr_comma(f, steps, to_rvalue(f, source))));
}

/* A truth value in a vector is 0 or -1, as wide as the operands. */
static const struct type *mask_type(struct front *f, const struct type *vector)
{
    return vector_type(f, type_integer(type_size(vector->base), true), vector->count);
}

static struct expr *as_mask(struct front *f, struct expr *truth)
{
    return unary_operator(f, TOKEN_MINUS, to_condition(f, truth), truth->loc);
}

struct expr *vector_unary(struct front *f, enum token_kind op, struct expr *a, struct source_loc loc)
{
    struct expr *shared = share(f, a);
    struct expr *vector = expr_new(
        f, EXPR_AGGREGATE, op == TOKEN_NOT ? mask_type(f, a->type) : type_unqualified(f, a->type), loc);
    for (uint64_t lane = 0; lane < a->type->count; lane++) {
        struct expr *value = unary_operator(f, op, lane_of(f, shared, lane), loc);
        add_lane(f, vector, op == TOKEN_NOT ? as_mask(f, value) : value);
    }
    return expr_let(f, shared, vector);
}

static struct expr *binary_lane(struct front *f, enum token_kind op, struct expr *a, struct expr *b,
                                struct source_loc loc)
{
    if (op == TOKEN_AND_AND || op == TOKEN_OR_OR)
        return builtin_binary_operator(f, op == TOKEN_OR_OR ? TOKEN_OR : TOKEN_AND, to_condition(f, a),
                                       to_condition(f, b), loc);
    if (op == TOKEN_SHIFT_LEFT || op == TOKEN_SHIFT_RIGHT)
        b = builtin_binary_operator(
            f, TOKEN_AND, b, expr_integer(f, type_basic(TYPE_INT), 8 * type_size(a->type) - 1, loc), loc);
    return builtin_binary_operator(f, op, a, b, loc);
}

struct expr *vector_binary(struct front *f, enum token_kind op, struct expr *a, struct expr *b,
                           struct source_loc loc)
{
    const struct type *type = type_unqualified(f, a->type->kind == TYPE_VECTOR ? a->type : b->type);
    bool is_shift = op == TOKEN_SHIFT_LEFT || op == TOKEN_SHIFT_RIGHT;
    bool gives_mask = operator_compares(op) || op == TOKEN_AND_AND || op == TOKEN_OR_OR;
    expr_list shared = {0};
    for (unsigned side = 0; side < 2; side++) {
        struct expr *operand = side ? b : a;
        const struct type *given = operand->type;
        bool fits = given->kind == TYPE_VECTOR
                        ? type_same_unqualified(given, type) || (is_shift && given->count == type->count)
                        : type_is_integer(given) || (type_is_floating(given) && type_is_floating(type->base));
        if (!fits)
            fail_operands(f, op, a, b, loc);
        PUSH(f, &shared,
             share(f, given->kind == TYPE_VECTOR ? operand : initialise_from(f, type->base, operand)));
    }
    struct expr *vector = expr_new(f, EXPR_AGGREGATE, gives_mask ? mask_type(f, type) : type, loc);
    for (uint64_t lane = 0; lane < type->count; lane++) {
        struct expr *value =
            binary_lane(f, op, lane_of(f, shared.items[0], lane), lane_of(f, shared.items[1], lane), loc);
        add_lane(f, vector, gives_mask ? as_mask(f, value) : value);
    }
    return let_all(f, &shared, vector);
}

/* Each lane is chosen by the top bit of the test's. */
struct expr *vector_select(struct front *f, struct expr *test, struct expr *yes, struct expr *no,
                           struct source_loc loc)
{
    const struct type *type = yes->type->kind == TYPE_VECTOR ? yes->type : no->type;
    if (type_is_arithmetic(type) && type_is_arithmetic(yes->type))
        type = vector_type(f, type_common(yes->type, no->type), test->type->count);
    if (type->kind != TYPE_VECTOR || type->count != test->type->count || !type_is_integer(test->type->base))
        fail_at(f, loc, "a '%s' cannot choose between values of type '%s'", type_name(f, test->type),
                type_name(f, type));
    const struct type *signed_lane = mask_type(f, test->type)->base;
    expr_list shared = expr_list_of(f, share(f, test), share(f, initialise_from(f, type, yes)));
    PUSH(f, &shared, share(f, initialise_from(f, type, no)));
    struct expr *vector = expr_new(f, EXPR_AGGREGATE, type_unqualified(f, type), loc);
    for (uint64_t lane = 0; lane < type->count; lane++) {
        struct expr *sign = expr_convert(f, lane_of(f, shared.items[0], lane), signed_lane);
        struct expr *is_set =
            builtin_binary_operator(f, TOKEN_LESS, sign, expr_integer(f, signed_lane, 0, loc), loc);
        add_lane(f, vector,
                 conditional_operator(f, is_set, lane_of(f, shared.items[1], lane),
                                      lane_of(f, shared.items[2], lane), loc));
    }
    return let_all(f, &shared, vector);
}

/* A scalar beside vectors takes their element type, unless it is an integer beside floats, as in ldexp. */
static expr_list lane_arguments(struct front *f, const expr_list *shared, const struct type *vector,
                                uint64_t lane)
{
    expr_list arguments = {0};
    LIST_FOR_EACH (each, shared) {
        struct expr *argument = lane_of(f, *each, lane);
        const struct type *type = (*each)->type;
        if (type->kind == TYPE_POINTER && type->base->kind == TYPE_VECTOR)
            argument = expr_address(f, expr_item(f, expr_dereference(f, argument), lane));
        else if (type_is_arithmetic(type) && type_is_floating(type) == type_is_floating(vector->base))
            argument = expr_convert(f, argument, vector->base);
        PUSH(f, &arguments, argument);
    }
    return arguments;
}

struct expr *vector_call(struct front *f, const struct overloads *overloads, const expr_list *arguments,
                         struct source_loc loc)
{
    const struct type *first = NULL;
    expr_list shared = {0};
    LIST_FOR_EACH (argument, arguments) {
        const struct type *type = (*argument)->type;
        if (type->kind == TYPE_VECTOR && first && type->count != first->count)
            return NULL;
        if (type->kind == TYPE_VECTOR && !first)
            first = type;
        PUSH(f, &shared, share(f, *argument));
    }
    expr_list scalars = lane_arguments(f, &shared, first, 0);
    struct function *function =
        resolve_call(f, &(struct call_site){.overloads = overloads, .arguments = &scalars, .loc = loc});
    if (!function || !function->attributes.is_elementwise)
        return NULL;
    function_use(f, function, loc);
    bool gives_mask = function->attributes.gives_mask;
    struct expr *vector =
        expr_new(f, EXPR_AGGREGATE,
                 gives_mask ? mask_type(f, first) : vector_type(f, function->type->base, first->count), loc);
    for (uint64_t lane = 0; lane < first->count; lane++) {
        scalars = lane_arguments(f, &shared, first, lane);
        struct expr *value = call_function(f, function, NULL, &scalars, loc);
        add_lane(f, vector, gives_mask ? as_mask(f, value) : value);
    }
    return let_all(f, &shared, vector);
}
