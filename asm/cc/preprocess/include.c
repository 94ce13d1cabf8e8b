/* Finds and opens included files. System headers serve only host code, so they are never read. */
#include <stdio.h>
#include <sys/stat.h>

#include "asm/cc/preprocess/state.h"
#include "isa/encoding.h"

enum { FILE_BYTES_LIMIT = 64 << 20 };

/* Of the C library and the CUDA toolkit, even when the name is written in quotes. */
static bool is_system_header(const char *name)
{
    static const char *const prefixes[] = {
        "cuda",         "cublas",           "curand",   "cufft",         "cusparse",     "device_",
        "vector_types", "vector_functions", "driver_",  "builtin_types", "host_defines", "math_",
        "sm_",          "texture_",         "surface_", "std",           "sys/",         "math.h",
        "string.h",     "time.h",           "float.h",  "limits.h",      "assert.h",     "malloc.h",
        "unistd.h",     "iostream",         "CL/",
    };
    for (size_t i = 0; i < COUNT_OF(prefixes); i++)
        if (strncmp(name, prefixes[i], strlen(prefixes[i])) == 0)
            return true;
    return false;
}

static const char *file_in(struct preprocessor *pp, const char *folder, size_t folder_length,
                           const char *name)
{
    const char *path = name;
    if (name[0] != '/' && folder_length)
        path = arena_format(pp->arena, "%.*s%s%s", (int)folder_length, folder,
                            folder[folder_length - 1] == '/' ? "" : "/", name);
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode) ? path : NULL;
}

static const char *file_beside_includer(struct preprocessor *pp, const char *name)
{
    const char *includer = pp_file(pp)->lexer.file->name, *slash = strrchr(includer, '/');
    return file_in(pp, includer, slash ? (size_t)(slash + 1 - includer) : 0, name);
}

/* A toolkit's or the system's own folder is not searched, even if -I names it. */
static const char *file_in_include_folders(struct preprocessor *pp, const char *name)
{
    for (size_t i = 0; i < pp->options->include_folder_count; i++) {
        const char *folder = pp->options->include_folders[i];
        size_t length = strlen(folder);
        const char *path = file_in(pp, folder, length, name);
        if (path && !file_in(pp, folder, length, "cuda_runtime_api.h") &&
            !file_in(pp, folder, length, "stdio.h"))
            return path;
    }
    return NULL;
}

static const char *find(struct preprocessor *pp, const char *name, bool is_quoted, struct header **header)
{
    bool is_user = !pp->reader->header;
    const char *path = is_quoted && is_user ? file_beside_includer(pp, name) : NULL;
    *header = path ? NULL : builtin_header_find(pp, name);
    return path || *header || !is_user ? path : file_in_include_folders(pp, name);
}

static const char *real_path(struct preprocessor *pp, const char *path)
{
    char *resolved = realpath(path, NULL);
    const char *kept = resolved ? arena_string(pp->arena, resolved, strlen(resolved)) : path;
    free(resolved);
    return kept;
}

void include_mark_once(struct preprocessor *pp)
{
    if (pp->reader->header)
        return;
    const char *path = real_path(pp, pp_file(pp)->lexer.file->name);
    name_table_put(&pp->read_once, pp->arena, path, strlen(path), pp);
}

static struct source_file *read_source(struct preprocessor *pp, const char *path)
{
    FILE *stream = fopen(path, "rb");
    if (!stream)
        return NULL;
    struct stat status;
    struct source_file *file = NULL;
    if (fstat(fileno(stream), &status) == 0 && status.st_size <= FILE_BYTES_LIMIT) {
        char *bytes = alloc_zeroed((size_t)status.st_size + 1, 1);
        struct text text = {0};
        if (encoding_decode(bytes, fread(bytes, 1, (size_t)status.st_size, stream), &text)) {
            file = ARENA_NEW(pp->arena, struct source_file);
            *file = (struct source_file){path, arena_string(pp->arena, text.data, text.length), text.length};
        }
        text_free(&text);
        free(bytes);
    }
    fclose(stream);
    return file;
}

static void report_missing(struct preprocessor *pp, const char *name, bool is_quoted, struct source_loc loc)
{
    if (pp->options->language == CC_OPENCL && !pp->reader->header) {
        diag_error(pp->diag, loc, "'%s' file not found", name);
    } else if (is_quoted && !is_system_header(name)) {
        diag_note(pp->diag, (struct source_loc){loc.file, loc.line, 0},
                  "'%s' was not found; going on without it", name);
        ARENA_PUSH(pp->arena, &pp->result->missing_headers, (struct missing_header){name, loc});
    } else if (strstr(name, "helper_") || strstr(name, "cutil")) {
        ARENA_PUSH(pp->arena, &pp->result->missing_headers, (struct missing_header){name, loc});
    }
}

void include_file(struct preprocessor *pp, const char *name, bool is_quoted, struct source_loc loc)
{
    struct header *header;
    const char *path = find(pp, name, is_quoted, &header);
    if (header) {
        builtin_header_use(pp, header);
        return;
    }
    if (!path) {
        report_missing(pp, name, is_quoted, loc);
        return;
    }
    const char *identity = real_path(pp, path);
    if (name_table_get(&pp->read_once, identity, strlen(identity)))
        return;
    struct source_file *file = read_source(pp, path);
    if (!file)
        diag_error(pp->diag, loc, "cannot read '%s' as text of at most %d MB", path, FILE_BYTES_LIMIT >> 20);
    else if (pp_spend(pp, 100 + file->length / BYTES_PER_TOKEN, loc))
        pp_open_file(pp, file);
}

bool include_exists(struct preprocessor *pp, const char *name, bool is_quoted)
{
    struct header *header;
    return find(pp, name, is_quoted, &header) || header || is_system_header(name);
}

const char *include_name(struct preprocessor *pp, const struct token **at, const struct token *end,
                         bool *is_quoted)
{
    const struct token *token = *at;
    if (token == end)
        return NULL;
    *is_quoted = token->kind == TOKEN_STRING;
    if (*is_quoted) {
        *at = token + 1;
        return arena_string(pp->arena, token->name->text + 1, token->name->length - 2);
    }
    if (token->kind != TOKEN_LESS)
        return NULL;
    struct text text = {0};
    while (++token < end && token->kind != TOKEN_GREATER)
        text_add(&text, token->name->text);
    const char *name = token < end ? arena_string(pp->arena, text.data, text.length) : NULL;
    *at = MIN(token + 1, end);
    text_free(&text);
    return name;
}
