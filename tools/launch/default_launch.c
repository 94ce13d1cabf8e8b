#include "tools/launch/default_launch.h"

#include <ctype.h>
#include <string.h>

#include "tools/common/pasted.h"

#define BLANKS " \t"

/* Moves past the next line of the head, and returns what follows its slashes. NULL at the head's end. */
static const char *next_comment(const char **cursor)
{
    const char *comment = after_prefix(*cursor + strspn(*cursor, BLANKS "\n"), "//");
    if (!comment)
        return NULL;
    *cursor = comment + strcspn(comment, "\n");
    return comment + strspn(comment, BLANKS);
}

/* Whether it starts so once the dashes and spaces of a word processor are undone. */
static bool starts_as(const char *comment, const char *prefix)
{
    char start[32] = {0};
    memcpy(start, comment, strnlen(comment, sizeof start - 1));
    pasted_make_plain(start);
    return after_prefix(start + strspn(start, " "), prefix);
}

/* One plain hyphen may start an item of a list, and two may start a rule. */
static bool starts_with_option(const char *comment)
{
    const char *name = after_prefix(comment, "--");
    name = name ? name : after_prefix(comment, "\u2013");
    name = name ? name : after_prefix(comment, "\u2014");
    return name && isalpha((unsigned char)*name);
}

/* A launch goes on in the following comments that start with an option. No words if there is none left. */
static struct words next_launch(const char **cursor)
{
    struct words words = {0};
    for (const char *comment; !words.count && (comment = next_comment(cursor));)
        if (starts_as(comment, "simt-run -"))
            words_add_line(&words, comment);
    for (const char *ahead = *cursor, *comment; (comment = next_comment(&ahead)); *cursor = ahead) {
        if (!starts_with_option(comment))
            break;
        words_add_line(&words, comment);
    }
    return words_from(pasted_words(words, "--"), 1);
}

static bool read_launch(struct settings *launch, struct words words, const char *path)
{
    *launch = (struct settings)SETTINGS_DEFAULTS;
    struct words operands = {0};
    if (!settings_read(launch, words, path, &operands)) {
        note("this is in the default launch at the head of %s", path);
        return false;
    }
    if (operands.count)
        return fail("%s: its default launch has '%s', which is not an option", path, operands.items[0]);
    for (struct binding *binding = launch->bindings; binding; binding = binding->next) {
        binding->is_default = true;
        binding->file = path;
    }
    return true;
}

bool default_launch_next(const char **text, const char *path, struct settings *launch)
{
    struct words words = next_launch(text);
    return words.count && read_launch(launch, words, path);
}

/* Whether the user's arguments stand alone, rather than changing some of the default ones. */
static bool replaces_arguments(const struct settings *given, const struct settings *launch)
{
    for (const struct binding *binding = given->bindings; binding; binding = binding->next)
        if (binding->kind == BINDS_ARGUMENT &&
            !bindings_find(launch->bindings, BINDS_ARGUMENT, binding->name))
            return true;
    return bindings_count(given->bindings, BINDS_ARGUMENT) ==
           bindings_count(launch->bindings, BINDS_ARGUMENT);
}

static bool merge(struct settings *settings, struct settings launch, struct words command_line)
{
    if (replaces_arguments(settings, &launch)) {
        if (settings->grid[0] && settings->block[0]) {
            settings->kernel = settings->kernel ? settings->kernel : launch.kernel;
            return true;
        }
        if (bindings_count(launch.bindings, BINDS_ARGUMENT)) {
            launch.bindings = NULL;
            launch.prints = (struct words){0};
        }
    }
    if (settings->prints.count || settings->quiet || settings->json || settings->place.count > 1)
        launch.prints = (struct words){0};
    if (settings->device.gpu)
        launch.device.settings = (struct words){0};
    launch.path = settings->path;
    launch.place = settings->place;
    *settings = launch;
    struct words operands = {0};
    return settings_read(settings, command_line, NULL, &operands);
}

bool default_launch_apply(struct settings *settings, struct words command_line, const char *text)
{
    for (struct words words; (words = next_launch(&text)).count;) {
        struct settings launch;
        if (!read_launch(&launch, words, settings->path))
            return false;
        if (!settings->kernel || !launch.kernel || strcmp(settings->kernel, launch.kernel) == 0)
            return merge(settings, launch, command_line);
    }
    return true;
}
