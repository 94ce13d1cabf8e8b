/* Compiling and assembling a source, and finding its kernels by name. */
#include <ctype.h>

#include "asm/cc/compiler.h"
#include "asm/ptx/assembler.h"
#include "isa/demangle.h"
#include "sim/api/objects.h"

static struct module *compile(struct simt_module *module, const struct simt_source *source, struct diag *diag)
{
    struct cc_options options = {
        .language = source->language == SIMT_OPENCL ? CC_OPENCL : CC_CUDA,
        .optimise = !source->unoptimised,
        .defines = source->defines,
        .define_count = source->define_count,
        .include_folders = source->include_folders,
        .include_folder_count = source->include_folder_count,
        .kernels = source->kernels,
        .kernel_count = source->kernel_count,
    };
    struct text ptx = {0};
    struct module *code = NULL;
    if (source->compiled)
        text_add(&ptx, source->compiled);
    if (source->compiled || cc_compile(&module->source, &options, &ptx, diag)) {
        const char *name = arena_format(&module->arena, "%s.ptx", module->source.name);
        code = ptx_assemble(&(struct source_file){name, text_string(&ptx), ptx.length}, diag);
    }
    text_free(&ptx);
    return code;
}

static void list_kernels(struct simt_module *module)
{
    LIST_FOR_EACH (item, &module->code->functions) {
        const struct function *function = *item;
        if (!function->is_kernel || !function->is_defined)
            continue;
        struct kernel_entry entry = {
            .kernel = {function->source_name, function->name,
                       .pointer_bytes = module->code->address_bits / 8},
            .function = function,
        };
        memcpy(entry.kernel.required_block, function->required_threads, sizeof entry.kernel.required_block);
        const uint32_t *most = function->max_threads;
        entry.kernel.max_threads = most[0] * MAX(most[1], 1) * MAX(most[2], 1);
        parameters_describe(&entry, &module->arena);
        ARENA_PUSH(&module->arena, &module->kernels, entry);
    }
}

struct simt_module *simt_module_create(const struct simt_source *source, struct simt_log *log)
{
    struct simt_source given = {0};
    COPY_OPTIONS(&given, source);
    if (!given.text) {
        log_error(log, "the source has no text");
        return NULL;
    }
    struct simt_module *module = alloc_zeroed(1, sizeof *module);
    module->source.name = arena_format(&module->arena, "%s", given.path ? given.path : "<source>");
    module->source.length = strlen(given.text);
    module->source.text = arena_string(&module->arena, given.text, module->source.length);

    struct diag diag = {0};
    module->code =
        given.language == SIMT_PTX ? ptx_assemble(&module->source, &diag) : compile(module, &given, &diag);
    log_take(log, &diag);
    if (!module->code) {
        simt_module_free(module);
        return NULL;
    }
    module->ptx_hash = hash_bytes(module->code->source.text, module->code->source.length);
    list_kernels(module);
    return module;
}

void simt_module_free(struct simt_module *module)
{
    if (!module)
        return;
    if (module->code)
        module_free(module->code);
    arena_free(&module->arena);
    free(module);
}

const char *simt_module_ptx(const struct simt_module *module)
{
    return module->code->source.text;
}

char *simt_module_print(const struct simt_module *module)
{
    struct text text = {0};
    module_print(module->code, &text);
    return text_take(&text);
}

const struct simt_kernel *simt_module_kernel(const struct simt_module *module, size_t index)
{
    return index < module->kernels.count ? &module->kernels.items[index].kernel : NULL;
}

static bool is_word_character(char character)
{
    return isalnum((unsigned char)character) || character == '_' || character == '$';
}

/* One spelling for `sum<unsigned int, 256u>` and `sum< unsigned,256 >`. */
static const char *canonical_name(struct arena *arena, const char *name)
{
    char *canonical = arena_alloc(arena, strlen(name) + 1), *end = canonical;
    bool follows_integer_word = false;
    while (*name) {
        size_t length = 1;
        while (is_word_character(*name) && is_word_character(name[length]))
            length++;
        size_t kept = length;
        if (isdigit((unsigned char)*name))
            while (strchr("uUlL", name[kept - 1]))
                kept--;
        if (!isspace((unsigned char)*name)) {
            const char *word = arena_string(arena, name, kept);
            if (!follows_integer_word || strcmp(word, "int") != 0)
                end = stpcpy(end, word);
            follows_integer_word =
                strcmp(word, "unsigned") == 0 || strcmp(word, "long") == 0 || strcmp(word, "short") == 0;
        }
        name += length;
    }
    return canonical;
}

enum match { MATCH_NONE, MATCH_SHORTENED, MATCH_NAME, MATCH_ENTRY };

static enum match match_kernel(struct arena *arena, const struct simt_kernel *kernel, const char *wanted)
{
    if (strcmp(kernel->entry, wanted) == 0)
        return MATCH_ENTRY;
    const char *name = canonical_name(arena, kernel->name), *arguments = name + strcspn(name, "<");
    if (strcmp(name, wanted) == 0)
        return MATCH_NAME;
    size_t length = strlen(wanted);
    for (const char *part = name; part < arguments; part++)
        if ((part == name || part[-1] == ':') && strncmp(part, wanted, length) == 0 &&
            (!part[length] || part + length == arguments))
            return MATCH_SHORTENED;
    return MATCH_NONE;
}

bool simt_kernel_is_named(const struct simt_kernel *kernel, const char *name)
{
    struct arena arena = {0};
    enum match match = match_kernel(&arena, kernel, canonical_name(&arena, name));
    arena_free(&arena);
    return match != MATCH_NONE;
}

char *simt_demangle(const char *symbol)
{
    struct arena arena = {0};
    char *name = alloc_string(demangle_name(&arena, symbol));
    arena_free(&arena);
    return name;
}

static void add_choice(struct text *text, const struct simt_kernel *kernel, bool with_entry)
{
    char *signature = simt_kernel_signature(kernel);
    text_format(text, "\n    %s", signature);
    if (with_entry)
        text_format(text, "    entry %s", kernel->entry);
    free(signature);
}

static void report_no_match(const struct simt_module *module, const char *name, struct simt_log *log)
{
    const char *file = module->source.name;
    struct text choices = {0};
    LIST_FOR_EACH (entry, &module->kernels)
        add_choice(&choices, &entry->kernel, false);
    if (!module->kernels.count)
        log_error(log, "%s has no kernel; a kernel template needs its arguments, as in 'sum<float>'", file);
    else if (name)
        log_error(log, "%s has no kernel named '%s'; it has:%s", file, name, text_string(&choices));
    else
        log_error(log, "%s has %u kernels; name one with --kernel:%s", file, module->kernels.count,
                  text_string(&choices));
    text_free(&choices);
}

static const struct simt_kernel *find_named(const struct simt_module *module, const char *name,
                                            struct arena *arena, struct simt_log *log)
{
    const char *wanted = canonical_name(arena, name);
    enum match best = MATCH_SHORTENED;
    LIST(const struct simt_kernel *) found = {0};
    LIST_FOR_EACH (entry, &module->kernels) {
        enum match match = match_kernel(arena, &entry->kernel, wanted);
        if (match > best) {
            best = match;
            found.count = 0;
        }
        if (match == best)
            ARENA_PUSH(arena, &found, &entry->kernel);
    }
    if (found.count == 1)
        return found.items[0];
    if (!found.count) {
        report_no_match(module, name, log);
        return NULL;
    }
    struct text choices = {0};
    LIST_FOR_EACH (kernel, &found)
        add_choice(&choices, *kernel, true);
    log_error(log, "'%s' fits %u kernels; give the whole name or the entry:%s", name, found.count,
              text_string(&choices));
    text_free(&choices);
    return NULL;
}

const struct simt_kernel *simt_module_find_kernel(const struct simt_module *module, const char *name,
                                                  struct simt_log *log)
{
    if (!name) {
        if (module->kernels.count == 1)
            return simt_module_kernel(module, 0);
        report_no_match(module, NULL, log);
        return NULL;
    }
    struct arena arena = {0};
    const struct simt_kernel *kernel = find_named(module, name, &arena, log);
    arena_free(&arena);
    return kernel;
}
