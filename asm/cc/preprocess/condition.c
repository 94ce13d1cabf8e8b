/* The expression of an #if. */
#include "asm/cc/preprocess/literal.h"
#include "asm/cc/preprocess/state.h"

enum { NESTING_LIMIT = 256 };

struct number {
    uint64_t bits;
    bool is_unsigned;
};

struct condition {
    const struct token *at;
    const char *problem; /* the first one */
    struct source_loc problem_loc;
    unsigned depth, unevaluated;
};

static struct number reject(struct condition *c, const char *problem)
{
    if (!c->problem) {
        c->problem = problem;
        c->problem_loc = c->at->loc;
    }
    return (struct number){0};
}

static enum token_kind kind_of(const struct token *token)
{
    bool is_operator_word =
        token->kind == TOKEN_IDENTIFIER && token->name->keyword && token->name->keyword <= TOKEN_HASH;
    return is_operator_word ? token->name->keyword : token->kind;
}

static bool accept(struct condition *c, enum token_kind kind)
{
    bool matches = !c->problem && kind_of(c->at) == kind;
    c->at += matches;
    return matches;
}

static struct number conditional(struct condition *c);

/* An identifier that is left is 0. So is a call of one: it is a macro of a system header that was not read.
 */
static struct number identifier(struct condition *c)
{
    struct number value = {name_is(c->at++->name, "true"), false};
    for (int depth = 0; c->at->kind != TOKEN_END && (depth || c->at->kind == TOKEN_LEFT_PAREN); c->at++)
        depth += (c->at->kind == TOKEN_LEFT_PAREN) - (c->at->kind == TOKEN_RIGHT_PAREN);
    return value;
}

static struct number primary(struct condition *c)
{
    if (accept(c, TOKEN_LEFT_PAREN)) {
        struct number value = conditional(c);
        return accept(c, TOKEN_RIGHT_PAREN) ? value : reject(c, "expected ')'");
    }
    if (kind_of(c->at) == TOKEN_IDENTIFIER)
        return identifier(c);
    if (c->at->kind == TOKEN_CHARACTER)
        return (struct number){(uint64_t)literal_character(c->at++->name), false};
    if (c->at->kind != TOKEN_NUMBER)
        return reject(c, "expected a value");
    struct number_literal literal;
    const char *problem = literal_number(c->at->name, &literal);
    if (problem || literal.is_floating)
        return reject(c, problem ? problem : "a floating constant is not allowed");
    c->at++;
    return (struct number){literal.integer, literal.is_unsigned || literal.integer > INT64_MAX};
}

static struct number unary(struct condition *c)
{
    if (c->depth == NESTING_LIMIT)
        return reject(c, "the expression is nested too deeply");
    c->depth++;
    enum token_kind op = kind_of(c->at);
    bool has_prefix = op == TOKEN_PLUS || op == TOKEN_MINUS || op == TOKEN_TILDE || op == TOKEN_NOT;
    c->at += has_prefix;
    struct number value = has_prefix ? unary(c) : primary(c);
    c->depth--;
    if (op == TOKEN_NOT)
        return (struct number){!value.bits, false};
    value.bits = op == TOKEN_MINUS ? -value.bits : op == TOKEN_TILDE ? ~value.bits : value.bits;
    return value;
}

static struct number divide(struct condition *c, enum token_kind op, uint64_t a, uint64_t b, bool is_unsigned)
{
    if (!b)
        return c->unevaluated ? (struct number){0, is_unsigned} : reject(c, "division by zero");
    uint64_t quotient = is_unsigned ? a / b : b == UINT64_MAX ? -a : (uint64_t)((int64_t)a / (int64_t)b);
    return (struct number){op == TOKEN_SLASH ? quotient : a - quotient * b, is_unsigned};
}

static struct number apply(struct condition *c, enum token_kind op, struct number left, struct number right)
{
    uint64_t a = left.bits, b = right.bits;
    bool is_unsigned = left.is_unsigned || right.is_unsigned;
    bool is_less = is_unsigned ? a < b : (int64_t)a < (int64_t)b;
    switch (op) {
    case TOKEN_OR_OR:
        return (struct number){a || b, false};
    case TOKEN_AND_AND:
        return (struct number){a && b, false};
    case TOKEN_EQUAL:
        return (struct number){a == b, false};
    case TOKEN_NOT_EQUAL:
        return (struct number){a != b, false};
    case TOKEN_LESS:
        return (struct number){is_less, false};
    case TOKEN_GREATER:
        return (struct number){!is_less && a != b, false};
    case TOKEN_LESS_EQUAL:
        return (struct number){is_less || a == b, false};
    case TOKEN_GREATER_EQUAL:
        return (struct number){!is_less, false};
    case TOKEN_OR:
        return (struct number){a | b, is_unsigned};
    case TOKEN_XOR:
        return (struct number){a ^ b, is_unsigned};
    case TOKEN_AND:
        return (struct number){a & b, is_unsigned};
    case TOKEN_PLUS:
        return (struct number){a + b, is_unsigned};
    case TOKEN_MINUS:
        return (struct number){a - b, is_unsigned};
    case TOKEN_STAR:
        return (struct number){a * b, is_unsigned};
    case TOKEN_SHIFT_LEFT:
        return (struct number){b < 64 ? a << b : 0, left.is_unsigned};
    case TOKEN_SHIFT_RIGHT:
        b = MIN(b, 63);
        return (struct number){left.is_unsigned ? a >> b : (uint64_t)((int64_t)a >> b), left.is_unsigned};
    default:
        return divide(c, op, a, b, is_unsigned);
    }
}

static struct number binary(struct condition *c, unsigned lowest)
{
    struct number left = unary(c);
    for (enum token_kind op; !c->problem && token_precedence(op = kind_of(c->at)) >= lowest;) {
        bool is_decided = left.bits ? op == TOKEN_OR_OR : op == TOKEN_AND_AND;
        c->at++;
        c->unevaluated += is_decided;
        struct number right = binary(c, token_precedence(op) + 1);
        c->unevaluated -= is_decided;
        left = apply(c, op, left, right);
    }
    return left;
}

static struct number arm(struct condition *c, bool is_chosen)
{
    if (c->depth == NESTING_LIMIT)
        return reject(c, "the expression is nested too deeply");
    c->depth++;
    c->unevaluated += !is_chosen;
    struct number value = conditional(c);
    c->unevaluated -= !is_chosen;
    c->depth--;
    return value;
}

/* conditional: binary ('?' conditional ':' conditional)? */
static struct number conditional(struct condition *c)
{
    struct number test = binary(c, 1);
    if (!accept(c, TOKEN_QUESTION))
        return test;
    struct number yes = arm(c, test.bits);
    struct number no = accept(c, TOKEN_COLON) ? arm(c, !test.bits) : reject(c, "expected ':'");
    return (struct number){test.bits ? yes.bits : no.bits, yes.is_unsigned || no.is_unsigned};
}

/* Answers `defined NAME`, `defined(NAME)` or `__has_include(FILE)` and moves past it; -1 if it is malformed.
 */
static int answer_query(struct preprocessor *pp, const struct token **cursor, const struct token *end)
{
    bool is_defined = name_is((*cursor)->name, "defined"), is_quoted;
    const struct token *at = *cursor + 1;
    bool is_enclosed = at < end && at->kind == TOKEN_LEFT_PAREN;
    at += is_enclosed;
    int answer;
    if (is_defined) {
        if (at == end || at->kind != TOKEN_IDENTIFIER)
            return -1;
        answer = macro_find(pp, at) || name_is(at->name, "__has_include");
        at++;
    } else {
        const char *name = include_name(pp, &at, end, &is_quoted);
        answer = name ? include_exists(pp, name, is_quoted) : -1;
    }
    if (is_enclosed && (at == end || at++->kind != TOKEN_RIGHT_PAREN))
        return -1;
    *cursor = at;
    return answer;
}

static void answer_queries(struct preprocessor *pp, const token_list *line, token_list *output)
{
    for (const struct token *at = line->items, *end = at + line->count; at < end;) {
        const struct token *word = at;
        bool is_query = name_is(word->name, "defined") || name_is(word->name, "__has_include");
        int answer = is_query ? answer_query(pp, &at, end) : 0;
        if (answer < 0) {
            diag_error(pp->diag, word->loc, "'%s' must be followed by a name", word->name->text);
            at = end;
        }
        LIST_PUSH(output, is_query ? pp_make_token(pp, word, TOKEN_NUMBER, answer > 0 ? "1" : "0") : *at++);
    }
}

bool condition_holds(struct preprocessor *pp, const token_list *line, struct source_loc loc)
{
    if (!line->count)
        return diag_error(pp->diag, loc, "#if has no expression");
    token_list answered = {0}, expanded = {0};
    answer_queries(pp, line, &answered);
    macro_expand_all(pp, answered.items, answered.count, &expanded);
    answered.count = 0;
    if (expanded.count)
        answer_queries(pp, &expanded, &answered);
    LIST_PUSH(&answered, (struct token){.kind = TOKEN_END, .loc = loc});

    struct condition c = {.at = answered.items};
    bool holds = conditional(&c).bits;
    if (c.at->kind != TOKEN_END)
        reject(&c, "expected an operator");
    if (c.problem && !pp->gave_up)
        diag_error(pp->diag, c.problem_loc, "in #if: %s", c.problem);
    LIST_FREE(&answered);
    LIST_FREE(&expanded);
    return holds && !c.problem;
}
