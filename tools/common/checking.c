#include "tools/common/checking.h"

#include <string.h>

/* After the other faults, a kernel cannot go on. */
static const char *const acceptable_kinds[] = {"race", "uninitialized", "barrier-divergence"};

bool option_acceptance(void *field, const struct option *option, const char *value)
{
    struct words parts = words_split(value, ':');
    uint64_t line = 0;
    if (parts.count != 2 || !parse_count(parts.items[1], &line) || !line || line > UINT32_MAX)
        return fail("%s takes KIND:LINE, as in race:12, not '%s'", option->name, value);
    const char *kind = parts.items[0];
    bool is_acceptable = false;
    for (size_t i = 0; i < COUNT_OF(acceptable_kinds); i++)
        is_acceptable |= strcmp(kind, acceptable_kinds[i]) == 0;
    if (!is_acceptable)
        return fail("%s %s: the kind must be race, uninitialized or barrier-divergence%s", option->name,
                    value, suggestion(kind, acceptable_kinds, COUNT_OF(acceptable_kinds)));

    struct accepted_findings *accepted = field;
    struct simt_acceptance *items = lasting_alloc(accepted->count + 1, sizeof *items);
    if (accepted->count)
        memcpy(items, accepted->items, accepted->count * sizeof *items);
    items[accepted->count++] = (struct simt_acceptance){kind, (uint32_t)line};
    accepted->items = items;
    return true;
}
