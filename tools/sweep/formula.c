#include "tools/sweep/formula.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

#include "tools/data/element.h"

enum { DEEPEST_NESTING = 32 };

struct evaluation {
    const char *formula, *next;
    const struct axes *axes;
    size_t point;
    unsigned *used, depth;
};

static size_t word_length(const char *text)
{
    size_t length = 0;
    while (isalnum((unsigned char)text[length]) || text[length] == '_')
        length++;
    return length;
}

size_t variable_name_length(const char *text)
{
    return isdigit((unsigned char)*text) ? 0 : word_length(text);
}

static bool fail_formula(const struct evaluation *evaluation, const char *problem)
{
    return fail("{%s} %s", evaluation->formula, problem);
}

static bool fail_here(const struct evaluation *evaluation, const char *problem)
{
    const char *point = axes_describe(evaluation->axes, evaluation->point, NULL);
    return fail_formula(evaluation, lasting_format("%s, with %s", problem, point));
}

static bool fail_syntax(const struct evaluation *evaluation)
{
    return fail_formula(evaluation,
                        "is not made of whole numbers, axes, + - * / % and brackets; {{ is a plain brace");
}

/* Moves past one of the characters, and returns it; or else 0. */
static char take(struct evaluation *evaluation, const char *characters)
{
    evaluation->next += strspn(evaluation->next, " ");
    return (char)(*evaluation->next && strchr(characters, *evaluation->next) ? *evaluation->next++ : 0);
}

/* NULL after a message. */
static const char *value_named(const struct evaluation *evaluation, const char *name)
{
    const struct axes *axes = evaluation->axes;
    const struct axis *axis = axes_find(axes, name);
    if (!axis) {
        fail_formula(evaluation, lasting_format("needs --vary %s=...", name));
        return NULL;
    }
    *evaluation->used |= 1U << (axis - axes->items);
    return axis_value(axes, axis, evaluation->point);
}

static bool check_range(const struct evaluation *evaluation, wide_int value)
{
    return (value >= INT64_MIN && value <= INT64_MAX) || fail_here(evaluation, "is too large");
}

static bool read_sum(struct evaluation *evaluation, wide_int *value);

/* factor: ['-'] (NUMBER | NAME | '(' sum ')') */
static bool read_factor(struct evaluation *evaluation, wide_int *value)
{
    int sign = take(evaluation, "-") ? -1 : 1;
    if (take(evaluation, "(")) {
        if (++evaluation->depth > DEEPEST_NESTING)
            return fail_formula(evaluation, "has too many brackets");
        if (!read_sum(evaluation, value))
            return false;
        evaluation->depth--;
        *value *= sign;
        return take(evaluation, ")") || fail_syntax(evaluation);
    }
    const char *word = lasting_format("%.*s", (int)word_length(evaluation->next), evaluation->next);
    evaluation->next += strlen(word);
    const char *text = variable_name_length(word) ? value_named(evaluation, word) : word;
    struct number number;
    if (!text)
        return false;
    if (!number_parse(text, &number) || !number.is_whole)
        return text == word ? fail_syntax(evaluation) : fail_here(evaluation, "needs whole numbers");
    *value = sign * number.whole;
    return check_range(evaluation, *value);
}

/* product: factor (('*' | '/' | '%') factor)* */
static bool read_product(struct evaluation *evaluation, wide_int *value)
{
    if (!read_factor(evaluation, value))
        return false;
    for (char operation; (operation = take(evaluation, "*/%"));) {
        wide_int right;
        if (!read_factor(evaluation, &right))
            return false;
        if (operation != '*' && !right)
            return fail_here(evaluation, "divides by zero");
        *value = operation == '*' ? *value * right : operation == '/' ? *value / right : *value % right;
        if (!check_range(evaluation, *value))
            return false;
    }
    return true;
}

/* sum: product (('+' | '-') product)* */
static bool read_sum(struct evaluation *evaluation, wide_int *value)
{
    if (!read_product(evaluation, value))
        return false;
    for (char operation; (operation = take(evaluation, "+-"));) {
        wide_int right;
        if (!read_product(evaluation, &right))
            return false;
        *value += operation == '+' ? right : -right;
        if (!check_range(evaluation, *value))
            return false;
    }
    return true;
}

static const char *evaluate(struct evaluation *evaluation)
{
    if (axes_find(evaluation->axes, evaluation->formula))
        return value_named(evaluation, evaluation->formula);
    wide_int value;
    if (!read_sum(evaluation, &value) || (*evaluation->next && !fail_syntax(evaluation)))
        return NULL;
    return lasting_format("%" PRId64, (int64_t)value);
}

const char *formulas_expand(const char *text, const struct axes *axes, size_t point, unsigned *used)
{
    if (!strpbrk(text, "{}"))
        return text;
    struct words pieces = {0};
    const char *rest = text;
    for (const char *brace; (brace = strpbrk(rest, "{}"));) {
        bool is_doubled = brace[1] == brace[0];
        const char *end = is_doubled ? brace + 1 : strchr(brace + 1, '}');
        if (!is_doubled && (!end || *brace == '}')) {
            fail("the braces in '%s' do not pair up; {{ and }} are plain ones", text);
            return NULL;
        }
        words_add(&pieces, lasting_format("%.*s", (int)(brace + is_doubled - rest), rest));
        const char *formula = lasting_format("%.*s", (int)(end - brace - 1), brace + 1);
        const char *value =
            is_doubled ? "" : evaluate(&(struct evaluation){formula, formula, axes, point, used, 0});
        if (!value)
            return NULL;
        words_add(&pieces, value);
        rest = end + 1;
    }
    words_add(&pieces, rest);
    return words_join(pieces, "");
}
