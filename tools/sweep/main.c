/* simt-sweep: runs a kernel for every combination of some values, and tabulates the figures. */
#include <string.h>

#include "tools/common/destinations.h"
#include "tools/common/escape.h"
#include "tools/common/pasted.h"
#include "tools/common/paths.h"
#include "tools/launch/expectation.h"
#include "tools/sweep/plot.h"
#include "tools/sweep/running.h"

enum output { OUTPUT_CSV, OUTPUT_JSON, OUTPUT_PLOT, OUTPUT_COUNT };

struct request {
    struct sweep sweep;
    struct words operands, figures;
    struct work_limits limits;
    struct shard shard;
    const char *results_path;
    struct destination outputs[OUTPUT_COUNT];
    bool merge, quiet;
    struct questions questions;
};

/* struct words. The launch's options are read for each point, once their braces are filled in. */
static bool option_deferred(void *field, const struct option *option, const char *value)
{
    bool is_joined = value && !option->value_name;
    words_add(field, is_joined ? lasting_format("%s=%s", option->name, value) : option->name);
    if (value && !is_joined)
        words_add(field, value);
    return true;
}

static bool option_figures(void *field, const struct option *option, const char *value)
{
    struct words names = words_split(value, ','), known = words_from(results_columns(), COLUMN_FIRST_FIGURE);
    for (size_t i = 0, figure; i < names.count; i++)
        if (!figure_find(known, names.items[i], option->name, &figure))
            return false;
    words_append(field, names);
    return true;
}

#define FIELD(member) .offset = offsetof(struct request, member)

// clang-format off
static const struct option own_options[] = {
    {.help = "The sweep"},
    {"--vary", "AXIS=VALUES", "Add an axis; every combination of the axes' values is run", option_axis, FIELD(sweep.axes)},
    {"--total-threads", "X[,Y[,Z]]", "Instead of --grid: enough blocks for so many threads",
     option_string, FIELD(sweep.total_threads)},
    WORK_OPTIONS(struct request, "Stop a point that takes longer"),

    {.help = "The results"},
    {"--figures", "KEY[,KEY]", "The figures of the table and the plot", option_figures, FIELD(figures)},
    {"--csv", "PATH", "Write every figure as CSV; - is standard output", option_string, FIELD(outputs[OUTPUT_CSV].path)},
    {"--json", "PATH", "Write every figure as JSON", option_string, FIELD(outputs[OUTPUT_JSON].path)},
    {"--plot", "PATH", "Draw the figures along the first axis, as SVG", option_string, FIELD(outputs[OUTPUT_PLOT].path)},
    {"--quiet", NULL, "No table and no progress line", option_flag, FIELD(quiet)},

    {.help = "Long sweeps"},
    {"--results", "PATH", "Keep each point there as it ends, and resume from there", option_string, FIELD(results_path)},
    {"--shard", "I/N", "Run only the I-th of N parts; needs --results", option_shard, FIELD(shard)},
    {"--merge", NULL, "Run nothing; each FILE is the --results of a shard", option_flag, FIELD(merge)},
    QUESTION_OPTIONS(struct request),

    {.help = "The launch, as for simt-run"},
};
// clang-format on

/* `is_for_help` leaves out the options that are there only to be refused. */
static const struct option *all_options(bool is_for_help)
{
    const struct option *launch = settings_launch_options();
    size_t count = COUNT_OF(own_options);
    for (const struct option *option = launch; option->help; option++)
        count++;
    struct option *table = memcpy(lasting_alloc(count + 1, sizeof *table), own_options, sizeof own_options);
    for (struct option *end = table + COUNT_OF(own_options); launch->help; launch++)
        if (!is_for_help || option_describes_launch(launch))
            *end++ = (struct option){launch->name, launch->value_name, launch->help, option_deferred,
                                     FIELD(sweep.words)};
    return table;
}

static void print_help(void)
{
    puts("Usage: simt-sweep FILE --vary AXIS=VALUES... [OPTION]...\n"
         "Runs a kernel over block sizes, macros, arguments, GPUs and settings, and tabulates its\n"
         "figures. The launch is described as for simt-run, or at the head of the file.");
    options_print_help(all_options(true));
    puts("\nAxes:\n"
         "  block, grid, shared, gpu, kernel, file, registers, max-registers\n"
         "  define:MACRO, arg:NAME, symbol:NAME, set:KEY\n"
         "  NAME                      A variable. In any option, {NAME} is an axis's value, and\n"
         "                            {1024/NAME} a whole number worked out from it.\n"
         "\nValues:\n"
         "  64,128,256   8x8,16x16    A list; with ; between, if the values have commas\n"
         "  1..8   0..64:16           A range, and one with a step\n"
         "  32..1024:x2               A range that doubles\n"
         "\nExamples:\n"
         "  simt-sweep kernels/gather.cu --vary block=32..1024:x2 --total-threads 65536\n"
         "  simt-sweep kernels/gather.cu --vary arg:stride=1..8 --vary gpu=a100,h100 --plot stride.svg\n"
         "  simt-sweep kernels/gather.cu --vary arg:offset=0..32 --shard 1/4 --results 1.sweep\n"
         "  simt-sweep --merge 1.sweep 2.sweep 3.sweep 4.sweep --csv offset.csv\n"
         "\nExit status: 0 success, even if some points do not compile or fit the GPU; 1 a point had a\n"
         "finding or was stopped; 2 wrong input, also for one point only, no point could launch, or an\n"
         "output cannot be written.");
}

static bool has_outputs(const struct request *request)
{
    return request->outputs[OUTPUT_CSV].path || request->outputs[OUTPUT_JSON].path ||
           request->outputs[OUTPUT_PLOT].path;
}

static bool check_outputs(const struct request *request, struct words inputs)
{
    const char *plot = request->outputs[OUTPUT_PLOT].path;
    if (plot && !has_extension(plot, ".svg") && strchr(path_last_part(plot), '.'))
        return fail("a plot is SVG, so its name must end in .svg, not '%s'", plot);
    return destinations_check(request->outputs, OUTPUT_COUNT, inputs);
}

static bool check_timing(const struct request *request)
{
    struct words words = request->sweep.words, keys = figure_keys();
    for (size_t i = 0; words_find(words, "--functional") < words.count && i < request->figures.count; i++) {
        size_t figure = words_find(keys, request->figures.items[i]);
        if (figure == keys.count || simt_figure(figure).needs_timing)
            return fail("--figures: --functional does not count %s", request->figures.items[i]);
    }
    return true;
}

static bool check_results_file(const struct request *request)
{
    const char *path = request->results_path;
    if (path && (has_extension(path, ".csv") || has_extension(path, ".json")))
        return fail("--results keeps a sweep for resuming and merging, in a form of its own; for '%s', use "
                    "--csv or --json",
                    path);
    if (request->shard.count && !path)
        return fail("a shard needs a file for its results, as in --results part-%zu.sweep",
                    (size_t)request->shard.number);
    return request->shard.count <= 1 || !has_outputs(request) ||
           fail("a shard has only some of the points; give --csv, --json and --plot to --merge");
}

static bool run_sweep(struct request *request, struct results *results)
{
    struct sweep *sweep = &request->sweep;
    *results = (struct results){
        .title = request->operands.count ? escape_line(request->operands.items[0]) : "",
        .version = simt_version(),
        .axes = sweep->axes,
        .columns = results_columns(),
        .rows = lasting_alloc(axes_point_count(&sweep->axes), sizeof *results->rows),
    };
    if (request->operands.count && axes_find_target(&sweep->axes, "file"))
        return fail("--vary file names the kernel files, so add '%s' to its values or leave it out",
                    results->title);
    words_append(&sweep->words, request->operands);
    struct words inputs;
    if (!check_results_file(request) || !check_timing(request) ||
        !sweep_check(sweep, &inputs, &results->fingerprint))
        return false;
    if (request->results_path)
        words_add(&inputs, request->results_path);
    struct journal journal;
    struct running running = {sweep,
                              request->shard.count ? request->shard : (struct shard){1, 1},
                              request->limits,
                              results,
                              request->results_path ? &journal : NULL,
                              request->quiet};
    if (!check_outputs(request, inputs))
        return false;
    if (!request->results_path)
        return run_points(&running);
    return journal_open(&journal, request->results_path, results, running.shard) && run_points(&running) &&
           journal_close(&journal);
}

static bool merge_shards(const struct request *request, struct results *results)
{
    const struct sweep *sweep = &request->sweep;
    if (sweep->axes.count || sweep->words.count || sweep->total_threads || request->shard.count ||
        request->results_path)
        return fail("--merge takes the sweep from its files, so it takes only the options for the results");
    if (!request->operands.count)
        return fail("--merge needs the files that the shards wrote with --results");
    return check_outputs(request, request->operands) && journals_merge(request->operands, results);
}

static size_t count_status(const struct results *results, const char *status)
{
    size_t count = 0;
    for (size_t point = 0; point < axes_point_count(&results->axes); point++)
        count += row_has_status(results->rows[point], status);
    return count;
}

/* Returns false after a message about the first that is. */
static bool check_no_point_is_wrong(const struct results *results)
{
    for (size_t point = 0; point < axes_point_count(&results->axes); point++)
        if (row_has_status(results->rows[point], POINT_WRONG))
            return fail("with %s: %s", axes_describe(&results->axes, point, NULL),
                        results->rows[point].items[COLUMN_REASON]);
    return true;
}

static enum exit_status present(const struct request *request, const struct results *results)
{
    struct presentation presentation = {results, request->figures};
    bool has_launched = count_status(results, POINT_REFUSED) + count_status(results, POINT_WRONG) <
                        axes_point_count(&results->axes);
    /* A sweep that is wrong throughout should not replace earlier results. */
    bool is_written = has_launched && destinations_write(request->outputs, OUTPUT_COUNT, &presentation);
    if (!request->quiet)
        write_table(destinations_text_stream(request->outputs, OUTPUT_COUNT), &presentation);
    if (!check_no_point_is_wrong(results))
        return STATUS_BAD_INPUT;
    if (!has_launched)
        fail("no point could be launched: %s", results->rows[0].items[COLUMN_REASON]);
    size_t failed = count_status(results, POINT_FINDING) + count_status(results, POINT_STOPPED);
    if (failed && request->quiet)
        fail("%zu of the points had a finding or were stopped", failed);
    return !is_written ? STATUS_BAD_INPUT : failed ? STATUS_FINDING : STATUS_SUCCESS;
}

static enum exit_status run(struct words command_line)
{
    struct request request = {.outputs = {[OUTPUT_CSV] = {.write = write_csv},
                                          [OUTPUT_JSON] = {.write = write_json},
                                          [OUTPUT_PLOT] = {.write = write_plot}}};
    if (!options_read(all_options(false), command_line, NULL, &request, &request.operands))
        return STATUS_BAD_INPUT;
    if (questions_answer(request.questions, print_help))
        return STATUS_SUCCESS;
    struct results results;
    bool has_results = request.merge ? merge_shards(&request, &results) : run_sweep(&request, &results);
    return has_results ? present(&request, &results) : STATUS_BAD_INPUT;
}

int main(int argc, const char **argv)
{
    tool_start("simt-sweep");
    return tool_finish(run(pasted_words((struct words){argv + 1, (size_t)argc - 1}, "--")));
}
