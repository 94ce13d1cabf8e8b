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

static void print_version(void)
{
    printf("simt-run %s\nvector builds on this host:", simt_version());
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
    if (settings->help) {
        settings_print_help();
    } else if (settings->version) {
        print_version();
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
