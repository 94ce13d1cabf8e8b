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
