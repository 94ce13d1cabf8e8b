/* Reporting broken promises, and handing an input to code that wants a file. */
#include "tests/fuzz/fuzz.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static char folder[PATH_MAX / 2], path[PATH_MAX];

void require(bool holds, const char *promise, const char *details)
{
    if (holds)
        return;
    fprintf(stderr, "broken promise: %s\n%s\n", promise, details);
    abort();
}

static void remove_scratch(void)
{
    unlink(path);
    rmdir(folder);
}

const char *scratch_file(const char *name, const void *bytes, size_t length)
{
    if (!*folder) {
        const char *temporary = getenv("TMPDIR");
        snprintf(folder, sizeof folder, "%s/simt-fuzz-XXXXXX", temporary ? temporary : "/tmp");
        require(mkdtemp(folder), "there is a scratch folder", folder);
        atexit(remove_scratch);
    }
    unlink(path);
    snprintf(path, sizeof path, "%s/%s", folder, name);
    FILE *stream = fopen(path, "wb");
    require(stream && fwrite(bytes, 1, length, stream) == length && fclose(stream) == 0,
            "the scratch file is written", path);
    return path;
}
