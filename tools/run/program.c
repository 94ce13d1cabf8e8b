#include "tools/run/program.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "tools/common/files.h"
#include "tools/common/process.h"

static bool defines_main(const char *text)
{
    for (const char *name = text; (name = strstr(name, "main")); name++) {
        const char *before = name, *after = name + strlen("main");
        while (before > text && isspace((unsigned char)before[-1]))
            before--;
        if (before < name && before - text >= 3 && after_prefix(before - 3, "int") &&
            after[strspn(after, " \t\n")] == '(')
            return true;
    }
    return false;
}

bool is_whole_program(const struct settings *settings, const char *text)
{
    bool asks_for_launch = settings->grid[0] || settings->block[0] || settings->bindings ||
                           settings->list_kernels || settings->occupancy || settings->step;
    return !asks_for_launch && has_extension(settings->path, ".cu") && defines_main(text);
}

int program_run(const struct settings *settings, struct words command_line)
{
    struct words command = {0}, options = {0};
    const char *inherited = getenv("SIMT_OPTIONS");
    words_add(&options, inherited ? inherited : "");
    words_add(&command, beside_this_program("simt-cc"));
    words_add(&command, "-run");
    words_add(&command, "-O2");
    words_add(&command, settings->path);
    if (settings->compile.optimisation_level == 0)
        words_add(&command, "-G");
    for (size_t i = 0; i < command_line.count; i++) {
        const char *word = command_line.items[i];
        if (after_prefix(word, "-D") || after_prefix(word, "-I") || after_prefix(word, "-O")) {
            const char *value = word[2] ? "" : command_line.items[++i];
            words_add(&command, lasting_format("%s%s", word, value));
        } else if (word != settings->path) {
            words_add(&options, lasting_format(strchr(word, '\'') ? "\"%s\"" : "'%s'", word));
        }
    }
    setenv("SIMT_OPTIONS", words_join(options, " "), true);
    return process_run(command);
}

void warn_of_program_options(const struct settings *settings)
{
    const struct program_choices *given = &settings->program;
    if (given->launches.end || given->timed_repeats || given->devices || given->real_clocks)
        warning("--launch, --timed-repeats, --devices and --real-clocks apply only to a whole program");
}
