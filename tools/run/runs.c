#include "tools/run/runs.h"

#include <string.h>

/* The index of the next --versus from `start` on, or else the number of words. */
static size_t next_versus(struct words words, size_t start)
{
    while (start < words.count && strcmp(words.items[start], "--versus") != 0)
        start++;
    return start;
}

/* What tells this run from the first. */
static const char *label_of(struct words own)
{
    struct words kept = {0};
    for (size_t i = 1; i < own.count; i++) {
        if (strcmp(own.items[i], "--report") == 0)
            i++;
        else if (!after_prefix(own.items[i], "--report="))
            words_add(&kept, own.items[i]);
    }
    return words_join(kept, " ");
}

static bool read_run(struct run *run, struct words common, struct words own)
{
    *run = (struct run){.settings = SETTINGS_DEFAULTS};
    struct settings *settings = &run->settings;
    struct words own_files = {0};
    if (!settings_read(settings, common, NULL, &settings->files) ||
        !settings_read(settings, own, NULL, &own_files))
        return false;
    if (own_files.count)
        settings->files = own_files;
    words_append(&run->words, common);
    words_append(&run->words, own);
    settings->place.label = label_of(own);
    return true;
}

bool runs_read(struct runs *runs, struct words command_line)
{
    struct words common = {command_line.items, next_versus(command_line, 0)};
    *runs = (struct runs){lasting_alloc(command_line.count + 1, sizeof *runs->items), 1};
    if (!read_run(runs->items, common, (struct words){0}))
        return false;
    for (size_t start = common.count, end; start < command_line.count; start = end) {
        end = next_versus(command_line, start + 1);
        if (end == start + 1)
            return fail("--versus needs the options that another run changes, as in --versus --gpu a100");
        if (!read_run(&runs->items[runs->count++], common,
                      (struct words){command_line.items + start, end - start}))
            return false;
    }
    const char *report_path = NULL;
    for (size_t i = 0; i < runs->count; i++)
        report_path = runs->items[i].settings.report_path ? runs->items[i].settings.report_path : report_path;
    for (size_t i = 0; i < runs->count; i++) {
        struct run_place *place = &runs->items[i].settings.place;
        *place = (struct run_place){i, runs->count, place->label, report_path, NULL};
    }
    return true;
}
