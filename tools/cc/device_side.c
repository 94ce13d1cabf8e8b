#include "tools/cc/device_side.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "tools/common/files.h"

#define RECORD_SYMBOL "__simt_this_kernel"

enum { LARGEST_FILE_BYTES = 1 << 30 };

struct unit {
    const struct request *request;
    const char *path;
    char *source, *assembly;
    struct words lines;   /* of the assembly */
    struct words stubs;   /* their symbols */
    struct words entries; /* in the PTX, for each stub */
    struct simt_module *module;
};

/* Gives each stub a record of its own. */
static void find_stubs(struct unit *unit)
{
    const char *function = "";
    unit->lines = words_split(unit->assembly, '\n');
    for (size_t i = 0; i < unit->lines.count; i++) {
        const char *line = unit->lines.items[i], *text = line + strspn(line, " \t"),
                   *type = after_prefix(text, ".type");
        const char *mention = strchr(".#/", *text) ? NULL : strstr(line, RECORD_SYMBOL);
        if (type && (strstr(type, "@function") || strstr(type, "%function"))) {
            type += strspn(type, " \t");
            function = lasting_format("%.*s", (int)strcspn(type, ","), type);
        } else if (mention) {
            if (!unit->stubs.count || unit->stubs.items[unit->stubs.count - 1] != function)
                words_add(&unit->stubs, function);
            unit->lines.items[i] = lasting_format("%.*s__simt_kernel_%zu%s", (int)(mention - line), line,
                                                  unit->stubs.count - 1, mention + strlen(RECORD_SYMBOL));
        }
    }
}

static const char *name_of(const char *symbol)
{
    char *name = simt_demangle(symbol);
    const char *kept = lasting_format("%s", name);
    free(name);
    return kept;
}

/* The host marks the symbol of a static function with an L. */
static const struct simt_kernel *kernel_of(const struct simt_module *module, const char *stub)
{
    const struct simt_kernel *kernel = simt_module_find_kernel(module, stub, NULL);
    for (const char *mark = strchr(stub, 'L'); !kernel && mark && after_prefix(stub, "_Z");
         mark = strchr(mark + 1, 'L'))
        kernel = simt_module_find_kernel(module, lasting_format("%.*s%s", (int)(mark - stub), stub, mark + 1),
                                         NULL);
    return kernel ? kernel : simt_module_find_kernel(module, name_of(stub), tool_log());
}

static bool compile(struct unit *unit, const char *assembly_path)
{
    size_t length;
    unit->assembly = read_file(assembly_path, LARGEST_FILE_BYTES, &length);
    unit->source = unit->assembly ? read_text_file(unit->path, LARGEST_FILE_BYTES) : NULL;
    if (!unit->source)
        return false;
    find_stubs(unit);
    struct words instances = {0};
    for (size_t i = 0; i < unit->stubs.count; i++) {
        const char *name = name_of(unit->stubs.items[i]);
        if (strstr(unit->stubs.items[i], "EUl") && (strstr(name, "lambda") || after_prefix(name, "_Z")))
            return fail("%s: a kernel template cannot take a lambda from host code; use a struct with a "
                        "__device__ operator()",
                        unit->path);
        if (strchr(name, '<'))
            words_add(&instances, name);
    }
    struct compile_options options = unit->request->device;
    options.is_cuda = true;
    unit->module = source_compile(unit->path, unit->source, &options, instances);
    for (size_t i = 0; unit->module && i < unit->stubs.count; i++) {
        const struct simt_kernel *kernel = kernel_of(unit->module, unit->stubs.items[i]);
        if (!show_log(kernel))
            return false;
        words_add(&unit->entries, kernel->entry);
    }
    return unit->module;
}

static void write_string(FILE *stream, const char *label, const char *text)
{
    fprintf(stream, ".Lsimt_%s:\n\t.ascii \"", label);
    for (const unsigned char *at = (const unsigned char *)text; *at; at++) {
        if (*at >= ' ' && *at <= '~' && *at != '"' && *at != '\\')
            fputc(*at, stream);
        else
            fprintf(stream, "\\%03o%s", *at, *at == '\n' ? "\"\n\t.ascii \"" : "");
    }
    fputs("\\0\"\n", stream);
}

/* The structures of simt_linkage.h. */
static void write_assembly(FILE *stream, const void *context)
{
    const struct unit *unit = context;
    for (size_t i = 0; i < unit->lines.count; i++)
        fprintf(stream, "%s\n", unit->lines.items[i]);
    fputs("\t.section .rodata\n", stream);
    write_string(stream, "path", unit->path);
    write_string(stream, "source", unit->source);
    write_string(stream, "ptx", simt_module_ptx(unit->module));
    for (size_t i = 0; i < unit->stubs.count; i++)
        write_string(stream, lasting_format("entry_%zu", i), unit->entries.items[i]);
    fprintf(stream,
            "\t.data\n\t.balign 8\n__simt_this_module:\n"
            "\t.quad .Lsimt_path, .Lsimt_source, .Lsimt_ptx, " RECORD_SYMBOL ", %zu, %" PRIu64
            ", 0\n" RECORD_SYMBOL ":\n",
            unit->stubs.count, unit->request->max_registers);
    for (size_t i = 0; i < unit->stubs.count; i++)
        fprintf(stream, "__simt_kernel_%zu:\n\t.quad __simt_this_module, %s, .Lsimt_entry_%zu, 0\n", i,
                unit->stubs.items[i], i);
}

static bool finish(struct unit *unit, bool succeeded)
{
    simt_module_free(unit->module);
    free(unit->source);
    free(unit->assembly);
    return succeeded;
}

bool device_code_embed(const struct request *request, const char *path, const char *assembly_path)
{
    struct unit unit = {request, .path = path};
    return finish(&unit, compile(&unit, assembly_path) && write_file(assembly_path, write_assembly, &unit));
}

bool device_code_write(const struct request *request, const char *path, const char *assembly_path,
                       const char *output)
{
    struct unit unit = {request, .path = path};
    return finish(&unit,
                  compile(&unit, assembly_path) && write_text_file(output, simt_module_ptx(unit.module)));
}
