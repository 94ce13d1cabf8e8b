#include "tools/sweep/inputs.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "tools/common/files.h"
#include "tools/common/fingerprint.h"
#include "tools/common/paths.h"
#include "tools/launch/buffers.h"
#include "tools/launch/default_launch.h"

enum { MOST_SOURCES = 1000, LARGEST_HEADER_BYTES = 64 << 20 };

/* Returns whether it is a file, and a new one. */
static bool add_file(struct inputs *inputs, const char *path)
{
    struct stat status;
    if (words_find(inputs->paths, path) < inputs->paths.count || stat(path, &status) != 0 ||
        !S_ISREG(status.st_mode))
        return false;
    FILE *stream = fopen(path, "rb");
    if (!stream)
        return false;
    words_add(&inputs->paths, path);
    char bytes[1 << 16];
    for (size_t length; (length = fread(bytes, 1, sizeof bytes, stream));)
        inputs->fingerprint = fingerprint_bytes(inputs->fingerprint, bytes, length);
    fclose(stream);
    return true;
}

/* The name in the next line that looks like an #include, whatever #if it is under. NULL if there is none. */
static const char *next_include(const char **text)
{
    while ((*text = strchr(*text, '#'))) {
        const char *name = after_prefix(*text + 1 + strspn(*text + 1, " \t"), "include");
        ++*text;
        if (name && strspn(name += strspn(name, " \t"), "\"<"))
            return lasting_format("%.*s", (int)strcspn(name + 1, "\">\n"), name + 1);
    }
    return NULL;
}

/* Takes the text over. */
static void add_source(struct inputs *inputs, const char *path, char *text, struct words folders)
{
    const char *rest = lasting_format("%s", text ? text : "");
    free(text);
    words_add(&inputs->sources, rest);
    for (const char *name; inputs->sources.count < MOST_SOURCES && (name = next_include(&rest));) {
        for (size_t i = 0; i <= folders.count; i++) {
            const char *header =
                i < folders.count ? path_join(folders.items[i], name) : path_beside(path, name);
            if (add_file(inputs, header))
                add_source(inputs, header, read_text_file(header, LARGEST_HEADER_BYTES), folders);
        }
    }
}

static void add_named_files(struct inputs *inputs, const struct settings *settings)
{
    if (settings->device.gpu)
        add_file(inputs, settings->device.gpu);
    for (const struct binding *binding = settings->bindings; binding; binding = binding->next) {
        const char *file = strstr(binding->value, ":file=");
        if (file)
            add_file(inputs, binding_data_path(binding, file + strlen(":file=")));
    }
}

bool inputs_add(struct inputs *inputs, const struct point *point)
{
    const struct settings *settings = &point->settings;
    add_named_files(inputs, settings);
    if (words_find(inputs->paths, settings->path) < inputs->paths.count)
        return true;
    char *text = source_read(settings->path);
    if (!text)
        return false;
    add_file(inputs, settings->path);
    struct settings launch;
    for (const char *rest = text; default_launch_next(&rest, settings->path, &launch);)
        add_named_files(inputs, &launch);
    add_source(inputs, settings->path, text, settings->compile.include_folders);
    return true;
}

bool inputs_mention(const struct inputs *inputs, const char *name)
{
    for (size_t i = 0; i < inputs->sources.count; i++)
        if (strstr(inputs->sources.items[i], name))
            return true;
    return false;
}
