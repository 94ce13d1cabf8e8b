#include "tools/run/expectation.h"

#include <inttypes.h>
#include <string.h>

#include "tools/data/element.h"

static bool find_figure(const char *key, size_t *figure)
{
    struct words keys = {0};
    for (*figure = 0; simt_figure(*figure).key; ++*figure) {
        if (strcmp(simt_figure(*figure).key, key) == 0)
            return true;
        words_add(&keys, simt_figure(*figure).key);
    }
    const char *hint = suggestion(key, keys.items, keys.count);
    return fail("--expect: no figure is named '%s'%s", key, *hint ? hint : "; --list-figures lists them");
}

bool expectation_parse(struct expectation *expectation, const char *text, bool functional)
{
    const char *relation = text + strcspn(text, "<=>");
    const char *value = *relation == '=' ? relation + 1 : *relation ? after_prefix(relation + 1, "=") : NULL;
    if (!value)
        return fail("--expect takes KEY=VALUE, 'KEY<=VALUE' or 'KEY>=VALUE' (quoted for the shell), not '%s'",
                    text);
    const char *key = lasting_format("%.*s", (int)strcspn(text, " <=>"), text);
    uint64_t bound;
    if (!find_figure(key, &expectation->figure) ||
        !element_parse(element_type_named("u64"), value + strspn(value, " "), &bound,
                       lasting_format("--expect %s", text)))
        return false;
    if (functional && simt_figure(expectation->figure).needs_timing)
        return fail("--expect %s: --functional does not count %s", text, key);
    expectation->text = text;
    expectation->least = *relation == '<' ? 0 : bound;
    expectation->most = *relation == '>' ? UINT64_MAX : bound;
    return true;
}

bool expectation_check(const struct expectation *expectation, const struct simt_result *result)
{
    uint64_t found = simt_result_figure(result, expectation->figure);
    return (found >= expectation->least && found <= expectation->most) ||
           fail("expected %s, but %s is %" PRIu64, expectation->text, simt_figure(expectation->figure).key,
                found);
}
