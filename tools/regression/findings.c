#include "tools/regression/findings.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "tools/common/workers.h"
#include "tools/regression/expect.h"

static bool describes(const struct expect *expect, const struct simt_finding *finding)
{
    return strcmp(expect->finding_kind, finding->kind) == 0 &&
           (!expect->finding_line || expect->finding_line == finding->line);
}

static bool is_expected(const struct simt_finding *finding, const struct expect *expects, const char *gpu)
{
    for (const struct expect *expect = expects; expect; expect = expect->next)
        if (expect->kind == EXPECT_FINDING && expect_holds_on(expect, gpu) && describes(expect, finding))
            return true;
    return false;
}

bool findings_are_expected(const struct simt_result *result, const struct expect *expects, const char *gpu,
                           const char *kernel)
{
    struct words kinds = {0};
    for (size_t i = 0; i < result->finding_count; i++)
        if (!is_expected(result->findings[i], expects, gpu) &&
            words_find(kinds, result->findings[i]->kind) == kinds.count)
            words_add(&kinds, result->findings[i]->kind);
    if (!kinds.count)
        return true;
    if (worker_is_late() && !result->has_ended)
        fail("%s ran out of time (--timeout)", kernel);
    else
        fail("%s has findings that are not expected: %s", kernel, words_join(kinds, ", "));
    char *messages = simt_result_messages(result);
    fputs(messages, stderr);
    free(messages);
    return false;
}

bool findings_include(const struct simt_result *result, const struct expect *expect, bool is_checking)
{
    struct words found = {0};
    for (size_t i = 0; i < result->finding_count; i++) {
        if (describes(expect, result->findings[i]))
            return true;
        words_add(&found,
                  lasting_format("%s:%" PRIu32, result->findings[i]->kind, result->findings[i]->line));
    }
    const char *line = expect->finding_line ? lasting_format(":%" PRIu64, expect->finding_line) : "";
    const char *none = is_checking ? "none" : "none, and --check is off";
    return fail("expected the finding %s%s, but the launch has %s", expect->finding_kind, line,
                found.count ? words_join(found, ", ") : none);
}
