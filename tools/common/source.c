#include "tools/common/source.h"

#include <string.h>

#include "tools/common/files.h"

enum { LARGEST_SOURCE_BYTES = 64 << 20 };

static bool define_one_macro(const char *a, const char *b)
{
    size_t length = strcspn(a, "=(");
    return length == strcspn(b, "=(") && strncmp(a, b, length) == 0;
}

bool option_define(void *field, const struct option *option, const char *value)
{
    struct words *defines = field;
    for (size_t i = 0; i < defines->count; i++)
        if (define_one_macro(defines->items[i], value))
            return option_string(&defines->items[i], option, value);
    return option_words(defines, option, value);
}

static bool match_language(const char *path, enum simt_language *language)
{
    static const char *const extensions[] = {[SIMT_PTX] = ".ptx", [SIMT_CUDA] = ".cu", [SIMT_OPENCL] = ".cl"};
    for (size_t i = 0; i < COUNT_OF(extensions); i++) {
        if (has_extension(path, extensions[i])) {
            *language = (enum simt_language)i;
            return true;
        }
    }
    return false;
}

bool source_has_language(const char *path)
{
    enum simt_language language;
    return match_language(path, &language);
}

static bool find_language(const char *path, enum simt_language *language)
{
    return match_language(path, language) ||
           fail("cannot tell the language of '%s': its name must end in .cu, .cl or .ptx", path);
}

char *source_read(const char *path)
{
    enum simt_language language;
    return find_language(path, &language) ? read_text_file(path, LARGEST_SOURCE_BYTES) : NULL;
}

struct simt_module *source_compile(const char *path, const char *text, const struct compile_options *options,
                                   struct words kernels)
{
    struct simt_source source = {
        .size = sizeof source,
        .path = path,
        .text = text,
        .language = SIMT_CUDA,
        .unoptimised = options->optimisation_level == 0,
        .defines = options->defines.items,
        .define_count = options->defines.count,
        .include_folders = options->include_folders.items,
        .include_folder_count = options->include_folders.count,
        .kernels = kernels.items,
        .kernel_count = kernels.count,
    };
    if (!options->is_cuda && !find_language(path, &source.language))
        return NULL;
    struct simt_module *module = simt_module_create(&source, tool_log());
    show_log(module);
    return module;
}
