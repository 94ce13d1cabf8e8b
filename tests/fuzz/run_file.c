/* Reads the input as a run file among the lecture kernels, runs its first case, and writes figures back into
 * its bytes. An input with a line of `figures` is read as a baseline instead. */
#include <stdlib.h>
#include <string.h>

#include "tests/fuzz/fuzz.h"
#include "tools/regression/baseline.h"
#include "tools/regression/rewrite.h"
#include "tools/regression/trial.h"

enum { MOST_INSTRUCTIONS = 3000, MOST_LAUNCHES = 4 };

static const char path[] = SIMT_SOURCE_FOLDER "/kernels/input.simt";

static void check_baseline(const char *text)
{
    struct record *records = NULL;
    if (baseline_parse(path, text, &records) != BASELINE_READ)
        return;
    char *written;
    size_t length;
    FILE *stream = open_memstream(&written, &length);
    baseline_write(stream, records);
    fclose(stream);
    require(baseline_parse(path, written, &records) == BASELINE_READ, "a written baseline can be read",
            written);
    free(written);
}

static void run_first_case(const struct run_file *file)
{
    unsigned count = 0;
    for (struct launch_step *launch = file->cases->launches; launch; launch = launch->next) {
        launch->settings.max_instructions = MOST_INSTRUCTIONS;
        launch->settings.device.checking.schedules = launch->settings.device.checking.schedules > 0;
        if (++count == MOST_LAUNCHES)
            launch->next = NULL;
    }
    static const char *small_gpu[] = {"sm_count=2", "memory_mb=1"};
    trial_run(&(struct trial){file, file->cases, run_case_gpus(file->cases).items[0],
                              .gpu_settings = {small_gpu, COUNT_OF(small_gpu)}, .host_threads = 1});
}

static void check_rewriting(const struct run_file *file, struct bytes bytes)
{
    static const char *figure[] = {"12345"};
    const struct expect *expect = file->cases->launches ? file->cases->launches->expects : NULL;
    while (expect && !expect->is_open)
        expect = expect->next;
    if (expect)
        bytes = rewrite_figures(bytes, &(struct edit){expect->line, {figure, 1}, NULL});
    char *text = expect && bytes.start ? simt_decode_text(bytes.start, bytes.length) : NULL;
    require(!text || run_file_parse(path, text), "a rewritten run file can be read", text);
    free(text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = simt_decode_text(data, size);
    if (!text)
        return 0;
    tool_start_within_program("fuzz-run-file");
    if (strstr(text, "\nfigures ")) {
        check_baseline(text);
    } else {
        const struct run_file *file = run_file_parse(path, text);
        if (file && file->cases) {
            check_rewriting(file, (struct bytes){(const char *)data, size});
            run_first_case(file);
        }
    }
    tool_set_place(NULL);
    tool_finish(STATUS_SUCCESS);
    free(text);
    return 0;
}
