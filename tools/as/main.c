/* simt-as: compiles CUDA C or OpenCL C to PTX, or checks PTX and writes it back. */
#include <stdlib.h>

#include "tools/common/files.h"
#include "tools/common/source.h"

struct settings {
    struct compile_options compile;
    struct words kernels;
    const char *output;
    bool help, version;
};

#define FIELD(member) .offset = offsetof(struct settings, member)

static const struct option option_table[] = {
    {.help = "Options"},
    {"-o", "OUT.ptx", "Write here instead of to standard output", option_string, FIELD(output)},
    {"--kernel", "NAME", "Instantiate a kernel template, as in 'sum<float>'", option_words, FIELD(kernels)},
    COMPILE_OPTIONS(struct settings),
    {"--version", NULL, "Print the version", option_flag, FIELD(version)},
    {"--help", NULL, "Print this text", option_flag, FIELD(help)},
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
         "  simt-as mine.ptx -o /dev/null");
}

static bool write_module(const struct simt_module *module, const char *path, const struct settings *settings)
{
    for (size_t i = 0; i < settings->kernels.count; i++)
        if (!show_log(simt_module_find_kernel(module, settings->kernels.items[i], tool_log())))
            return false;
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
    if (!options_read(option_table, words, NULL, &settings, &operands))
        return false;
    if (settings.help) {
        print_help();
        return true;
    }
    if (settings.version) {
        printf("simt-as %s\n", simt_version());
        return true;
    }
    const char *path = options_only_file(operands);
    return path && translate(path, &settings);
}

int main(int argc, const char **argv)
{
    tool_start("simt-as");
    return tool_finish(run((struct words){argv + 1, (size_t)argc - 1}) ? STATUS_SUCCESS : STATUS_BAD_INPUT);
}
