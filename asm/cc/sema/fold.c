/* Scalar arithmetic at compile time. Signed overflow wraps, as it does on the machine. */
#include <math.h>

#include "asm/cc/sema/sema.h"

struct value value_of_constant(const struct expr *constant)
{
    return (struct value){.integer = constant->integer, .real = constant->real};
}

uint64_t fold_wrap(const struct type *type, uint64_t integer)
{
    unsigned unused = 64 - 8 * (unsigned)type_size(type);
    return type_is_signed(type) ? (uint64_t)((int64_t)(integer << unused) >> unused)
                                : integer << unused >> unused;
}

static double round_to(const struct type *type, double real)
{
    return type->kind == TYPE_FLOAT ? (float)real : real;
}

static bool floating_to_integer(const struct type *to, struct value *value)
{
    bool is_signed = type_is_signed(to);
    double whole = trunc(value->real), limit = ldexp(1, 8 * (int)type_size(to) - is_signed);
    if (!(whole >= (is_signed ? -limit : 0) && whole < limit))
        return false;
    *value = (struct value){.integer = is_signed ? (uint64_t)(int64_t)whole : (uint64_t)whole};
    return true;
}

bool fold_convert(const struct type *from, const struct type *to, struct value *value)
{
    bool is_address = value->object || value->function;
    uint64_t integer = value->integer;
    if (type_underlying(to)->kind == TYPE_BOOL)
        *value = (struct value){.integer = type_is_floating(from) ? value->real != 0 : integer || is_address};
    else if (is_address)
        return to->kind == TYPE_POINTER;
    else if (type_is_floating(from) && type_is_floating(to))
        value->real = round_to(to, value->real);
    else if (type_is_floating(from))
        return floating_to_integer(to, value);
    else if (to->kind == TYPE_FLOAT)
        *value = (struct value){.real = type_is_signed(from) ? (float)(int64_t)integer : (float)integer};
    else if (to->kind == TYPE_DOUBLE)
        *value = (struct value){.real = type_is_signed(from) ? (double)(int64_t)integer : (double)integer};
    else
        value->integer = fold_wrap(to, integer);
    return true;
}

void fold_unary(enum token_kind op, const struct type *type, struct value *value)
{
    if (type_is_floating(type))
        value->real = -value->real;
    else
        value->integer = fold_wrap(type, op == TOKEN_MINUS ? -value->integer
                                         : op == TOKEN_NOT ? !value->integer
                                                           : ~value->integer);
}

bool operator_compares(enum token_kind op)
{
    return token_precedence(op) == token_precedence(TOKEN_EQUAL) ||
           token_precedence(op) == token_precedence(TOKEN_LESS);
}

static bool comparison_holds(enum token_kind op, bool is_less, bool is_equal, bool is_greater)
{
    switch (op) {
    case TOKEN_EQUAL:
        return is_equal;
    case TOKEN_NOT_EQUAL:
        return !is_equal;
    case TOKEN_LESS:
        return is_less;
    case TOKEN_LESS_EQUAL:
        return is_less || is_equal;
    case TOKEN_GREATER:
        return is_greater;
    default:
        return is_greater || is_equal;
    }
}

/* A double has enough bits that rounding its result to float is the same as computing in float. */
static struct value fold_floating(enum token_kind op, const struct type *type, double a, double b)
{
    if (operator_compares(op))
        return (struct value){.integer = comparison_holds(op, a<b, a == b, a> b)};
    double real = op == TOKEN_PLUS ? a + b : op == TOKEN_MINUS ? a - b : op == TOKEN_STAR ? a * b : a / b;
    return (struct value){.real = round_to(type, isnan(real) ? NAN : real)};
}

static uint64_t fold_integer(enum token_kind op, bool is_signed, uint64_t a, uint64_t b)
{
    switch (op) {
    case TOKEN_PLUS:
        return a + b;
    case TOKEN_MINUS:
        return a - b;
    case TOKEN_STAR:
        return a * b;
    case TOKEN_SLASH:
        return !is_signed ? a / b : b == UINT64_MAX ? -a : (uint64_t)((int64_t)a / (int64_t)b);
    case TOKEN_PERCENT:
        return a - b * fold_integer(TOKEN_SLASH, is_signed, a, b);
    case TOKEN_AND:
        return a & b;
    case TOKEN_OR:
        return a | b;
    case TOKEN_XOR:
        return a ^ b;
    case TOKEN_SHIFT_LEFT:
        return a << b;
    case TOKEN_SHIFT_RIGHT:
        return is_signed ? (uint64_t)((int64_t)a >> b) : a >> b;
    default: {
        bool is_less = is_signed ? (int64_t)a < (int64_t)b : a < b;
        return comparison_holds(op, is_less, a == b, !is_less && a != b);
    }
    }
}

bool fold_binary(enum token_kind op, const struct type *type, struct value a, struct value b,
                 struct value *result)
{
    if (type_is_floating(type)) {
        *result = fold_floating(op, type, a.real, b.real);
        return true;
    }
    if (a.object != b.object || a.function != b.function) {
        *result = (struct value){.integer = op == TOKEN_NOT_EQUAL};
        return op == TOKEN_EQUAL || op == TOKEN_NOT_EQUAL;
    }
    if ((op == TOKEN_SLASH || op == TOKEN_PERCENT) && !b.integer)
        return false;
    if ((op == TOKEN_SHIFT_LEFT || op == TOKEN_SHIFT_RIGHT) && b.integer >= 8 * type_size(type))
        return false;
    *result = (struct value){
        .integer = fold_wrap(type, fold_integer(op, type_is_signed(type), a.integer, b.integer))};
    return true;
}
