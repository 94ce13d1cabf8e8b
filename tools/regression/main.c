/* simt-test: runs the cases of run files, and checks what they expect. */
#include <string.h>

#include "tools/common/destinations.h"
#include "tools/common/pasted.h"
#include "tools/regression/accept.h"
#include "tools/regression/baseline.h"
#include "tools/regression/reports.h"

enum { USUAL_TIMEOUT_SECONDS = 300 };
enum report { REPORT_JUNIT, REPORT_TAP, REPORT_SCORES, REPORT_COUNT };

struct request {
    struct words operands;
    size_t operands_before_source;
    struct suite_choice choice;
    struct work_limits limits;
    struct destination reports[REPORT_COUNT];
    bool accept, list, quiet;
    struct questions questions;
    FILE *text_stream;
    size_t shown_count;
};

static bool option_source(void *field, const struct option *option, const char *value)
{
    struct request *request = field;
    if (!request->choice.sources.count)
        request->operands_before_source = request->operands.count;
    return option_words(&request->choice.sources, option, value);
}

#define FIELD(member) .offset = offsetof(struct request, member)

// clang-format off
static const struct option option_table[] = {
    {.help = "What to run"},
    {"--only", "TEXT", "Only the tests with TEXT in their name", option_words, FIELD(choice.only)},
    {"--source", "PATH...", "Test each of these kernel files, or folders, instead of the source",
     option_source, .offset = 0},
    {"--set", "KEY=VALUE", "Change a setting of every GPU, to see what would move",
     option_words, FIELD(choice.gpu_settings)},
    {"--list", NULL, "Name the tests, and run none", option_flag, FIELD(list)},
    WORK_OPTIONS(struct request, "Stop a test that takes longer; 300 by default, 0 for never"),

    {.help = "The results"},
    {"--accept", NULL, "Write the figures found into the run files, and renew the baselines",
     option_flag, FIELD(accept)},
    {"--junit", "PATH", "Write JUnit XML; - is standard output", option_string, FIELD(reports[REPORT_JUNIT].path)},
    {"--tap", "PATH", "Write TAP", option_string, FIELD(reports[REPORT_TAP].path)},
    {"--scores", "PATH", "Write the points of each source as CSV", option_string, FIELD(reports[REPORT_SCORES].path)},
    {"--quiet", NULL, "No lines for the tests that pass", option_flag, FIELD(quiet)},
    QUESTION_OPTIONS(struct request),
    {0},
};
// clang-format on

static void print_help(void)
{
    puts("Usage: simt-test PATH... [OPTION]...\n"
         "Checks the outputs, cycles, counters and findings that run files expect of kernels. A PATH\n"
         "is a run file, NAME" RUN_FILE_EXTENSION ", or a folder of them.");
    options_print_help(option_table);
    puts("\nA run file:\n"
         "  format 1\n"
         "  source scale.cu\n"
         "  gpus a100 h100\n"
         "  case doubles a vector\n"
         "  buffer x = f32:1000:iota\n"
         "  launch --kernel scale --grid 4 --block 256 --arg x=@x --arg n=1000\n"
         "  expect x[0:4] = 0 2 4 6 within 0.01%\n"
         "  expect global_load_sectors <= 125\n"
         "  expect cycles = ?\n"
         "\nExamples:\n"
         "  simt-test tests --junit results.xml\n"
         "  simt-test tests --accept\n"
         "  simt-test homework.simt --scores marks.csv --source submissions/*\n"
         "\nExit status: 0 all passed; 1 a test failed or could not run; 2 the command line, a run\n"
         "file or its data is wrong, or an output cannot be written.");
}

/* What follows --source is more sources, so that a shell's pattern can give them. */
static bool sort_operands(struct request *request)
{
    struct suite_choice *choice = &request->choice;
    bool has_source = choice->sources.count;
    for (size_t i = 0; i < request->operands.count; i++) {
        const char *path = request->operands.items[i];
        bool is_source =
            has_source && i >= request->operands_before_source && !has_extension(path, RUN_FILE_EXTENSION);
        words_add(is_source ? &choice->sources : &choice->paths, path);
    }
    if (!choice->paths.count)
        return fail("no run file or folder%s; 'simt-test --help' shows how to start",
                    has_source ? " before --source" : "");
    return !request->accept || !(has_source || choice->gpu_settings.count) ||
           fail("--accept takes only figures of the run files as they stand, so not with --source or --set");
}

static bool check_reports(const struct request *request, const struct suite *suite)
{
    struct words inputs = {0};
    for (size_t i = 0; i < suite->file_count; i++)
        words_add(&inputs, baseline_path(suite->files[i].path));
    /* As in `--tap a.simt b.simt`, where the option was taken for a switch. */
    for (size_t i = 0; i < REPORT_COUNT; i++)
        if (request->reports[i].path && has_extension(request->reports[i].path, RUN_FILE_EXTENSION))
            words_add(&inputs, request->reports[i].path);
    return destinations_check(request->reports, REPORT_COUNT, inputs);
}

static void show(const struct test *test, void *context)
{
    struct request *request = context;
    if (request->quiet && test_has_passed(test))
        return;
    report_test(request->text_stream, test);
    request->shown_count++;
}

static enum exit_status status_of(const struct suite *suite)
{
    bool have_all_passed = true;
    for (const struct test *test = suite->tests; test < suite->tests + suite->test_count; test++) {
        if (test->verdict == VERDICT_MISTAKE)
            return STATUS_BAD_INPUT;
        have_all_passed &= test_has_passed(test);
    }
    return have_all_passed ? STATUS_SUCCESS : STATUS_FINDING;
}

static enum exit_status list_tests(const struct suite *suite)
{
    for (const struct test *test = suite->tests; test < suite->tests + suite->test_count; test++) {
        if (test->is_done)
            fputs(test->messages, stderr);
        else
            puts(test_full_name(test));
    }
    return suite->tests[0].is_done ? STATUS_BAD_INPUT : STATUS_SUCCESS;
}

static enum exit_status run_tests(struct request *request, struct suite *suite)
{
    if (!check_reports(request, suite) || (request->accept && !accept_check(suite)))
        return STATUS_BAD_INPUT;
    request->text_stream = destinations_text_stream(request->reports, REPORT_COUNT);
    suite->keeps_records = request->accept;
    /* With --accept, a test's fate is known only at the end. */
    if (!suite_run(suite, request->limits, request->accept ? NULL : show, request))
        return STATUS_BAD_INPUT;
    bool is_written = !request->accept || accept_figures(suite);
    is_written &= destinations_write(request->reports, REPORT_COUNT, suite);
    for (size_t i = 0; request->accept && i < suite->test_count; i++)
        show(&suite->tests[i], request);
    fputs(request->shown_count ? "\n" : "", request->text_stream);
    report_summary(request->text_stream, suite);
    return is_written ? status_of(suite) : STATUS_BAD_INPUT;
}

static enum exit_status run(struct words command_line)
{
    struct request request = {
        .limits.seconds = USUAL_TIMEOUT_SECONDS,
        .reports = {[REPORT_JUNIT] = {.write = report_junit},
                    [REPORT_TAP] = {.write = report_tap},
                    [REPORT_SCORES] = {.write = report_scores}},
    };
    if (!options_read(option_table, command_line, NULL, &request, &request.operands))
        return STATUS_BAD_INPUT;
    if (questions_answer(request.questions, print_help))
        return STATUS_SUCCESS;
    struct suite suite;
    if (!sort_operands(&request) || !suite_plan(&suite, &request.choice))
        return STATUS_BAD_INPUT;
    return request.list ? list_tests(&suite) : run_tests(&request, &suite);
}

int main(int argc, const char **argv)
{
    tool_start("simt-test");
    return tool_finish(run(pasted_words((struct words){argv + 1, (size_t)argc - 1}, "--")));
}
