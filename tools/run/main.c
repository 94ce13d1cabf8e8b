/* simt-run: runs one kernel on a simulated GPU. */
#include <signal.h>
#include <stdlib.h>

#include "tools/common/pasted.h"
#include "tools/launch/default_launch.h"
#include "tools/launch/launch.h"
#include "tools/run/occupancy.h"
#include "tools/run/program.h"
#include "tools/run/progress.h"
#include "tools/run/run.h"
#include "tools/run/runs.h"

static void print_help(void)
{
    puts("Usage: simt-run FILE --grid X[,Y[,Z]] --block X[,Y[,Z]] [--arg NAME=VALUE]... [OPTION]...\n"
         "Runs a kernel from a .cu, .cl or .ptx file on a simulated GPU. A comment at the head of\n"
         "the file, '// simt-run OPTION...', supplies what the command line leaves out.");
    options_print_help(settings_options());
    puts("\nValues:\n"
         "  1000, 2.5                 A number, which takes the parameter's type\n"
         "  TYPE:COUNT[:INIT]         A buffer; COUNT may be a shape, such as 480x640\n"
         "      TYPE                  " ELEMENT_TYPE_NAMES "\n"
         "      INIT                  iota, fill=V, list=V,V,..., randint=LO,HI[,SEED],\n"
         "                            uniform=LO,HI[,SEED], file=PATH or none; zeros if absent\n"
         "  @NAME[+ELEMENTS], null    A pointer into another buffer, or to nothing\n"
         "  struct:TYPE=V,ptr=@NAME   A structure by value, field by field\n"
         "  local:BYTES               An OpenCL __local array\n"
         "\nExamples:\n"
         "  simt-run kernels/vector_add.cu\n"
         "  simt-run kernels/vector_add.cu --grid 4 --block 256 --arg A=f32:1000:iota \\\n"
         "      --arg B=f32:1000:fill=2 --arg C=f32:1000 --arg n=1000 --print C\n"
         "  simt-run kernels/matmul.cu --kernel matmul_naive --gpu gtx480 --json stats.json\n"
         "  simt-run kernels/matmul.cu --kernel matmul_tiled --expect shared_bank_conflicts=0\n"
         "\nExit status: 0 success; 1 the kernel faulted or an expectation failed; 2 wrong input,\n"
         "or an output that cannot be written.");
}

/* As a configuration file, to be saved and edited. */
static enum exit_status list_settings(const struct settings *settings)
{
    struct simt_device *device = launch_create_device(settings);
    if (!device)
        return STATUS_BAD_INPUT;
    puts("format 1");
    const struct simt_setting *setting;
    for (size_t i = 0; (setting = simt_device_setting(device, i)); i++)
        printf("%-40s %-9s # %s%s\n", lasting_format("%s = %s", setting->key, setting->value),
               setting->origin, setting->meaning,
               *setting->unit ? lasting_format(" (%s)", setting->unit) : "");
    simt_device_free(device);
    return STATUS_SUCCESS;
}

static void list_figures(void)
{
    for (size_t i = 0; simt_figure(i).key; i++)
        printf("%-28s %s\n", simt_figure(i).key, simt_figure(i).meaning);
}

static void list_kernels(const struct simt_module *module)
{
    const struct simt_kernel *kernel;
    for (size_t i = 0; (kernel = simt_module_kernel(module, i)); i++) {
        char *signature = simt_kernel_signature(kernel);
        puts(signature);
        free(signature);
    }
}

static void list_vector_builds(void)
{
    fputs("vector builds on this host:", stdout);
    for (unsigned i = 0; simt_vector_build(i); i++)
        printf(" %s", simt_vector_build(i));
    putchar('\n');
}

static enum exit_status run_file(struct settings *settings, struct words command_line)
{
    char *text = source_read(settings->path);
    struct simt_module *module = NULL;
    if (text && default_launch_apply(settings, command_line, text)) {
        if (is_whole_program(settings, text)) {
            free(text);
            return program_run(settings, command_line);
        }
        warn_of_program_options(settings);
        settings->functional |= settings->step;
        if (settings->step && settings->compile.optimisation_level == LEVEL_NOT_GIVEN)
            settings->compile.optimisation_level = 0;
        struct words kernels = {&settings->kernel, settings->kernel != NULL};
        module = source_compile(settings->path, text, &settings->compile, kernels);
    }
    free(text);
    if (!module)
        return STATUS_BAD_INPUT;
    enum exit_status status = STATUS_SUCCESS;
    if (settings->list_kernels)
        list_kernels(module);
    else if (settings->occupancy)
        status = occupancy_print(settings, module);
    else
        status = run_module(settings, module);
    simt_module_free(module);
    return status;
}

static enum exit_status run_one(struct settings *settings, struct words command_line)
{
    if (questions_answer(settings->questions, print_help)) {
        if (!settings->questions.help)
            list_vector_builds();
    } else if (settings->list_figures) {
        list_figures();
    } else if (settings->list_settings) {
        return list_settings(settings);
    } else if (settings->occupancy && !settings->files.count) {
        return occupancy_print(settings, NULL);
    } else {
        settings->path = options_only_file(settings->files);
        return settings->path ? run_file(settings, command_line) : STATUS_BAD_INPUT;
    }
    return STATUS_SUCCESS;
}

/* A run with findings does not stop the comparison: that may be what it is about. */
static enum exit_status run(struct words command_line)
{
    struct runs runs;
    if (!runs_read(&runs, command_line))
        return STATUS_BAD_INPUT;
    struct simt_report *report = simt_report_create();
    enum exit_status worst = STATUS_SUCCESS;
    for (size_t i = 0; i < runs.count && worst != STATUS_BAD_INPUT && !progress_was_interrupted(); i++) {
        runs.items[i].settings.place.report = report;
        enum exit_status status = run_one(&runs.items[i].settings, runs.items[i].words);
        worst = status > worst ? status : worst;
    }
    simt_report_free(report);
    return worst;
}

int main(int argc, const char **argv)
{
    tool_start("simt-run");
    int status = tool_finish(run(pasted_words((struct words){argv + 1, (size_t)argc - 1}, "--")));
    /* Dying of the signal tells a shell to leave its loop too. */
    if (progress_was_interrupted())
        raise(SIGINT);
    return status;
}
