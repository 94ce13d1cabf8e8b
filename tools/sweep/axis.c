#include "tools/sweep/axis.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

#include "tools/common/escape.h"
#include "tools/data/element.h"
#include "tools/sweep/formula.h"

/* Those that end with a colon are followed by a name. */
static const struct {
    const char *target, *option;
} targets[] = {
    {"block", "--block"},
    {"grid", "--grid"},
    {"shared", "--shared"},
    {"gpu", "--gpu"},
    {"kernel", "--kernel"},
    {"file", ""},
    {"registers", "--registers"},
    {"max-registers", "--max-registers"},
    {"define:", "-D"},
    {"arg:", "--arg"},
    {"symbol:", "--symbol"},
    {"set:", "--set"},
};

const char *axis_suggestion(const char *name)
{
    struct words names = {0};
    for (size_t i = 0; i < COUNT_OF(targets); i++)
        if (!strchr(targets[i].target, ':'))
            words_add(&names, targets[i].target);
    return suggestion(name, names.items, names.count);
}

static bool read_target(struct axis *axis, const char *target)
{
    struct words names = {0};
    axis->name = target;
    for (size_t i = 0; i < COUNT_OF(targets); i++) {
        const char *rest = after_prefix(target, targets[i].target);
        bool is_keyed = strchr(targets[i].target, ':');
        if (rest && is_keyed == (*rest != '\0')) {
            *axis =
                (struct axis){is_keyed ? rest : target, .option = targets[i].option, .is_keyed = is_keyed};
            return true;
        }
        words_add(&names, lasting_format("%s%s", targets[i].target, is_keyed ? "NAME" : ""));
    }
    return (*target && !target[variable_name_length(target)]) ||
           fail("--vary cannot vary '%s'; it takes %s, or a name for use in braces", target,
                words_join(names, ", "));
}

static bool read_whole(const char *text, int64_t *whole)
{
    struct number number;
    if (!number_parse(text, &number) || !number.is_whole || number.whole > INT64_MAX ||
        number.whole < INT64_MIN)
        return false;
    *whole = (int64_t)number.whole;
    return true;
}

static bool is_range(const char *text)
{
    return isdigit((unsigned char)text[*text == '-']) && strstr(text, "..") && !strchr(text, '/');
}

/* range: FIRST '..' LAST [':' STEP | ':x' FACTOR] */
static bool add_range(struct words *values, const char *text)
{
    const char *dots = strstr(text, "..");
    struct words rest = words_split(dots + 2, ':');
    const char *factor = rest.count == 2 ? after_prefix(rest.items[1], "x") : NULL;
    int64_t first, last, step = 1;
    if (!read_whole(lasting_format("%.*s", (int)(dots - text), text), &first) ||
        !read_whole(rest.items[0], &last) || rest.count > 2 ||
        (rest.count == 2 && !read_whole(factor ? factor : rest.items[1], &step)) || first > last ||
        step < (factor ? 2 : 1) || (factor && first < 1))
        return fail(
            "--vary: '%s' is not a rising range of whole numbers, such as 1..8, 0..64:16 or 32..1024:x2",
            text);
    for (wide_int value = first; value <= last && values->count <= MOST_POINTS;
         value = factor ? value * step : value + step)
        words_add(values, lasting_format("%" PRId64, (int64_t)value));
    return true;
}

static const char *trimmed(const char *text)
{
    text += strspn(text, " ");
    size_t length = strlen(text);
    while (length && text[length - 1] == ' ')
        length--;
    return lasting_format("%.*s", (int)length, text);
}

static bool looks_like_thousands(const char *before, const char *after)
{
    uint64_t number;
    return parse_count(before, &number) && parse_count(after, &number) && strlen(after) == 3 && *after == '0';
}

/* Semicolons separate values that have commas of their own. */
static bool read_values(struct axis *axis, const char *list)
{
    struct words items = words_split(list, strchr(list, ';') ? ';' : ',');
    items.count -= items.count > 1 && !*items.items[items.count - 1];
    for (size_t i = 0; i < items.count; i++) {
        const char *item = trimmed(items.items[i]);
        if (!*item || strcmp(item, escape_line(item)) != 0)
            return fail("--vary %s: value %zu is %s", axis->name, i + 1, *item ? "not printable" : "empty");
        if (i && !strchr(list, ';') && looks_like_thousands(items.items[i - 1], items.items[i]))
            return fail("--vary %s: commas separate values, so write %s,%s without one", axis->name,
                        items.items[i - 1], item);
        if (!is_range(item))
            words_add(&axis->values, item);
        else if (!add_range(&axis->values, item))
            return false;
    }
    return true;
}

bool option_axis(void *field, const struct option *option, const char *value)
{
    const char *equals = strchr(value, '=');
    if (!equals)
        return fail("%s takes %s, as in block=64,128,256, not '%s'", option->name, option->value_name, value);
    struct axis axis = {0};
    return read_target(&axis, escape_line(lasting_format("%.*s", (int)(equals - value), value))) &&
           read_values(&axis, equals + 1) && axes_add(field, axis);
}

bool axes_add(struct axes *axes, struct axis axis)
{
    if (axes_find(axes, axis.name))
        return fail("two axes are named '%s'", axis.name);
    if (axes->count == MOST_AXES)
        return fail("a sweep has at most %d axes", MOST_AXES);
    if (axes_point_count(axes) * axis.values.count > MOST_POINTS)
        return fail("a sweep has at most %d points", MOST_POINTS);
    axes->items[axes->count++] = axis;
    return true;
}

const struct axis *axes_find(const struct axes *axes, const char *name)
{
    for (size_t i = 0; i < axes->count; i++)
        if (strcmp(axes->items[i].name, name) == 0)
            return &axes->items[i];
    return NULL;
}

const struct axis *axes_find_target(const struct axes *axes, const char *target)
{
    const struct axis *axis = axes_find(axes, target);
    return axis && !axis->is_keyed ? axis : NULL;
}

size_t axes_point_count(const struct axes *axes)
{
    size_t count = 1;
    for (size_t i = 0; i < axes->count; i++)
        count *= axes->items[i].values.count;
    return count;
}

size_t axis_place(const struct axes *axes, const struct axis *axis, size_t point)
{
    for (const struct axis *later = axis + 1; later < axes->items + axes->count; later++)
        point /= later->values.count;
    return point % axis->values.count;
}

const char *axis_value(const struct axes *axes, const struct axis *axis, size_t point)
{
    return axis->values.items[axis_place(axes, axis, point)];
}

const char *axes_describe(const struct axes *axes, size_t point, const struct axis *left_out)
{
    struct words pairs = {0};
    for (const struct axis *axis = axes->items; axis < axes->items + axes->count; axis++)
        if (axis != left_out)
            words_add(&pairs, lasting_format("%s=%s", axis->name, axis_value(axes, axis, point)));
    return words_join(pairs, ", ");
}

/* A value that the command line has already is replaced where it stands, since the order of arguments counts.
 */
static void set_keyed(struct words *words, const struct axis *axis, const char *value)
{
    const char *key = lasting_format("%s=", axis->name), *pair = lasting_format("%s%s", key, value);
    for (size_t i = 1; i < words->count; i++) {
        if (strcmp(words->items[i - 1], axis->option) == 0 && after_prefix(words->items[i], key)) {
            words->items[i] = pair;
            return;
        }
    }
    words_add(words, axis->option);
    words_add(words, pair);
}

void axes_add_options(const struct axes *axes, size_t point, struct words *words)
{
    for (const struct axis *axis = axes->items; axis < axes->items + axes->count; axis++) {
        if (!axis->option)
            continue;
        const char *value = axis_value(axes, axis, point);
        if (strcmp(axis->option, "--block") == 0 || strcmp(axis->option, "--grid") == 0)
            value = words_join(words_split(value, 'x'), ",");
        if (axis->is_keyed) {
            set_keyed(words, axis, value);
            continue;
        }
        if (*axis->option)
            words_add(words, axis->option);
        words_add(words, value);
    }
}
