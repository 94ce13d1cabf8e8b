#include "tools/regression/trial.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "tools/common/fingerprint.h"
#include "tools/common/paths.h"
#include "tools/common/workers.h"
#include "tools/launch/launch.h"
#include "tools/regression/changes.h"
#include "tools/regression/expect.h"
#include "tools/regression/findings.h"
#include "tools/regression/printed.h"
#include "tools/regression/statement.h"
#include "tools/regression/values.h"

struct launch {
    const struct launch_step *step;
    struct settings settings;
    uint64_t code_fingerprint;  /* equal for launches that share a module and its variables */
    const struct launch *owner; /* the first of those, which has the next three */
    char *text;
    struct simt_module *module;
    struct simt_image *image;
    const struct simt_kernel *kernel;
    struct record *record;         /* if a figure of it is expected */
    const struct record *baseline; /* of that record, or NULL */
    const char *printed;           /* or NULL */
    bool needs_explaining;
};

struct attempt {
    const struct trial *trial;
    struct launch *launches;
    size_t launch_count;
    struct buffers buffers;
    struct trial_result result;
    struct found_figure **figures_end;
    struct record **records_end;
};

/* Returns false, for the caller to pass on if it cannot go on. */
static bool judge(struct attempt *attempt, enum verdict verdict)
{
    attempt->result.verdict = verdict > attempt->result.verdict ? verdict : attempt->result.verdict;
    return false;
}

static void speak_of(const struct attempt *attempt, unsigned line)
{
    statement_set_place(attempt->trial->file->path, line);
}

/* ---- Getting ready ---- */

static void plan_launches(struct attempt *attempt)
{
    const struct trial *trial = attempt->trial;
    for (const struct launch_step *step = trial->run_case->launches; step; step = step->next)
        attempt->launch_count++;
    struct launch *launch = attempt->launches = lasting_alloc(attempt->launch_count, sizeof *launch);
    for (const struct launch_step *step = trial->run_case->launches; step; step = step->next, launch++) {
        *launch = (struct launch){step, step->settings, .owner = attempt->launches};
        struct settings *settings = &launch->settings;
        if (!settings->path)
            settings->path = trial->source ? trial->source : trial->run_case->source;
        const struct compile_options *compile = &settings->compile;
        uint64_t fingerprint = fingerprint_text(compile->optimisation_level == 0, settings->path);
        launch->code_fingerprint =
            fingerprint_words(fingerprint_words(fingerprint, compile->defines), compile->include_folders);
        while (launch->owner->code_fingerprint != launch->code_fingerprint)
            launch->owner++;
    }
}

static bool create_device(struct attempt *attempt)
{
    const struct trial *trial = attempt->trial;
    const struct device_choices *given = &attempt->launches->settings.device;
    struct device_choices choices = {
        .gpu = strpbrk(trial->gpu, "/.") ? path_beside(trial->file->path, trial->gpu) : trial->gpu,
        .checking = given->checking,
    };
    words_append(&choices.settings, given->settings);
    words_append(&choices.settings, trial->gpu_settings);
    speak_of(attempt, attempt->launches->step->line);
    attempt->buffers.device = device_open(&choices, trial->host_threads, NULL);
    return attempt->buffers.device || judge(attempt, VERDICT_MISTAKE);
}

/* The default launch at the head of the file is never read: the run file alone says what runs. */
static bool compile(const struct attempt *attempt, struct launch *owner)
{
    struct words kernels = {0};
    for (const struct launch *launch = owner; launch < attempt->launches + attempt->launch_count; launch++)
        if (launch->owner == owner && launch->settings.kernel)
            words_add(&kernels, launch->settings.kernel);
    const struct settings *settings = &owner->settings;
    owner->text = source_read(settings->path);
    owner->module =
        owner->text ? source_compile(settings->path, owner->text, &settings->compile, kernels) : NULL;
    return owner->module;
}

/* A file that --source does not replace, such as a model answer, is no student's fault. */
static bool judge_code(struct attempt *attempt, const struct launch *launch)
{
    bool is_the_graders = attempt->trial->source && launch->step->settings.path;
    return judge(attempt, is_the_graders ? VERDICT_MISTAKE : VERDICT_ERROR);
}

static bool load_kernel(struct attempt *attempt, struct launch *launch)
{
    speak_of(attempt, launch->step->line);
    if (launch->owner == launch) {
        if (!compile(attempt, launch))
            return judge_code(attempt, launch);
        launch->image = simt_image_create(attempt->buffers.device, launch->module, tool_log());
        if (!show_log(launch->image))
            return false;
    }
    launch->kernel = simt_module_find_kernel(launch->owner->module, launch->settings.kernel, tool_log());
    return show_log(launch->kernel) || judge_code(attempt, launch);
}

static bool load_kernels(struct attempt *attempt)
{
    for (size_t i = 0; i < attempt->launch_count; i++)
        if (!load_kernel(attempt, &attempt->launches[i]))
            return false;
    return true;
}

static bool make_buffers(struct attempt *attempt)
{
    struct settings *settings = lasting_alloc(1, sizeof *settings);
    settings->bindings = attempt->trial->run_case->buffers;
    settings->decimal = attempt->launches->settings.decimal;
    attempt->buffers.settings = settings;
    for (const struct binding *binding = settings->bindings; binding; binding = binding->next) {
        speak_of(attempt, binding->line);
        if (!buffers_add(&attempt->buffers, binding))
            return false;
    }
    return true;
}

/* ---- Checking ---- */

static bool is_wanted(const struct attempt *attempt, const struct expect *expect, enum expect_kind kind)
{
    return expect->kind == kind && expect_holds_on(expect, attempt->trial->gpu);
}

/* Of the launches that a wrong figure sums, those that have moved are explained, or else the last. */
static void blame(struct launch *first, struct launch *last)
{
    bool has_any_moved = false;
    for (struct launch *launch = first; launch <= last; launch++)
        if (!changes_are_none(launch->baseline, launch->record))
            has_any_moved = launch->needs_explaining = true;
    last->needs_explaining |= !has_any_moved;
}

static void check_figure(struct attempt *attempt, struct launch *launch, const struct expect *expect)
{
    struct launch *first = expect->is_total ? attempt->launches : launch;
    uint64_t value = 0;
    for (const struct launch *counted = first; counted <= launch; counted++)
        value += counted->record->figures[expect->figure.figure];
    bool can_be_accepted = expect->figure.relation == '=';
    if (can_be_accepted) {
        struct found_figure *found = *attempt->figures_end = lasting_alloc(1, sizeof *found);
        *found =
            (struct found_figure){expect->line, value, .kernel = lasting_format("%s", launch->kernel->name)};
        attempt->figures_end = &found->next;
    }
    if (expect->is_open)
        fail("%s is %" PRIu64 "; --accept writes that in place of the '?'", expect->figure.name, value);
    else if (expectation_check(&expect->figure, value))
        return;
    judge(attempt, can_be_accepted ? VERDICT_MOVED : VERDICT_FAILED);
    if (!expect->is_open)
        blame(first, launch);
}

static void check_expects(struct attempt *attempt, struct launch *launch, const struct simt_result *result)
{
    bool is_checking = attempt->launches->settings.device.checking.check;
    for (const struct expect *expect = launch->step->expects; expect; expect = expect->next) {
        speak_of(attempt, expect->line);
        if (is_wanted(attempt, expect, EXPECT_FINDING) && !findings_include(result, expect, is_checking))
            judge(attempt, VERDICT_FAILED);
        if (is_wanted(attempt, expect, EXPECT_FIGURE))
            check_figure(attempt, launch, expect);
        if (is_wanted(attempt, expect, EXPECT_VALUES))
            judge(attempt, values_check(expect, &attempt->buffers, attempt->trial->file->path));
    }
}

/* ---- Launching ---- */

static bool has_expected_figure(const struct attempt *attempt, const struct launch *launch)
{
    for (const struct launch_step *step = launch->step; step; step = step->next)
        for (const struct expect *expect = step->expects; expect; expect = expect->next)
            if (is_wanted(attempt, expect, EXPECT_FIGURE) && (step == launch->step || expect->is_total))
                return true;
    return false;
}

static const struct simt_result *launch_and_record(struct attempt *attempt, struct launch *launch)
{
    static const struct simt_recording_options profile = {sizeof profile, .parts = SIMT_RECORD_PROFILE};
    const struct trial *trial = attempt->trial;
    struct simt_launch_options options;
    attempt->buffers.settings = &launch->settings;
    attempt->buffers.image = launch->owner->image;
    if (!launch_prepare(&attempt->buffers, launch->kernel, &options))
        return NULL;
    options.warm_caches = trial->run_case->keeps_caches;
    options.on_progress = worker_on_progress;
    if (!has_expected_figure(attempt, launch))
        return launch_run(&attempt->buffers, launch->kernel, options);
    struct record *record =
        record_begin(&attempt->buffers, launch->owner->module, launch->owner->text, launch->step->words);
    options.recording = &profile;
    const struct simt_result *result = launch_run(&attempt->buffers, launch->kernel, options);
    if (!result)
        return NULL;
    record_add_result(record, result);
    record->key = record_key(trial->run_case->name, trial->gpu, (size_t)(launch - attempt->launches) + 1);
    launch->baseline = records_find(trial->baseline, record->key);
    launch->record = *attempt->records_end = record;
    attempt->records_end = &record->next;
    return result;
}

/* Returns whether the case can go on. */
static bool run_launch(struct attempt *attempt, struct launch *launch)
{
    speak_of(attempt, launch->step->line);
    const struct simt_result *result = launch_and_record(attempt, launch);
    if (!result)
        return judge(attempt, VERDICT_ERROR);
    launch->printed = printed_excerpt(result);
    if (!findings_are_expected(result, launch->step->expects, attempt->trial->gpu, launch->kernel->name)) {
        judge(attempt, VERDICT_FAILED);
        if (!result->has_ended)
            return false;
    }
    check_expects(attempt, launch, result);
    simt_device_forget_results(attempt->buffers.device);
    return true;
}

static void run_launches(struct attempt *attempt)
{
    for (size_t i = 0; i < attempt->launch_count; i++)
        if (!run_launch(attempt, &attempt->launches[i]))
            break;
}

/* What the kernels printed comes last, since a test's messages are cut off when they grow long. */
static void explain_failure(const struct attempt *attempt)
{
    const struct launch *end = attempt->launches + attempt->launch_count;
    for (const struct launch *launch = attempt->launches; launch < end; launch++)
        if (launch->needs_explaining)
            changes_explain(launch->baseline, launch->record, launch->kernel->name);
    for (const struct launch *launch = attempt->launches; launch < end; launch++)
        if (launch->printed)
            fprintf(stderr, "What %s printed, launched on line %u:\n%s", launch->kernel->name,
                    launch->step->line, launch->printed);
}

struct trial_result trial_run(const struct trial *trial)
{
    struct attempt attempt = {trial, .figures_end = &attempt.result.figures,
                              .records_end = &attempt.result.records};
    plan_launches(&attempt);
    if (create_device(&attempt) && load_kernels(&attempt) && make_buffers(&attempt))
        run_launches(&attempt);
    else
        judge(&attempt, VERDICT_ERROR);
    if (attempt.buffers.has_wrong_contents)
        judge(&attempt, VERDICT_MISTAKE);
    if (attempt.result.verdict != VERDICT_PASSED)
        explain_failure(&attempt);
    tool_set_place(NULL);
    for (size_t i = 0; i < attempt.launch_count; i++)
        simt_image_free(attempt.launches[i].image);
    simt_device_free(attempt.buffers.device);
    for (size_t i = 0; i < attempt.launch_count; i++) {
        simt_module_free(attempt.launches[i].module);
        free(attempt.launches[i].text);
    }
    return attempt.result;
}
