/* Runs each test in a process of its own. That sends back its verdict, a line for each figure that it found,
 * and, after an empty line, its records. */
#include "tools/regression/suite.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "tools/common/escape.h"
#include "tools/regression/baseline.h"

const char *test_full_name(const struct test *test)
{
    return *test->name ? lasting_format("%s: %s", test->group, test->name) : test->group;
}

bool test_has_passed(const struct test *test)
{
    return test->verdict == VERDICT_PASSED || test->is_accepted;
}

const struct expect *test_expect_of(const struct test *test, const struct found_figure *figure)
{
    const struct launch_step *launch = test->trial.run_case->launches;
    while (launch->next && launch->next->line < figure->line)
        launch = launch->next;
    const struct expect *expect = launch->expects;
    while (expect->line != figure->line)
        expect = expect->next;
    return expect;
}

bool figure_has_moved(const struct expect *expect, uint64_t value)
{
    return expect->is_open || !expectation_is_met(&expect->figure, value);
}

struct running {
    struct suite *suite;
    size_t first; /* the tests before it are those of wrong files */
    size_t shown;
    void (*show)(const struct test *test, void *context);
    void *context;
};

static void run_test(void *context, const struct job *job)
{
    const struct running *running = context;
    struct trial trial = running->suite->tests[running->first + job->index].trial;
    trial.host_threads = job->host_threads;
    struct trial_result result = trial_run(&trial);
    fprintf(job->result, "%d\n", result.verdict);
    for (const struct found_figure *figure = result.figures; figure; figure = figure->next)
        fprintf(job->result, "%u %" PRIu64 " %s\n", figure->line, figure->value, escape_line(figure->kernel));
    fputc('\n', job->result);
    if (running->suite->keeps_records)
        baseline_write(job->result, result.records);
}

static void read_result(struct test *test, const char *result)
{
    char *rest;
    test->verdict = (enum verdict)strtol(result, &rest, 10);
    for (struct found_figure **end = &test->figures; rest[1] != '\n'; end = &(*end)->next) {
        struct found_figure *figure = *end = lasting_alloc(1, sizeof *figure);
        figure->line = (unsigned)strtoul(rest, &rest, 10);
        figure->value = strtoull(rest, &rest, 10);
        size_t length = strcspn(++rest, "\n");
        figure->kernel = lasting_format("%.*s", (int)length, rest);
        rest += length;
    }
    test->records = rest + strlen("\n\n");
}

static void show_done(struct running *running)
{
    const struct suite *suite = running->suite;
    while (running->show && running->shown < suite->test_count && suite->tests[running->shown].is_done)
        running->show(&suite->tests[running->shown++], running->context);
}

static bool collect(void *context, size_t index, const struct job_outcome *outcome)
{
    struct running *running = context;
    struct test *test = &running->suite->tests[running->first + index];
    test->is_done = true;
    test->seconds = outcome->seconds;
    test->messages = outcome->messages;
    if (outcome->result) {
        read_result(test, outcome->result);
    } else {
        test->verdict = VERDICT_ERROR;
        test->messages =
            lasting_format("%s%s:%u: error: %s\n", outcome->messages, escape_line(test->file->path),
                           test->trial.run_case->line, outcome->mishap);
    }
    show_done(running);
    return true;
}

bool suite_run(struct suite *suite, struct work_limits limits,
               void (*show)(const struct test *test, void *context), void *context)
{
    struct running running = {suite, .show = show, .context = context};
    while (running.first < suite->test_count && suite->tests[running.first].is_done)
        running.first++;
    show_done(&running);
    return workers_run(
        &(struct work){suite->test_count - running.first, limits, &running, run_test, collect});
}
