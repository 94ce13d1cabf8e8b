#include "tools/regression/reports.h"

#include <inttypes.h>
#include <string.h>

#include "tools/common/columns.h"
#include "tools/common/escape.h"

struct tally {
    size_t tests, passed, accepted, failed, errors;
    uint64_t points, most_points;
    double seconds;
};

static struct tally tally_of(const struct test *first, const struct test *end)
{
    struct tally tally = {.tests = (size_t)(end - first)};
    for (const struct test *test = first; test < end; test++) {
        uint64_t points = test->trial.run_case ? test->trial.run_case->points : 0;
        tally.passed += test_has_passed(test);
        tally.accepted += test->is_accepted;
        tally.errors += test->verdict >= VERDICT_ERROR;
        tally.points += test_has_passed(test) ? points : 0;
        tally.most_points += points;
        tally.seconds += test->seconds;
    }
    tally.failed = tally.tests - tally.passed - tally.errors;
    return tally;
}

static const struct test *suite_end(const struct suite *suite)
{
    return suite->tests + suite->test_count;
}

/* Past the tests that have the same source as `first`, and the same run file too if `by_file`. */
static const struct test *group_end(const struct suite *suite, const struct test *first, bool by_file)
{
    const struct test *end = first;
    while (end < suite_end(suite) && end->source == first->source && (!by_file || end->file == first->file))
        end++;
    return end;
}

static void write_lines(FILE *stream, const char *prefix, const char *text)
{
    for (size_t length; *text; text += length + (text[length] != '\0')) {
        length = strcspn(text, "\n");
        fprintf(stream, "%s%.*s\n", prefix, (int)length, text);
    }
}

/* ---- Text ---- */

void report_test(FILE *stream, const struct test *test)
{
    const char *word = test->is_accepted                 ? "new"
                       : test->verdict == VERDICT_PASSED ? "ok"
                       : test->verdict >= VERDICT_ERROR  ? "ERROR"
                                                         : "FAIL";
    fprintf(stream, "%-6s%s\n", word, test_full_name(test));
    if (!test->is_accepted)
        write_lines(stream, "      ", test->messages);
    fflush(stream);
}

static void add_movement(struct words *cells, const struct test *test, const struct found_figure *figure)
{
    const struct expect *expect = test_expect_of(test, figure);
    if (!figure_has_moved(expect, figure->value) || (expect->is_open && !test->is_accepted))
        return;
    const char *row[] = {
        figure->kernel,
        test->trial.gpu,
        expect->figure.name,
        expect->is_open ? "?" : grouped_digits(expect->figure.value),
        grouped_digits(figure->value),
        expect->is_open ? "" : figure_change(expect->figure.value, figure->value),
        lasting_format("%s:%u", test->file->path, expect->line),
    };
    words_append(cells, (struct words){row, COUNT_OF(row)});
}

static void write_movements(FILE *stream, const struct suite *suite, bool accepted)
{
    const char *headings[] = {
        accepted ? "Accepted" : "Moved", "GPU", "figure", "was", "now", "change", "line"};
    struct words cells = {0};
    words_append(&cells, (struct words){headings, COUNT_OF(headings)});
    for (const struct test *test = suite->tests; test < suite_end(suite); test++)
        for (const struct found_figure *figure = test->figures; figure; figure = figure->next)
            if (test->is_accepted == accepted && !test->source)
                add_movement(&cells, test, figure);
    if (cells.count == COUNT_OF(headings))
        return;
    columns_print(stream, cells, "lllrrll");
    fputc('\n', stream);
}

enum { SCORE_COLUMNS = 6 };

/* A row for each source. */
static struct words score_cells(const struct suite *suite)
{
    struct words cells = words_split("source,points,out_of,passed,failed,errors", ',');
    for (const struct test *first = suite->tests, *end; first < suite_end(suite); first = end) {
        end = group_end(suite, first, false);
        struct tally tally = tally_of(first, end);
        if (!end[-1].trial.run_case)
            continue;
        words_add(&cells, first->source ? first->source : "");
        uint64_t numbers[] = {tally.points, tally.most_points, tally.passed, tally.failed, tally.errors};
        for (size_t i = 0; i < COUNT_OF(numbers); i++)
            words_add(&cells, lasting_format("%" PRIu64, numbers[i]));
    }
    return cells;
}

void report_summary(FILE *stream, const struct suite *suite)
{
    write_movements(stream, suite, true);
    write_movements(stream, suite, false);
    if (suite_end(suite)[-1].source) {
        columns_print(stream, score_cells(suite), "lrrrrr");
        fputc('\n', stream);
    }
    struct tally tally = tally_of(suite->tests, suite_end(suite));
    fprintf(stream, "%zu passed", tally.passed);
    if (tally.accepted)
        fprintf(stream, " (%zu with new figures)", tally.accepted);
    fprintf(stream, ", %zu failed", tally.failed);
    if (tally.errors)
        fprintf(stream, ", %zu could not run", tally.errors);
    fputc('\n', stream);
}

/* ---- For other programs ---- */

void report_scores(FILE *stream, const void *context)
{
    columns_print_csv(stream, score_cells(context), SCORE_COLUMNS);
}

void report_tap(FILE *stream, const void *context)
{
    const struct suite *suite = context;
    fprintf(stream, "TAP version 13\n1..%zu\n", suite->test_count);
    for (size_t i = 0; i < suite->test_count; i++) {
        const struct test *test = &suite->tests[i];
        /* A bare # would start a directive, and "# TODO" excuses a failure. */
        fprintf(stream, "%sok %zu - %s\n", test_has_passed(test) ? "" : "not ", i + 1,
                escape_characters(test_full_name(test), "#\\", (const char *[]){"\\#", "\\\\"}));
        if (!test_has_passed(test))
            write_lines(stream, "# ", test->messages);
    }
}

static const char *junit_totals(struct tally tally)
{
    return lasting_format("tests=\"%zu\" failures=\"%zu\" errors=\"%zu\" time=\"%.3f\"", tally.tests,
                          tally.failed, tally.errors, tally.seconds);
}

static void write_junit_test(FILE *stream, const struct test *test)
{
    const struct run_case *run_case = test->trial.run_case;
    fprintf(stream, "    <testcase classname=\"%s\" name=\"%s\" file=\"%s\" line=\"%u\" time=\"%.3f\"",
            escape_xml(test->group), escape_xml(*test->name ? test->name : test->file->path),
            escape_xml(test->file->path), run_case ? run_case->line : 1, test->seconds);
    if (test_has_passed(test)) {
        fputs("/>\n", stream);
        return;
    }
    const char *element = test->verdict >= VERDICT_ERROR ? "error" : "failure";
    const char *error = strstr(test->messages, "error: ");
    const char *gist = error ? error + strlen("error: ") : test->messages;
    fprintf(stream, ">\n      <%s message=\"%s\">%s</%s>\n    </testcase>\n", element,
            escape_xml(words_split(gist, '\n').items[0]), escape_xml(test->messages), element);
}

void report_junit(FILE *stream, const void *context)
{
    const struct suite *suite = context;
    fprintf(stream, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"simt-test\" %s>\n",
            junit_totals(tally_of(suite->tests, suite_end(suite))));
    for (const struct test *first = suite->tests, *end; first < suite_end(suite); first = end) {
        end = group_end(suite, first, true);
        fprintf(stream, "  <testsuite name=\"%s\" %s>\n", escape_xml(first->group),
                junit_totals(tally_of(first, end)));
        for (const struct test *test = first; test < end; test++)
            write_junit_test(stream, test);
        fputs("  </testsuite>\n", stream);
    }
    fputs("</testsuites>\n", stream);
}
