/* Finds the run files, reads them, and lists their tests. */
#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "tools/common/escape.h"
#include "tools/common/files.h"
#include "tools/common/paths.h"
#include "tools/regression/baseline.h"
#include "tools/regression/suite.h"

static int by_name(const struct dirent **a, const struct dirent **b)
{
    return strcmp((*a)->d_name, (*b)->d_name);
}

/* Hidden entries and links to folders are passed over. */
static bool find_in_folder(const char *folder, struct words *found)
{
    struct dirent **entries;
    int count = scandir(folder, &entries, NULL, by_name);
    if (count < 0)
        return fail("cannot read '%s': %s", folder, strerror(errno));
    bool is_read = true;
    for (int i = 0; i < count; i++) {
        const char *name = lasting_format("%s", entries[i]->d_name), *path = path_join(folder, name);
        free(entries[i]);
        struct stat status;
        if (name[0] == '.' || lstat(path, &status) != 0)
            continue;
        if (S_ISDIR(status.st_mode))
            is_read &= find_in_folder(path, found);
        else if (has_extension(name, RUN_FILE_EXTENSION))
            words_add(found, path);
    }
    free(entries);
    return is_read;
}

static bool find_files(const char *path, struct words *found)
{
    size_t before = found->count;
    if (path_is_folder(path))
        return find_in_folder(path, found) &&
               (found->count > before ||
                fail("there is no run file (*" RUN_FILE_EXTENSION ") in '%s'", path));
    if (!path_exists(path))
        return fail("cannot read '%s': %s", path, strerror(errno));
    words_add(found, path);
    return has_extension(path, RUN_FILE_EXTENSION) ||
           fail("'%s' is not a run file, whose name ends in " RUN_FILE_EXTENSION "%s", path,
                source_has_language(path) ? "; to test this kernel with one, put --source before it" : "");
}

static const struct run_file *read_contents(struct suite_file *file, bool wants_baseline)
{
    char *bytes = read_file(file->path, LARGEST_RUN_FILE_BYTES, &file->length);
    if (!bytes)
        return NULL;
    file->bytes = memcpy(lasting_alloc(file->length + 1, 1), bytes, file->length);
    free(bytes);
    char *text = simt_decode_text(file->bytes, file->length);
    if (!text)
        fail("'%s' is not a text file", file->path);
    const struct run_file *contents = text ? run_file_parse(file->path, text) : NULL;
    free(text);
    if (contents && wants_baseline &&
        baseline_load(baseline_path(file->path), &file->baseline) == BASELINE_TOO_NEW)
        return NULL;
    return contents;
}

static void add_test(struct suite *suite, struct test test)
{
    bool is_full = (suite->test_count & (suite->test_count - 1)) == 0;
    if (is_full) {
        struct test *larger = lasting_alloc(suite->test_count ? 2 * suite->test_count : 1, sizeof *larger);
        for (size_t i = 0; i < suite->test_count; i++)
            larger[i] = suite->tests[i];
        suite->tests = larger;
    }
    suite->tests[suite->test_count++] = test;
}

static void add_file(struct suite *suite, const char *path, bool wants_baseline)
{
    for (size_t i = 0; i < suite->file_count; i++)
        if (strcmp(path_last_part(suite->files[i].path), path_last_part(path)) == 0 &&
            paths_are_same(suite->files[i].path, path))
            return;
    struct suite_file *file = &suite->files[suite->file_count++];
    file->path = path;
    tool_hold_messages();
    file->contents = read_contents(file, wants_baseline);
    const char *messages = escape_controls(tool_take_messages());
    if (file->contents)
        fputs(messages, stderr);
    else
        add_test(suite, (struct test){file, .group = escape_line(path), .name = "", .is_done = true,
                                      .verdict = VERDICT_MISTAKE, .messages = messages});
}

static bool launches_its_source(const struct run_case *run_case)
{
    const struct launch_step *launch = run_case->launches;
    while (launch && launch->settings.path)
        launch = launch->next;
    return launch;
}

static bool is_chosen(const struct test *test, struct words only)
{
    for (size_t i = 0; i < only.count; i++)
        if (strstr(test_full_name(test), only.items[i]))
            return true;
    return !only.count;
}

static void add_case(struct suite *suite, const struct suite_file *file, const struct run_case *run_case,
                     const char *source, const struct suite_choice *choice)
{
    struct test test = {
        .file = file,
        .source = source,
        .group = escape_line(source ? lasting_format("%s with %s", file->path, source) : file->path),
        .trial = {file->contents, run_case, .source = source, .gpu_settings = choice->gpu_settings,
                  .baseline = file->baseline},
    };
    if (source && (path_is_folder(source) || !source_has_language(source)))
        test.trial.source = path_join(source, path_last_part(run_case->source));
    struct words gpus = run_case_gpus(run_case);
    for (size_t i = 0; i < gpus.count; i++) {
        const char *name = run_case->name;
        test.trial.gpu = gpus.items[i];
        test.name = escape_line(
            run_case->gpus.count ? lasting_format("%s%son %s", name, *name ? " " : "", gpus.items[i]) : name);
        if (is_chosen(&test, choice->only))
            add_test(suite, test);
    }
}

/* With another source, a case that does not launch its own says nothing of that one. */
static void add_cases(struct suite *suite, const char *source, const struct suite_choice *choice)
{
    for (const struct suite_file *file = suite->files; file < suite->files + suite->file_count; file++)
        for (const struct run_case *run_case = file->contents ? file->contents->cases : NULL; run_case;
             run_case = run_case->next)
            if (!source || launches_its_source(run_case))
                add_case(suite, file, run_case, source, choice);
}

bool suite_plan(struct suite *suite, const struct suite_choice *choice)
{
    struct words paths = {0};
    for (size_t i = 0; i < choice->paths.count; i++)
        if (!find_files(choice->paths.items[i], &paths))
            return false;
    *suite = (struct suite){.files = lasting_alloc(paths.count, sizeof *suite->files)};
    for (size_t i = 0; i < paths.count; i++)
        add_file(suite, paths.items[i], !choice->sources.count);
    if (!choice->sources.count)
        add_cases(suite, NULL, choice);
    for (size_t i = 0; i < choice->sources.count; i++)
        if (words_find(choice->sources, choice->sources.items[i]) == i)
            add_cases(suite, choice->sources.items[i], choice);
    if (suite->test_count)
        return true;
    if (choice->only.count)
        return fail("no test has '%s' in its name; --list shows the names",
                    words_join(choice->only, "' or '"));
    return fail("--source stands in for the file of a 'source' line, and no case launches one");
}
