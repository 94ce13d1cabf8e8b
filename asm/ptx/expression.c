/* Numbers and constant expressions, evaluated as the PTX manual says: in 64 bits, or in doubles. */
#include <locale.h>
#ifdef __APPLE__
#include <xlocale.h>
#endif

#include "asm/ptx/parser.h"

enum { WARP_SZ = 32 };

static bool is_float(struct constant value)
{
    return value.kind == CONSTANT_F32 || value.kind == CONSTANT_F64;
}

static double double_of(struct constant value)
{
    uint32_t low = (uint32_t)value.bits;
    float narrow;
    double wide;
    memcpy(&narrow, &low, sizeof narrow);
    memcpy(&wide, &value.bits, sizeof wide);
    return value.kind == CONSTANT_F32 ? narrow : wide;
}

static struct constant from_double(double number)
{
    struct constant value = {.kind = CONSTANT_F64};
    memcpy(&value.bits, &number, sizeof number);
    return value;
}

static struct constant from_truth(bool truth)
{
    return (struct constant){CONSTANT_SIGNED, truth};
}

/* ---- Literals ---- */

static bool read_digits(const char *at, const char *end, unsigned base, uint64_t *value)
{
    *value = 0;
    if (at == end)
        return false;
    for (; at < end; at++) {
        unsigned digit = is_digit(*at) ? (unsigned)(*at - '0') : (unsigned)((*at | 0x20) - 'a') % 256 + 10;
        if (digit >= base || __builtin_mul_overflow(*value, base, value) ||
            __builtin_add_overflow(*value, digit, value))
            return false;
    }
    return true;
}

/* A host program may have chosen a locale with a decimal comma. */
static bool read_decimal_float(const char *at, const char *end, struct constant *value)
{
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0), chosen = uselocale(plain);
    char *stop;
    *value = from_double(strtod(at, &stop));
    uselocale(chosen);
    freelocale(plain);
    return stop == end;
}

static bool read_literal(const struct token *token, struct constant *value)
{
    const char *at = token->start, *end = at + token->length;
    int prefix = at[0] == '0' && token->length > 1 ? at[1] | 0x20 : 0;
    if (prefix == 'f' || prefix == 'd') {
        value->kind = prefix == 'f' ? CONSTANT_F32 : CONSTANT_F64;
        return token->length == (prefix == 'f' ? 10 : 18) && read_digits(at + 2, end, 16, &value->bits);
    }
    bool has_suffix = end[-1] == 'U';
    unsigned base = prefix == 'x' ? 16 : prefix == 'b' ? 2 : at[0] == '0' ? 8 : 10;
    if (read_digits(base == 16 || base == 2 ? at + 2 : at, end - has_suffix, base, &value->bits)) {
        value->kind = has_suffix || value->bits > INT64_MAX ? CONSTANT_UNSIGNED : CONSTANT_SIGNED;
        return true;
    }
    return base != 16 && at + strspn(at, "0123456789") < end && read_decimal_float(at, end, value);
}

static bool parse_literal(struct parser *parser, const char *what, struct constant *value)
{
    const struct token *token = &parser->token;
    if (token->kind != TOKEN_NUMBER)
        return ptx_error_expected(parser, what);
    if (!read_literal(token, value)) {
        bool looks_like_c =
            token->start[token->length - 1] == 'f' && memchr(token->start, '.', token->length);
        return ptx_error_at(parser, token, "'%.*s' is not a number%s", TOKEN_TEXT(*token),
                            looks_like_c ? " in PTX; leave out the 'f'" : " that fits 64 bits");
    }
    advance(parser);
    return true;
}

/* ---- Operators ---- */

/* 0 if the token is no binary operator. */
static unsigned precedence_of(int kind)
{
    // clang-format off
    switch (kind) {
    case '*': case '/': case '%': return 10;
    case '+': case '-': return 9;
    case TOKEN_SHIFT_LEFT: case TOKEN_SHIFT_RIGHT: return 8;
    case '<': case '>': case TOKEN_LESS_EQUAL: case TOKEN_GREATER_EQUAL: return 7;
    case TOKEN_EQUAL: case TOKEN_NOT_EQUAL: return 6;
    case '&': return 5;
    case '^': return 4;
    case '|': return 3;
    case TOKEN_AND: return 2;
    case TOKEN_OR: return 1;
    default: return 0;
    }
    // clang-format on
}

static bool apply_comparison(int kind, bool less, bool equal, bool greater, struct constant *result)
{
    // clang-format off
    switch (kind) {
    case '<': *result = from_truth(less); return true;
    case '>': *result = from_truth(greater); return true;
    case TOKEN_LESS_EQUAL: *result = from_truth(less || equal); return true;
    case TOKEN_GREATER_EQUAL: *result = from_truth(greater || equal); return true;
    case TOKEN_EQUAL: *result = from_truth(equal); return true;
    case TOKEN_NOT_EQUAL: *result = from_truth(!equal); return true;
    default: return false;
    }
    // clang-format on
}

static bool apply_to_floats(int kind, double a, double b, struct constant *result)
{
    // clang-format off
    switch (kind) {
    case '*': *result = from_double(a * b); return true;
    case '/': *result = from_double(a / b); return true;
    case '+': *result = from_double(a + b); return true;
    case '-': *result = from_double(a - b); return true;
    default: return apply_comparison(kind, a < b, a == b, a > b, result);
    }
    // clang-format on
}

static uint64_t divide_signed(uint64_t a, uint64_t b)
{
    return b == UINT64_MAX ? -a : (uint64_t)((int64_t)a / (int64_t)b);
}

static struct constant apply_to_integers(int kind, struct constant left, struct constant right)
{
    uint64_t a = left.bits, b = right.bits;
    bool is_signed = left.kind == CONSTANT_SIGNED && right.kind == CONSTANT_SIGNED;
    bool less = is_signed ? (int64_t)a < (int64_t)b : a < b;
    struct constant result = {.kind = is_signed ? CONSTANT_SIGNED : CONSTANT_UNSIGNED};
    // clang-format off
    switch (kind) {
    case '*': result.bits = a * b; break;
    case '/': result.bits = is_signed ? divide_signed(a, b) : a / b; break;
    case '%': result = (struct constant){CONSTANT_UNSIGNED, a % b}; break;
    case '+': result.bits = a + b; break;
    case '-': result.bits = a - b; break;
    case '&': result.bits = a & b; break;
    case '^': result.bits = a ^ b; break;
    case '|': result.bits = a | b; break;
    case TOKEN_AND: result = from_truth(a && b); break;
    case TOKEN_OR: result = from_truth(a || b); break;
    case TOKEN_SHIFT_LEFT: result = (struct constant){left.kind, a << b % 64}; break;
    case TOKEN_SHIFT_RIGHT:
        result.kind = left.kind;
        result.bits = left.kind == CONSTANT_SIGNED ? (uint64_t)((int64_t)a >> b % 64) : a >> b % 64;
        break;
    default: apply_comparison(kind, less, a == b, !less && a != b, &result);
    }
    // clang-format on
    return result;
}

static bool apply_binary(struct parser *parser, const struct token *sign, struct constant *left,
                         struct constant right)
{
    if (is_float(*left) != is_float(right))
        return ptx_error_at(parser, sign, "'%.*s' cannot mix an integer and a floating-point constant",
                            TOKEN_TEXT(*sign));
    if (is_float(right))
        return apply_to_floats(sign->kind, double_of(*left), double_of(right), left) ||
               ptx_error_at(parser, sign, "'%.*s' needs integers", TOKEN_TEXT(*sign));
    if ((sign->kind == '/' || sign->kind == '%') && right.bits == 0)
        return ptx_error_at(parser, sign, "division by zero in a constant");
    *left = apply_to_integers(sign->kind, *left, right);
    return true;
}

/* ---- Grammar ---- */

static bool parse_unary(struct parser *parser, struct constant *value);

/* '(' constant ')' | '(' ('.s64' | '.u64') ')' unary, after the first sign */
static bool parse_parenthesised(struct parser *parser, struct constant *value)
{
    struct token cast = parser->token;
    if (!ptx_accept_word(parser, ".s64") && !ptx_accept_word(parser, ".u64"))
        return ptx_parse_constant(parser, value) && ptx_expect(parser, ')');
    if (!ptx_expect(parser, ')') || !parse_unary(parser, value))
        return false;
    if (is_float(*value))
        return ptx_error_at(parser, &cast, "only an integer can be cast");
    value->kind = token_is(&cast, ".s64") ? CONSTANT_SIGNED : CONSTANT_UNSIGNED;
    return true;
}

static bool parse_after_sign(struct parser *parser, const struct token *sign, struct constant *value)
{
    if (sign->kind == '(')
        return parse_parenthesised(parser, value);
    if (!parse_unary(parser, value))
        return false;
    if (sign->kind == '-' && is_float(*value))
        value->bits ^= (uint64_t)1 << (value->kind == CONSTANT_F32 ? 31 : 63);
    else if (sign->kind == '-')
        value->bits = -value->bits;
    else if (sign->kind != '+' && is_float(*value))
        return ptx_error_at(parser, sign, "'%c' needs an integer", sign->kind);
    else if (sign->kind == '!')
        *value = from_truth(!value->bits);
    else if (sign->kind == '~')
        *value = (struct constant){CONSTANT_UNSIGNED, ~value->bits};
    return true;
}

static bool is_prefix_sign(int kind)
{
    return kind == '-' || kind == '+' || kind == '!' || kind == '~' || kind == '(';
}

/* unary: NUMBER | 'WARP_SZ' | ('-' | '+' | '!' | '~') unary | parenthesised */
static bool parse_unary(struct parser *parser, struct constant *value)
{
    struct token sign = parser->token;
    if (sign.kind == TOKEN_NAME && ptx_accept_word(parser, "WARP_SZ")) {
        *value = (struct constant){CONSTANT_SIGNED, WARP_SZ};
        return true;
    }
    if (!is_prefix_sign(sign.kind))
        return parse_literal(parser, "a constant", value);
    if (!ptx_enter_nesting(parser))
        return false;
    advance(parser);
    bool ok = parse_after_sign(parser, &sign, value);
    parser->nesting--;
    return ok;
}

/* binary: unary (OPERATOR binary)*, with operators that bind tighter than `floor` */
static bool parse_binary(struct parser *parser, unsigned floor, struct constant *value)
{
    if (!parse_unary(parser, value))
        return false;
    while (precedence_of(parser->token.kind) > floor) {
        struct token sign = parser->token;
        struct constant right = {0};
        advance(parser);
        if (!parse_binary(parser, precedence_of(sign.kind), &right) ||
            !apply_binary(parser, &sign, value, right))
            return false;
    }
    return true;
}

/* constant: binary ('?' constant ':' constant)? */
bool ptx_parse_constant(struct parser *parser, struct constant *value)
{
    if (!parse_binary(parser, 0, value))
        return false;
    if (!accept(parser, '?'))
        return true;
    if (!ptx_enter_nesting(parser))
        return false;
    struct constant if_true = {0}, if_false = {0};
    bool ok = ptx_parse_constant(parser, &if_true) && ptx_expect(parser, ':') &&
              ptx_parse_constant(parser, &if_false);
    parser->nesting--;
    *value = value->bits ? if_true : if_false;
    return ok;
}

bool ptx_starts_constant(const struct token *token)
{
    return token->kind == TOKEN_NAME ? token->start[0] == 'W' && token_is(token, "WARP_SZ")
                                     : token->kind == TOKEN_NUMBER || is_prefix_sign(token->kind);
}

bool ptx_parse_integer(struct parser *parser, uint64_t *value)
{
    return ptx_parse_constant_as(parser, TYPE_U64, value);
}

bool ptx_parse_count(struct parser *parser, const char *what, uint64_t limit, uint64_t *value)
{
    struct constant literal = {0};
    if (!parse_literal(parser, what, &literal))
        return false;
    *value = literal.bits;
    return (!is_float(literal) && literal.bits <= limit) ||
           ptx_error_at(parser, &parser->previous, "%s must be an integer from 0 to %llu", what,
                        (unsigned long long)limit);
}

bool ptx_parse_count32(struct parser *parser, const char *what, uint32_t *value)
{
    uint64_t wide = 0;
    bool ok = ptx_parse_count(parser, what, UINT32_MAX, &wide);
    *value = (uint32_t)wide;
    return ok;
}

bool ptx_parse_offset(struct parser *parser, int64_t *offset)
{
    if (parser->token.kind != '-' && !accept(parser, '+'))
        return true;
    if (parser->token.kind == TOKEN_NAME && !ptx_starts_constant(&parser->token))
        return ptx_error_at(parser, &parser->token,
                            "an offset must be a constant; add '%.*s' to the address in a register first",
                            TOKEN_TEXT(parser->token));
    uint64_t bits = 0;
    bool ok = ptx_parse_integer(parser, &bits);
    *offset = (int64_t)((uint64_t)*offset + bits);
    return ok;
}

static bool convert_float(struct constant value, enum ptx_type type, uint64_t *bits)
{
    *bits = value.bits;
    if ((type == TYPE_F32 || type == TYPE_B32) && value.kind == CONSTANT_F64) {
        float narrow = (float)double_of(value);
        uint32_t narrow_bits;
        memcpy(&narrow_bits, &narrow, sizeof narrow);
        *bits = narrow_bits;
    }
    return type == TYPE_F32 || type == TYPE_F64 || type == TYPE_B32 ||
           (type == TYPE_B64 && value.kind == CONSTANT_F64);
}

bool ptx_parse_constant_as(struct parser *parser, enum ptx_type type, uint64_t *bits)
{
    struct token first = parser->token;
    struct constant value = {0};
    if (!ptx_parse_constant(parser, &value))
        return false;
    const struct type_info *info = &type_infos[type];
    if (type_is_float(type) && type != TYPE_F32 && type != TYPE_F64)
        return ptx_error_at(parser, &first,
                            "there are no .%s constants; move the bits into a .b%u register first",
                            info->spelling, info->bits);
    if (type == TYPE_F64 && value.kind == CONSTANT_F32)
        ptx_warning_at(parser, &first,
                       "as with ptxas, these 32 bits are not converted to .f64; a double starts with 0d");

    if (is_float(value))
        return convert_float(value, type, bits) ||
               ptx_error_at(parser, &first, "expected an integer for .%s, found a floating-point constant",
                            info->spelling);
    if (type_is_float(type))
        return ptx_error_at(parser, &first, "expected a floating-point constant for .%s; write %lld.0",
                            info->spelling, (long long)value.bits);
    *bits = type == TYPE_PRED ? value.bits != 0 : value.bits & UINT64_MAX >> (64 - MIN(info->bits, 64));
    return true;
}
