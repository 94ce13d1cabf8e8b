/* SIMT_OPTIONS: the options of simt-run that apply to a whole program, and a few more. */
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "sim/host/state.h"
#include "tools/common/destinations.h"
#include "tools/common/pasted.h"

#define FIELD(member) .offset = offsetof(struct host_options, member)

// clang-format off
static const struct option option_table[] = {
    {.help = "The GPU"},
    GPU_OPTIONS(struct host_options),

    {.help = "The program; launches that are not timed run functionally"},
    {"--kernel", "NAME", "Time and trace only this kernel; may be repeated", option_words, FIELD(kernels)},
    PROGRAM_OPTIONS(struct host_options),
    {"--functional", NULL, "Time no launch", option_flag, FIELD(functional)},
    {"--as-written", NULL, "Time the PTX as it stands, not as ptxas would compile it",
     option_flag, FIELD(as_written)},

    {.help = "The results"},
    {"--json", "PATH", "Write the statistics and the timeline", option_string, FIELD(json)},
    {"--report", "PATH", "Write a self-contained HTML report", option_string, FIELD(report)},
    {"--quiet", NULL, "No table at exit", option_flag, FIELD(quiet)},
    CHECKING_OPTIONS(struct host_options),
    TRACING_OPTIONS(struct host_options),

    {.help = "The simulator"},
    {"--max-instructions", "N", "Stop a launch after about N warp instructions",
     option_number, FIELD(max_instructions), .least = 1, .most = INT64_MAX},
    {"--threads", "N", "Host threads; no result depends on it",
     option_number, FIELD(threads), .least = 1, .most = 1024},
    {"--help", NULL, "Print this text instead of running the program", option_flag, FIELD(help)},
    {0},
};
// clang-format on

/* The program may change its folder before the file is written. */
static bool settle_path(const char **path, struct words *settled)
{
    if (!*path)
        return true;
    if (strcmp(*path, "-") == 0)
        return fail("standard output belongs to the program; name a file instead of '-'");
    char *folder = **path == '/' ? NULL : getcwd(NULL, 0);
    if (folder)
        *path = lasting_format("%s/%s", folder, *path);
    free(folder);
    words_add(settled, *path);
    return true;
}

bool host_options_read(struct host_options *options, const char *text)
{
    struct words words = {0}, operands = {0};
    *options = (struct host_options){.program.devices = 1};
    while (text && *text)
        text = words_add_line(&words, text);
    if (!options_read(option_table, pasted_words(words, "--"), NULL, options, &operands))
        return false;
    if (operands.count)
        return fail("'%s' is not an option", operands.items[0]);
    if (options->help) {
        puts("The environment variable SIMT_OPTIONS may hold these options.");
        options_print_help(option_table);
        exit(STATUS_SUCCESS);
    }
    if (!tracing_check(&options->tracing, options->functional, options->report))
        return false;
    struct words paths = {0};
    for (size_t i = 0; i < options->tracing.files.count; i++)
        if (!settle_path(&options->tracing.files.items[i], &paths))
            return false;
    return settle_path(&options->json, &paths) && settle_path(&options->report, &paths) &&
           destinations_check_paths(paths, (struct words){0});
}
