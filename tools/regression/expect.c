#include "tools/regression/expect.h"

#include <string.h>

struct words split_list(struct words words)
{
    struct words items = {0};
    for (size_t i = 0; i < words.count; i++) {
        struct words pieces = words_split(words.items[i], ',');
        for (size_t piece = 0; piece < pieces.count; piece++)
            if (*pieces.items[piece])
                words_add(&items, pieces.items[piece]);
    }
    return items;
}

bool expect_holds_on(const struct expect *expect, const char *gpu)
{
    return !expect->gpus.count || words_find(expect->gpus, gpu) < expect->gpus.count;
}

/* Removes `keyword` and what follows it, up to the word `other`. Returns false if it is not there. */
static bool take_clause(struct words *words, const char *keyword, const char *other, struct words *clause)
{
    size_t start = words_find(*words, keyword);
    if (!start || start == words->count)
        return false;
    *clause = words_from(*words, start + 1);
    clause->count = words_find(*clause, other);
    struct words kept = {0};
    words_append(&kept, (struct words){words->items, start});
    words_append(&kept, words_from(*words, start + 1 + clause->count));
    *words = kept;
    return true;
}

static bool parse_gpus(struct expect *expect, struct words names, const struct expect_scope *scope)
{
    expect->gpus = split_list(names);
    for (size_t i = 0; i < expect->gpus.count; i++)
        if (words_find(scope->gpus, expect->gpus.items[i]) == scope->gpus.count)
            return fail("this case does not run on '%s', only on %s", expect->gpus.items[i],
                        words_join(scope->gpus, ", "));
    return expect->gpus.count || fail("'on' needs a GPU, as in: expect cycles = 5719 on h100");
}

static bool check_finding_kind(const char *kind)
{
    struct words kinds = {0};
    for (size_t i = 0; simt_finding_kind(i); i++)
        words_add(&kinds, simt_finding_kind(i));
    if (words_find(kinds, kind) < kinds.count)
        return true;
    const char *hint = suggestion(kind, kinds.items, kinds.count);
    return fail("no kind of finding is named '%s'%s", kind,
                *hint ? hint : lasting_format("; the kinds are %s", words_join(kinds, ", ")));
}

/* finding: KIND [':' LINE] */
static bool parse_finding(struct expect *expect, struct words words)
{
    struct words parts = words_split(words.count == 1 ? words.items[0] : "", ':');
    expect->kind = EXPECT_FINDING;
    expect->finding_kind = parts.items[0];
    bool has_line =
        parts.count == 2 && parse_count(parts.items[1], &expect->finding_line) && expect->finding_line;
    if (!*expect->finding_kind || (parts.count > 1 && !has_line))
        return fail("a finding is KIND or KIND:LINE, as in: expect finding race:12");
    return check_finding_kind(expect->finding_kind);
}

static bool parse_figure(struct expect *expect, const char *text, const struct expect_scope *scope)
{
    char *parsed = lasting_format("%s", text), *value = strchr(parsed, '=');
    value = value ? value + 1 + strspn(value + 1, " ") : parsed;
    expect->kind = EXPECT_FIGURE;
    expect->is_open = value[0] == '?' && (!value[1] || value[1] == ' ');
    if (expect->is_open)
        *value = '0';
    if (!expectation_parse(&expect->figure, "expect", parsed,
                           expect->is_total ? scope->is_any_functional : scope->is_functional))
        return false;
    if (expect->is_total) {
        expect->figure.text = lasting_format("total %s", expect->figure.text);
        expect->figure.name = lasting_format("total %s", expect->figure.name);
    }
    return !expect->is_open || expect->figure.relation == '=' ||
           fail("a bound is yours to write; --accept fills in only '= ?'");
}

/* The words after the first '=', which may be joined to either side. */
static struct words right_side(struct words words)
{
    size_t first = 0;
    while (!strchr(words.items[first], '='))
        first++;
    struct words side = {0};
    const char *joined = strchr(words.items[first], '=') + 1;
    if (*joined)
        words_add(&side, joined);
    words_append(&side, words_from(words, first + 1));
    return side;
}

/* "1,5 2,5" could be two numbers or four. */
static bool has_decimal_commas(struct words values)
{
    for (size_t i = 0; i + 1 < values.count; i++) {
        const char *comma = strrchr(values.items[i], ',');
        if (comma && comma[1] && values.items[i + 1][0] != ',')
            return true;
    }
    return false;
}

static bool parse_values(struct expect *expect, struct words words, const char *text)
{
    const char *relation = text + strcspn(text, "<=>");
    expect->kind = EXPECT_VALUES;
    if (*relation != '=' || relation[1] == '=')
        return fail("a buffer is compared with '=', as in: expect out = 1 2 3 within 0.01");
    size_t length = (size_t)(relation - text);
    expect->part = lasting_format("%.*s", (int)(length - (length && text[length - 1] == ' ')), text);
    expect->part += *expect->part == '@';
    struct words side = right_side(words);
    const char *first = side.count == 1 ? side.items[0] : "";
    if (*first == '@' && strcmp(first + 1, expect->part) == 0)
        return fail("'%s' is compared with itself, which always holds; @NAME is what a buffer has now",
                    expect->part);
    if (*first == '@' || strchr(first, '=') || strcmp(first, "iota") == 0) {
        expect->values = side;
        return true;
    }
    if (strcmp(first, "?") == 0)
        return fail("--accept never fills in outputs; give values that you know to be right, or file=PATH");
    expect->values = split_list(side);
    struct number number;
    for (size_t i = 0; i < expect->values.count; i++)
        if (!number_parse(expect->values.items[i], &number))
            return fail(
                "'%s' is not a number; a buffer is compared with numbers, file=PATH, @NAME or contents "
                "such as fill=0",
                expect->values.items[i]);
    if (has_decimal_commas(side))
        return fail("these values have commas within them and spaces between; write decimals with a point");
    return expect->values.count || fail("the values that '%s' should have are missing", expect->part);
}

static bool fail_unknown(const char *name, const struct expect_scope *scope)
{
    struct words names = figure_keys();
    words_append(&names, scope->buffers);
    const char *hint = suggestion(name, names.items, names.count);
    return fail("'%s' is neither a figure nor a buffer so far%s", name,
                *hint ? hint : "; simt-run --list-figures lists the figures");
}

/* comparison: ['total'] FIGURE relation NUMBER | ['@'] PART '=' values */
static bool parse_comparison(struct expect *expect, struct words words, const char *tolerance,
                             const struct expect_scope *scope)
{
    expect->is_total =
        words.count > 1 && strcmp(words.items[0], "total") == 0 && !strchr("<=>[", *words.items[1]);
    words = words_from(words, expect->is_total);
    const char *text = words_join(words, " ");
    const char *name = lasting_format("%.*s", (int)strcspn(text, " <=>["), text);
    struct words figures = figure_keys();
    if (expect->is_total || words_find(figures, name) < figures.count)
        return parse_figure(expect, tolerance ? lasting_format("%s within %s", text, tolerance) : text,
                            scope);
    if (words_find(scope->buffers, name + (*name == '@')) == scope->buffers.count)
        return fail_unknown(name, scope);
    return parse_values(expect, words, text) &&
           (!tolerance || tolerance_parse(&expect->tolerance, tolerance, "expect"));
}

/* expect: (comparison ['within' tolerance] | 'finding' finding | 'no' 'findings') ['on' GPU...] */
bool expect_parse(struct expect *expect, struct words words, const struct expect_scope *scope)
{
    if (!words.count)
        return fail("'expect' needs something to check, as in: expect cycles <= 6000");
    struct words clause;
    if (take_clause(&words, "on", "within", &clause) && !parse_gpus(expect, clause, scope))
        return false;
    if (strcmp(words.items[0], "finding") == 0)
        return parse_finding(expect, words_from(words, 1));
    if (strcmp(words_join(words, " "), "no findings") == 0) {
        expect->kind = EXPECT_NO_FINDINGS;
        return true;
    }
    if (strcmp(words.items[0], "no") == 0 && words.count > 1 && !strchr("<=>[", *words.items[1]))
        return fail("write 'expect no findings'; races and uninitialised reads are found with --check");
    const char *tolerance = take_clause(&words, "within", "on", &clause) ? words_join(clause, " ") : NULL;
    return parse_comparison(expect, words, tolerance, scope);
}
