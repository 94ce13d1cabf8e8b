#include "tools/launch/expectation.h"

#include <inttypes.h>
#include <string.h>

struct words figure_keys(void)
{
    struct words keys = {0};
    for (size_t i = 0; simt_figure(i).key; i++)
        words_add(&keys, simt_figure(i).key);
    return keys;
}

const char *figure_change(uint64_t before, uint64_t after)
{
    char sign = after < before ? '-' : '+';
    uint64_t difference = after < before ? before - after : after - before;
    if (!before)
        return lasting_format("%c%" PRIu64, sign, difference);
    double percent = 100 * (double)difference / (double)before;
    return lasting_format("%c%" PRIu64 ", %c%.*f%%", sign, difference, sign, percent < 1 ? 2 : 1, percent);
}

bool figure_find(struct words keys, const char *key, const char *option, size_t *figure)
{
    *figure = words_find(keys, key);
    if (*figure < keys.count)
        return true;
    const char *hint = suggestion(key, keys.items, keys.count);
    return fail("%s: no figure is named '%s'%s", option, key,
                *hint ? hint : "; simt-run --list-figures lists them");
}

/* People copy 5,719 from the summary. Commas in other places stay, to be refused. */
static const char *without_grouping(const char *number)
{
    struct words groups = words_split(number, ',');
    for (size_t i = 0; i < groups.count; i++) {
        size_t digits = strspn(groups.items[i], "0123456789");
        if (groups.items[i][digits] || (i ? digits != 3 : !digits || digits > 3))
            return number;
    }
    return words_join(groups, "");
}

static bool parse_value(struct expectation *expectation, const char *value, const char *context)
{
    const char *within = strstr(value, " within ");
    if (!within &&
        (strstr(value, "+-") || strstr(value, "+/-") || strstr(value, "\u00B1") || strchr(value, '%')))
        return fail("%s: a tolerance follows 'within', as in: cycles = 5719 within 2%%", context);
    const char *number = within ? lasting_format("%.*s", (int)(within - value), value) : value;
    if (!element_parse(element_type_named("u64"), without_grouping(number), &expectation->value, context))
        return false;
    if (within && expectation->relation != '=')
        return fail("%s: a bound takes no 'within'", context);
    return !within || tolerance_parse(&expectation->tolerance, within + strlen(" within "), context);
}

bool expectation_parse(struct expectation *expectation, const char *option, const char *text, bool functional)
{
    const char *relation = text + strcspn(text, "<=>");
    const char *value = *relation == '=' ? relation + 1 : *relation ? after_prefix(relation + 1, "=") : NULL;
    if (!value || *value == '=')
        return fail("%s takes KEY=VALUE, 'KEY<=VALUE' or 'KEY>=VALUE'%s, not '%s'", option,
                    *option == '-' ? " (quoted for the shell)" : "", text);
    *expectation = (struct expectation){text, .relation = *relation};
    while (relation > text && relation[-1] == ' ')
        relation--;
    const char *key = expectation->name = lasting_format("%.*s", (int)(relation - text), text);
    const char *context = lasting_format("%s %s", option, text);
    if (!figure_find(figure_keys(), key, option, &expectation->figure) ||
        !parse_value(expectation, value + strspn(value, " "), context))
        return false;
    return !functional || !simt_figure(expectation->figure).needs_timing ||
           fail("%s: --functional does not count %s", context, key);
}

bool expectation_is_met(const struct expectation *expectation, uint64_t found)
{
    if (expectation->relation == '=')
        return tolerance_admits(expectation->tolerance, element_type_named("u64"), &expectation->value,
                                &found);
    return expectation->relation == '<' ? found <= expectation->value : found >= expectation->value;
}

bool expectation_check(const struct expectation *expectation, uint64_t found)
{
    return expectation_is_met(expectation, found) ||
           fail("expected %s, but %s is %" PRIu64 " (%s)", expectation->text, expectation->name, found,
                figure_change(expectation->value, found));
}
