#include "sim/core/finding.h"

void findings_add(struct findings *findings, struct finding finding)
{
    LIST_PUSH(&findings->list, finding);
}

void findings_free(struct findings *findings)
{
    LIST_FOR_EACH (finding, &findings->list)
        free(finding->message);
    LIST_FREE(&findings->list);
}

bool is_finding_accepted(const struct acceptances *accepted, const char *kind, uint32_t line)
{
    for (uint32_t i = 0; accepted && i < accepted->list.count; i++)
        if (accepted->list.items[i].line == line && strcmp(accepted->list.items[i].kind, kind) == 0)
            return true;
    return false;
}
