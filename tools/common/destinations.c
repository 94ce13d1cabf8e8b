#include "tools/common/destinations.h"

#include <string.h>

#include "tools/common/paths.h"
#include "tools/common/source.h"

static bool is_among(struct words paths, const char *path)
{
    for (size_t i = 0; i < paths.count; i++)
        if (paths_are_same(paths.items[i], path))
            return true;
    return false;
}

bool destinations_check_paths(struct words paths, struct words inputs)
{
    struct words outputs = {0};
    for (size_t i = 0; i < paths.count; i++) {
        const char *path = paths.items[i];
        if (!path)
            continue;
        if (!check_writable(path))
            return false;
        if (source_has_language(path))
            return fail("an output would replace '%s', which is an input or named like a kernel file", path);
        if (is_among(inputs, path))
            return fail("an output would replace '%s', which is an input", path);
        if (is_among(outputs, path) && strcmp(path, "/dev/null") != 0)
            return fail("two outputs would both be written to '%s'", path);
        words_add(&outputs, path);
    }
    return true;
}

bool destinations_check(const struct destination *destinations, size_t count, struct words inputs)
{
    struct words paths = {0};
    for (size_t i = 0; i < count; i++)
        words_add(&paths, destinations[i].path);
    return destinations_check_paths(paths, inputs);
}

bool destinations_write(const struct destination *destinations, size_t count, const void *results)
{
    bool is_written = true;
    for (size_t i = 0; i < count; i++)
        if (destinations[i].path)
            is_written &= write_file(destinations[i].path, destinations[i].write, results);
    return is_written;
}

FILE *destinations_text_stream(const struct destination *destinations, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (destinations[i].path && strcmp(destinations[i].path, "-") == 0)
            return stderr;
    return stdout;
}
