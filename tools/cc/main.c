/* simt-cc: builds a whole CUDA or OpenCL program against the simulator, as nvcc would against a GPU. */
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "tools/cc/device_side.h"
#include "tools/cc/host_side.h"
#include "tools/cc/verbose.h"
#include "tools/common/files.h"
#include "tools/common/pasted.h"
#include "tools/common/process.h"

enum { LARGEST_PREPROCESSED_BYTES = 1 << 28 };
enum language { LINKER_INPUT, C, CPP, CUDA };

struct build {
    struct request request;
    const char *toolkit, *scratch;
    unsigned file_count;
    bool has_cpp;
};

static void add_all(struct words *words, struct words more)
{
    for (size_t i = 0; i < more.count; i++)
        words_add(words, more.items[i]);
}

#define WORDS(...) ((struct words){(const char *[]){__VA_ARGS__}, COUNT_OF(((const char *[]){__VA_ARGS__}))})

static enum language language_of(const struct request *request, const char *path)
{
    static const char *const cpp_extensions[] = {".cpp", ".cc", ".cxx"};
    if (*path == '-' || has_extension(path, ".o") || has_extension(path, ".a") || strstr(path, ".so"))
        return LINKER_INPUT;
    if (request->language)
        return strcmp(request->language, "cu") == 0 ? CUDA : strcmp(request->language, "c") == 0 ? C : CPP;
    for (size_t i = 0; i < COUNT_OF(cpp_extensions); i++)
        if (has_extension(path, cpp_extensions[i]))
            return CPP;
    return has_extension(path, ".cu") ? CUDA : has_extension(path, ".c") ? C : LINKER_INPUT;
}

static const char *scratch_file(struct build *build, const char *extension)
{
    return lasting_format("%s/%u%s", build->scratch, build->file_count++, extension);
}

static struct words host_command(const struct build *build, enum language language)
{
    const struct request *request = &build->request;
    const char *compiler = language == C ? "cc" : "c++", *chosen = request->host_compiler;
    struct stat status;
    if (chosen)
        compiler = stat(chosen, &status) == 0 && S_ISDIR(status.st_mode)
                       ? lasting_format("%s/%s", chosen, compiler)
                       : chosen;
    struct words command = {0};
    words_add(&command, compiler);
    if (request->standard && (language == C) == !strchr(request->standard, '+'))
        words_add(&command, lasting_format("-std=%s", request->standard));
    add_all(&command, request->host_flags);
    return command;
}

static bool execute(const struct build *build, struct words command, struct words more)
{
    add_all(&command, more);
    if (build->request.verbose)
        verbose_print_command(command);
    return process_run(command) == 0;
}

/* The toolkit's headers come first, in case the build file also names a real toolkit's. */
static struct words source_command(const struct build *build, enum language language, const char *path)
{
    struct words command = host_command(build, language);
    add_all(&command, WORDS(lasting_format("-I%s/include", build->toolkit), "-D__NVCC__"));
    add_all(&command, build->request.preprocessor_flags);
    if (language == CUDA)
        add_all(&command,
                WORDS("-D__CUDACC__", "-D__CUDACC_VER_MAJOR__=12", "-D__CUDACC_VER_MINOR__=0",
                      "-D__CUDACC_VER_BUILD__=0", "-D__global__=__global__", "-D__device__=__device__",
                      "-D__host__=__host__", "-D__constant__=__constant__", "-D__managed__=__managed__",
                      "-include", "simt_host_prelude.h"));
    add_all(&command, WORDS("-x", language == C ? "c" : "c++", path));
    return command;
}

static void write_host_side(FILE *stream, const void *text)
{
    struct token *tokens = tokens_read(text);
    if (!tokens) {
        fputs("#error out of memory\n", stream);
        return;
    }
    rewrite_calls(tokens);
    rewrite_declarations(tokens);
    tokens_write(tokens, text, stream);
    free(tokens);
}

/* Rules for make name the real output, not our scratch file. */
static struct words dependency_names(const struct request *request, const char *output)
{
    const char *flags = lasting_format(" %s ", words_join(request->preprocessor_flags, " ")),
               *dot = strrchr(output, '.');
    struct words names = {0};
    if (!strstr(flags, " -MD ") && !strstr(flags, " -MMD "))
        return names;
    if (!strstr(flags, " -MT"))
        add_all(&names, WORDS("-MT", output));
    if (!strstr(flags, " -MF"))
        add_all(&names,
                WORDS("-MF", lasting_format("%.*s.d", (int)(dot ? (size_t)(dot - output) : strlen(output)),
                                            output)));
    return names;
}

static bool compile_cuda(struct build *build, const char *path, const char *output)
{
    const char *host_side = scratch_file(build, ".ii"), *assembly = scratch_file(build, ".s");
    struct words preprocess = source_command(build, CUDA, path);
    add_all(&preprocess, dependency_names(&build->request, output));
    if (!execute(build, preprocess, WORDS("-E", "-o", host_side)))
        return false;
    size_t length;
    char *text = read_file(host_side, LARGEST_PREPROCESSED_BYTES, &length);
    bool is_rewritten = text && write_file(host_side, write_host_side, text);
    free(text);
    /* What only device code uses looks unused once that code is gone. */
    if (!is_rewritten ||
        !execute(build, host_command(build, CUDA),
                 WORDS("-S", "-fno-lto", "-Wno-attributes", "-Wno-unused", "-Wno-unused-parameter",
                       "-Wno-unknown-pragmas", host_side, "-o", assembly)))
        return false;
    if (build->request.goal == GOAL_PTX)
        return device_code_write(&build->request, path, assembly, output);
    struct words assemble = {0};
    words_add(&assemble, host_command(build, CUDA).items[0]);
    return device_code_embed(&build->request, path, assembly) &&
           execute(build, assemble, WORDS("-c", assembly, "-o", output));
}

static const char *output_for(struct build *build, const char *path)
{
    const struct request *request = &build->request;
    if (request->goal != GOAL_OBJECTS && request->goal != GOAL_PTX)
        return scratch_file(build, ".o");
    const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path, *dot = strrchr(name, '.');
    return request->output ? request->output
                           : lasting_format("%.*s.%s", (int)(dot ? (size_t)(dot - name) : strlen(name)), name,
                                            request->goal == GOAL_PTX ? "ptx" : "o");
}

/* Adds what the linker is to read to `objects`. */
static bool compile(struct build *build, const char *path, struct words *objects)
{
    const struct request *request = &build->request;
    enum language language = language_of(request, path);
    build->has_cpp |= language != C && *path != '-';
    if (*path != '-' && access(path, R_OK) != 0)
        return fail("cannot read '%s'", path);
    if (request->output && strcmp(request->output, path) == 0)
        return fail("the output would overwrite '%s'", path);
    if (language == LINKER_INPUT) {
        words_add(objects, path);
        return true;
    }
    struct words command = source_command(build, language, path);
    if (request->goal == GOAL_PREPROCESSED)
        return execute(build, command, WORDS("-E", "-o", request->output ? request->output : "-"));
    const char *output = output_for(build, path);
    words_add(objects, output);
    if (language == CUDA)
        return compile_cuda(build, path, output);
    return request->goal == GOAL_PTX ? fail("'%s' has no device code", path)
                                     : execute(build, command, WORDS("-c", "-o", output));
}

static bool link_program(struct build *build, struct words objects, const char *output)
{
    struct words command = host_command(build, build->has_cpp ? CPP : C);
    words_add(&command, lasting_format("-L%s/lib64", build->toolkit));
    add_all(&command, build->request.linker_flags);
    add_all(&command, objects);
    /* -ccbin may name a C compiler. */
    if (build->has_cpp)
        words_add(&command, "-lstdc++");
    if (*SIMT_SANITIZERS)
        words_add(&command, "-fsanitize=" SIMT_SANITIZERS);
    return execute(build, command, WORDS("-lcudart_static", "-lm", "-ldl", "-lpthread", "-o", output));
}

static int make(struct build *build)
{
    const struct request *request = &build->request;
    const char *output = request->output                 ? request->output
                         : request->goal == GOAL_ARCHIVE ? "a.a"
                         : request->run                  ? scratch_file(build, "")
                                                         : "a.out";
    struct words objects = {0}, command = {0};
    /* Each object holds all of its device code, so a device link adds nothing. */
    if (request->goal == GOAL_DEVICE_LINK)
        return !execute(build, host_command(build, C),
                        WORDS("-c", "-x", "c", "/dev/null", "-o", request->output ? output : "a_dlink.o"));
    for (size_t i = 0; i < request->operands.count; i++)
        if (!compile(build, request->operands.items[i], &objects))
            return STATUS_BAD_INPUT;
    if (request->goal == GOAL_ARCHIVE) {
        add_all(&command, WORDS("ar", "rcs", output));
        unlink(output);
        return execute(build, command, objects) ? STATUS_SUCCESS : STATUS_BAD_INPUT;
    }
    if (request->goal != GOAL_PROGRAM)
        return STATUS_SUCCESS;
    if (!link_program(build, objects, output))
        return STATUS_BAD_INPUT;
    return request->run ? process_run(WORDS(strchr(output, '/') ? output : lasting_format("./%s", output)))
                        : STATUS_SUCCESS;
}

static bool check_operands(const struct request *request)
{
    size_t sources = 0;
    for (size_t i = 0; i < request->operands.count; i++)
        sources += language_of(request, request->operands.items[i]) != LINKER_INPUT;
    if (sources > 1 && request->output && request->goal != GOAL_PROGRAM && request->goal != GOAL_ARCHIVE)
        return fail("-o names one file, but each of the %zu sources would have its own", sources);
    return request->operands.count || fail("no input file; 'simt-cc --help' shows how to start");
}

/* Beside this program in a build folder; else where it is installed. */
static const char *find_toolkit(void)
{
    const char *built = beside_this_program("toolkit"),
               *installed = beside_this_program("../lib/simt/toolkit");
    if (access(built, R_OK) == 0 || access(installed, R_OK) == 0)
        return access(built, R_OK) == 0 ? built : installed;
    fail("the headers and libraries are in neither '%s' nor '%s'; they are built only on Linux", built,
         installed);
    return NULL;
}

static int run(struct words words)
{
    struct build build = {0};
    if (!request_read(&build.request, words))
        return STATUS_BAD_INPUT;
    if (build.request.help)
        request_print_help();
    else if (build.request.version)
        verbose_print_version();
    if (build.request.help || build.request.version)
        return STATUS_SUCCESS;
    if (!check_operands(&build.request) || !(build.toolkit = find_toolkit()) ||
        !(build.scratch = scratch_create()))
        return STATUS_BAD_INPUT;
    if (build.request.verbose)
        verbose_print_toolkit(build.toolkit);
    int status = make(&build);
    scratch_remove(build.scratch);
    return status;
}

int main(int argc, const char **argv)
{
    tool_start("simt-cc");
    return tool_finish(run(pasted_words((struct words){argv + 1, (size_t)argc - 1}, "-")));
}
