/* simt-as: compiles CUDA C or OpenCL C to PTX, or checks PTX and writes it back. */
#include <stdlib.h>

#include "tools/common/device.h"
#include "tools/common/files.h"
#include "tools/common/pasted.h"
#include "tools/common/paths.h"
#include "tools/common/source.h"

struct settings {
    struct compile_options compile;
    struct words kernels;
    const char *output, *gpu;
    bool timed_form;
    struct questions questions;
};

#define FIELD(member) .offset = offsetof(struct settings, member)

static const struct option option_table[] = {
    {.help = "Options"},
    {"-o", "OUT.ptx", "Write here instead of to standard output", option_string, FIELD(output)},
    {"--kernel", "NAME", "Instantiate a kernel template, as in 'sum<float>'", option_words, FIELD(kernels)},
    COMPILE_OPTIONS(struct settings),
    {"--timed-form", NULL, "Write each kernel as the machine operations that are timed", option_flag,
     FIELD(timed_form)},
    {"--gpu", "NAME", "The GPU for --timed-form; by default h100", option_string, FIELD(gpu)},
    QUESTION_OPTIONS(struct settings),
    {0},
};

static void print_help(void)
{
    puts("Usage: simt-as FILE [-o OUT.ptx] [OPTION]...\n"
         "Compiles a .cu or .cl file to PTX, or checks a .ptx file and writes it back.");
    options_print_help(option_table);
    puts("\nExamples:\n"
         "  simt-as kernels/vector_add.cu -o vector_add.ptx\n"
         "  simt-as sum.cu -D TILE=16 --kernel 'sum<float>'\n"
         "  simt-as mine.ptx -o /dev/null\n"
         "  simt-as mine.ptx --timed-form --gpu a100");
}

static bool list_timed_forms(struct simt_image *image, const struct simt_module *module, FILE *listing)
{
    const struct simt_kernel *kernel;
    for (size_t i = 0; (kernel = simt_module_kernel(module, i)); i++) {
        char *text = simt_timed_form(image, kernel, tool_log());
        if (!show_log(text))
            return false;
        fputs(text, listing);
        free(text);
    }
    return true;
}

static bool write_timed_forms(const struct simt_module *module, const struct settings *settings)
{
    struct simt_device *device = device_open(&(struct device_choices){.gpu = settings->gpu}, 1, NULL);
    struct simt_image *image = device ? simt_image_create(device, module, tool_log()) : NULL;
    char *text = NULL;
    size_t length;
    FILE *listing = show_log(image) ? open_memstream(&text, &length) : NULL;
    bool listed = listing && list_timed_forms(image, module, listing);
    bool written = listing && fclose(listing) == 0 && listed && write_text_file(settings->output, text);
    free(text);
    simt_image_free(image);
    simt_device_free(device);
    return written;
}

static bool write_module(const struct simt_module *module, const char *path, const struct settings *settings)
{
    for (size_t i = 0; i < settings->kernels.count; i++)
        if (!show_log(simt_module_find_kernel(module, settings->kernels.items[i], tool_log())))
            return false;
    if (settings->timed_form)
        return write_timed_forms(module, settings);
    if (!has_extension(path, ".ptx"))
        return write_text_file(settings->output, simt_module_ptx(module));
    char *printed = simt_module_print(module);
    bool written = write_text_file(settings->output, printed);
    free(printed);
    return written;
}

static bool translate(const char *path, const struct settings *settings)
{
    if (has_extension(settings->output, ".cu") || has_extension(settings->output, ".cl"))
        return fail("the output is PTX, so it should not replace '%s'", settings->output);
    if (settings->timed_form && paths_are_same(settings->output, path))
        return fail("the timed form is not PTX, so it should not replace '%s'", path);
    char *text = check_writable(settings->output) ? source_read(path) : NULL;
    if (!text)
        return false;
    struct simt_module *module = source_compile(path, text, &settings->compile, settings->kernels);
    bool written = module && write_module(module, path, settings);
    simt_module_free(module);
    free(text);
    return written;
}

static bool run(struct words words)
{
    struct settings settings = {.compile = COMPILE_DEFAULTS, .output = "-"};
    struct words operands = {0};
    if (!options_read(option_table, pasted_words(words, "--"), NULL, &settings, &operands))
        return false;
    if (questions_answer(settings.questions, print_help))
        return true;
    const char *path = options_only_file(operands);
    return path && translate(path, &settings);
}

int main(int argc, const char **argv)
{
    tool_start("simt-as");
    return tool_finish(run((struct words){argv + 1, (size_t)argc - 1}) ? STATUS_SUCCESS : STATUS_BAD_INPUT);
}
