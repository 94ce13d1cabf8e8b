#include "tools/regression/accept.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "tools/common/escape.h"
#include "tools/common/files.h"
#include "tools/common/paths.h"
#include "tools/regression/baseline.h"
#include "tools/regression/expect.h"
#include "tools/regression/rewrite.h"

/* Some adjacent tests of the suite. */
struct tests {
    struct test *first, *end;
};

bool accept_check(const struct suite *suite)
{
    for (const struct suite_file *file = suite->files; file < suite->files + suite->file_count; file++)
        if (file->contents && !(check_writable(file->path) && check_writable(baseline_path(file->path))))
            return false;
    return true;
}

/* NULL if it was not run. */
static struct test *find_test(struct tests tests, const struct run_case *run_case, const char *gpu)
{
    for (struct test *test = tests.first; test < tests.end; test++)
        if (test->trial.run_case == run_case && strcmp(test->trial.gpu, gpu) == 0)
            return test;
    return NULL;
}

static const struct found_figure *found_by(const struct test *test, const struct expect *expect)
{
    const struct found_figure *figure = test->figures;
    while (figure && figure->line != expect->line)
        figure = figure->next;
    return figure;
}

static bool has_moved_in(const struct test *test, const struct expect *expect)
{
    const struct found_figure *figure = found_by(test, expect);
    return figure && figure_has_moved(expect, figure->value);
}

static bool is_plain_name(const char *gpu)
{
    return !gpu[strspn(gpu, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./")];
}

/* A line that holds on several GPUs needs a sound run on each. Returns NULL, or why it cannot be rewritten.
 */
static const char *plan_edit(struct tests of_case, const struct expect *expect, struct edit *edit)
{
    const struct run_case *run_case = of_case.first->trial.run_case;
    struct words gpus = run_case_gpus(run_case), values = {0}, each_gpu = {0};
    bool agree = true, can_split = expect->is_open && !expect->gpus.count;
    for (size_t i = 0; i < gpus.count; i++) {
        const char *gpu = gpus.items[i];
        if (!expect_holds_on(expect, gpu))
            continue;
        const struct test *test = find_test(of_case, run_case, gpu);
        if (!test)
            return lasting_format("it holds on %s too, which was not run", gpu);
        if (test->verdict > VERDICT_MOVED)
            return lasting_format("the case has other failures on %s", gpu);
        const char *value = lasting_format("%" PRIu64, found_by(test, expect)->value);
        words_add(&values, value);
        words_add(&each_gpu, lasting_format("%s on %s", value, gpu));
        agree &= strcmp(value, values.items[0]) == 0;
        can_split &= is_plain_name(gpu);
    }
    *edit = (struct edit){expect->line, agree ? (struct words){values.items, 1} : each_gpu, NULL};
    if (agree || can_split)
        return NULL;
    return lasting_format("the GPUs differ (%s); give each its own line", words_join(each_gpu, ", "));
}

static void refuse(struct tests of_case, const struct expect *expect, const char *reason)
{
    for (struct test *test = of_case.first; test < of_case.end; test++) {
        if (!has_moved_in(test, expect))
            continue;
        test->is_accepted = false;
        test->messages = escape_controls(lasting_format("%s%s:%u: note: not accepted: %s\n", test->messages,
                                                        test->file->path, expect->line, reason));
    }
}

/* Adds the case's edits at `end`, and returns the new end. */
static struct edit **plan_edits(struct tests of_case, struct edit **end)
{
    for (struct test *test = of_case.first; test < of_case.end; test++)
        test->is_accepted = test->verdict == VERDICT_MOVED;
    for (const struct launch_step *launch = of_case.first->trial.run_case->launches; launch;
         launch = launch->next) {
        for (const struct expect *expect = launch->expects; expect; expect = expect->next) {
            bool has_moved = false;
            for (const struct test *test = of_case.first; test < of_case.end; test++)
                has_moved |= has_moved_in(test, expect);
            struct edit *edit = lasting_alloc(1, sizeof *edit);
            const char *reason = has_moved ? plan_edit(of_case, expect, edit) : NULL;
            if (reason) {
                refuse(of_case, expect, reason);
            } else if (has_moved) {
                *end = edit;
                end = &edit->next;
            }
        }
    }
    return end;
}

static bool has_bytes(const char *path, struct bytes bytes)
{
    size_t length;
    char *found = path_exists(path) ? read_file(path, SIZE_MAX / 2, &length) : NULL;
    bool is_same = found && length == bytes.length && memcmp(found, bytes.start, length) == 0;
    free(found);
    return is_same;
}

static void write_bytes(FILE *stream, const void *context)
{
    const struct bytes *bytes = context;
    fwrite(bytes->start, 1, bytes->length, stream);
}

static bool is_run_file(const char *path, struct bytes bytes)
{
    char *text = bytes.start ? simt_decode_text(bytes.start, bytes.length) : NULL;
    tool_hold_messages();
    bool is_read = text && run_file_parse(path, text);
    tool_take_messages();
    free(text);
    return is_read;
}

static bool rewrite_file(const struct suite_file *file, struct tests tests)
{
    struct edit *edits = NULL, **end = &edits;
    for (struct tests of_case = {tests.first, tests.first}; of_case.first < tests.end;
         of_case.first = of_case.end) {
        while (of_case.end < tests.end && of_case.end->trial.run_case == of_case.first->trial.run_case)
            of_case.end++;
        end = plan_edits(of_case, end);
    }
    if (!edits)
        return true;
    struct bytes old = {file->bytes, file->length}, new = rewrite_figures(old, edits);
    if (!is_run_file(file->path, new))
        return fail(
            "cannot rewrite '%s': a figure must be in plain digits, on the first line of its 'expect'",
            file->path);
    if (!has_bytes(file->path, old))
        return fail("'%s' was changed during the run, so nothing in it is accepted", file->path);
    return write_file(file->path, write_bytes, &new);
}

/* Adds the records of a case on one GPU at `end`, and returns the new end. A test that failed, or was not
 * run, keeps its old ones. */
static struct record **gather_records(const struct suite_file *file, const struct test *test,
                                      const struct run_case *run_case, const char *gpu, struct record **end)
{
    struct record *records = file->baseline;
    if (test && test_has_passed(test))
        baseline_parse(file->path, test->records, &records);
    size_t number = 1;
    for (const struct launch_step *launch = run_case->launches; launch; launch = launch->next) {
        const struct record *record = records_find(records, record_key(run_case->name, gpu, number++));
        if (record) {
            *end = memcpy(lasting_alloc(1, sizeof *record), record, sizeof *record);
            end = &(*end)->next;
            *end = NULL;
        }
    }
    return end;
}

static bool renew_baseline(const struct suite_file *file, struct tests tests)
{
    struct record *records = NULL, **end = &records;
    for (const struct run_case *run_case = file->contents->cases; run_case; run_case = run_case->next) {
        struct words gpus = run_case_gpus(run_case);
        for (size_t i = 0; i < gpus.count; i++)
            end =
                gather_records(file, find_test(tests, run_case, gpus.items[i]), run_case, gpus.items[i], end);
    }
    const char *path = baseline_path(file->path);
    return (!records && !path_exists(path)) || write_file(path, baseline_write, records);
}

bool accept_figures(struct suite *suite)
{
    bool is_written = true;
    struct test *end = suite->tests + suite->test_count;
    for (struct tests tests = {suite->tests, suite->tests}; tests.first < end; tests.first = tests.end) {
        const struct suite_file *file = tests.first->file;
        while (tests.end < end && tests.end->file == file)
            tests.end++;
        if (!file->contents)
            continue;
        bool is_rewritten = rewrite_file(file, tests);
        for (struct test *test = tests.first; test < tests.end; test++)
            test->is_accepted &= is_rewritten;
        is_written &= is_rewritten && renew_baseline(file, tests);
    }
    return is_written;
}
