#include "tools/cc/request.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tools/common/files.h"

enum { MOST_OPTIONS_FILES = 64, LARGEST_OPTIONS_BYTES = 1 << 20 };

enum effect {
    IGNORED, /* it chooses a machine, or tunes a tool that we do not have */
    WARNED_OF,
    TO_PREPROCESSOR,
    TO_HOST,
    TO_LINKER,
    HOST_LIST,
    LINKER_LIST,
    DEFINE,
    UNDEFINE,
    INCLUDE_FOLDER,
    LIBRARY,
    STANDARD,
    DEVICE_DEBUG,
    MAX_REGISTERS,
    OPTIONS_FILE,
    GOAL,
    STRING,
    FLAG,
};

/* A value follows as the next word or after '='; a name of one letter may have it joined. */
static const struct flag {
    const char *name, *long_name;
    bool has_value;
    enum effect effect;
    size_t detail; /* the goal, or the offset of a member */
} flags[] = {
#define MEMBER(name) offsetof(struct request, name)
    // clang-format off
    {"-c", "--compile", false, GOAL, GOAL_OBJECTS},
    {"-dc", "--device-c", false, GOAL, GOAL_OBJECTS},
    {"-dw", "--device-w", false, GOAL, GOAL_OBJECTS},
    {"-dlink", "--device-link", false, GOAL, GOAL_DEVICE_LINK},
    {"-ptx", "--ptx", false, GOAL, GOAL_PTX},
    {"-lib", "--lib", false, GOAL, GOAL_ARCHIVE},
    {"-E", "--preprocess", false, GOAL, GOAL_PREPROCESSED},
    {"-run", "--run", false, FLAG, MEMBER(run)},
    {"-v", "--verbose", false, FLAG, MEMBER(verbose)},
    {"-h", "--help", false, FLAG, MEMBER(help)},
    {"-V", "--version", false, FLAG, MEMBER(version)},
    {"-G", "--device-debug", false, DEVICE_DEBUG, 0},
    {"-g", "--debug", false, TO_HOST, 0},
    {"-w", "--disable-warnings", false, TO_HOST, 0},
    {"-pg", "--profile", false, TO_HOST, 0},
    {"-shared", "--shared", false, TO_LINKER, 0},
    {"-M", "--generate-dependencies", false, TO_PREPROCESSOR, 0},
    {"-MM", "--generate-nonsystem-dependencies", false, TO_PREPROCESSOR, 0},
    {"-MD", "--generate-dependencies-with-compile", false, TO_PREPROCESSOR, 0},
    {"-MMD", "--generate-nonsystem-dependencies-with-compile", false, TO_PREPROCESSOR, 0},
    {"-MP", "--generate-dependency-targets", false, TO_PREPROCESSOR, 0},
    {"-MF", "--dependency-output", true, TO_PREPROCESSOR, 0},
    {"-MT", "--dependency-target-name", true, TO_PREPROCESSOR, 0},
    {"-ccbin", "--compiler-bindir", true, STRING, MEMBER(host_compiler)},
    {"-std", "--std", true, STANDARD, 0},
    {"-isystem", "--system-include", true, INCLUDE_FOLDER, 0},
    {"-maxrregcount", "--maxrregcount", true, MAX_REGISTERS, 0},
    {"-Xcompiler", "--compiler-options", true, HOST_LIST, 0},
    {"-Xlinker", "--linker-options", true, LINKER_LIST, 0},
    {"-Xptxas", "--ptxas-options", true, IGNORED, 0},
    {"-Xcudafe", NULL, true, IGNORED, 0},
    {"-Xfatbin", NULL, true, IGNORED, 0},
    {"-arch", "--gpu-architecture", true, IGNORED, 0},
    {"-code", "--gpu-code", true, IGNORED, 0},
    {"-gencode", "--generate-code", true, IGNORED, 0},
    {"-rdc", "--relocatable-device-code", true, IGNORED, 0},
    {"-cudart", "--cudart", true, IGNORED, 0},
    {"-Werror", "--Werror", true, IGNORED, 0},
    {"-diag-suppress", "--diag-suppress", true, IGNORED, 0},
    {"-threads", "--threads", true, IGNORED, 0},
    {"-keep", "--keep", false, IGNORED, 0},
    {"-keep-dir", "--keep-dir", true, IGNORED, 0},
    {"-Xnvlink", "--nvlink-options", true, IGNORED, 0},
    {"-optf", "--options-file", true, OPTIONS_FILE, 0},
    {"-src-in-ptx", "--source-in-ptx", false, IGNORED, 0},
    {"-restrict", "--restrict", false, IGNORED, 0},
    {"-m64", "--m64", false, IGNORED, 0},
    {"-lineinfo", "--generate-line-info", false, IGNORED, 0},
    {"-res-usage", "--resource-usage", false, IGNORED, 0},
    {"-expt-relaxed-constexpr", "--expt-relaxed-constexpr", false, IGNORED, 0},
    {"-extended-lambda", "--extended-lambda", false, IGNORED, 0},
    {"-expt-extended-lambda", "--expt-extended-lambda", false, IGNORED, 0},
    {"-Wno-deprecated-gpu-targets", "--Wno-deprecated-gpu-targets", false, IGNORED, 0},
    {"-forward-unknown-to-host-compiler", "--forward-unknown-to-host-compiler", false, IGNORED, 0},
    {"-allow-unsupported-compiler", "--allow-unsupported-compiler", false, IGNORED, 0},
    {"-use_fast_math", "--use_fast_math", false, WARNED_OF, 0},
    {"-fmad", "--fmad", true, WARNED_OF, 0},
    {"-ftz", "--ftz", true, WARNED_OF, 0},
    {"-prec-div", "--prec-div", true, WARNED_OF, 0},
    {"-prec-sqrt", "--prec-sqrt", true, WARNED_OF, 0},
    {"-default-stream", "--default-stream", true, WARNED_OF, 0},
    {"-o", "--output-file", true, STRING, MEMBER(output)},
    {"-x", "--x", true, STRING, MEMBER(language)},
    {"-O", "--optimize", true, TO_HOST, 0},
    {"-D", "--define-macro", true, DEFINE, 0},
    {"-U", "--undefine-macro", true, UNDEFINE, 0},
    {"-I", "--include-path", true, INCLUDE_FOLDER, 0},
    {"-L", "--library-path", true, TO_LINKER, 0},
    {"-l", "--library", true, LIBRARY, 0},
    // clang-format on
};

static bool is_spelt(const char *word, const char *name, bool has_value, const char **value)
{
    const char *rest = name ? after_prefix(word, name) : NULL;
    if (!rest || (*rest && (!has_value || (*rest != '=' && name[2]))))
        return false;
    *value = !*rest ? NULL : rest + (*rest == '=');
    return true;
}

static const struct flag *find_flag(const char *word, const char **value)
{
    for (const struct flag *flag = flags; flag < flags + COUNT_OF(flags); flag++)
        if (is_spelt(word, flag->name, flag->has_value, value) ||
            is_spelt(word, flag->long_name, flag->has_value, value))
            return flag;
    return NULL;
}

/* Commas and blanks both separate. */
static void add_list(struct words *words, const char *prefix, const char *list)
{
    struct words parts = {0};
    words_add_line(&parts, list);
    for (size_t i = 0; i < parts.count; i++) {
        bool is_whole = after_prefix(parts.items[i], "-Wl,");
        struct words items = is_whole ? (struct words){&parts.items[i], 1} : words_split(parts.items[i], ',');
        for (size_t k = 0; k < items.count; k++)
            if (*items.items[k])
                words_add(words, lasting_format("%s%s", prefix, items.items[k]));
    }
}

/* Only commas separate here, since a folder's name may have blanks. */
static void add_folders(struct request *request, const struct flag *flag, const char *list)
{
    struct words folders = words_split(list, ',');
    for (size_t i = 0; i < folders.count; i++) {
        if (!*folders.items[i])
            continue;
        words_add(&request->device.include_folders, folders.items[i]);
        words_add(&request->preprocessor_flags, lasting_format("%s%s", flag->name, folders.items[i]));
    }
}

static void undefine(struct words *defines, const char *name)
{
    size_t kept = 0;
    for (size_t i = 0; i < defines->count; i++)
        if (strcmp(words_split(defines->items[i], '=').items[0], name) != 0)
            defines->items[kept++] = defines->items[i];
    defines->count = kept;
}

static bool add_library(struct request *request, const char *name)
{
    static const char *const lacking[] = {"cublas", "cufft", "cusparse", "cusolver",
                                          "cudnn",  "nccl",  "nvrtc",    "npp"};
    for (size_t i = 0; i < COUNT_OF(lacking); i++)
        if (after_prefix(name, lacking[i]))
            return fail("the simulator does not have the library %s", name);
    add_list(&request->operands, "-l", name);
    return true;
}

/* These would change the device's arithmetic or its streams. Their defaults are what we do. */
static void warn_unless_default(const struct flag *flag, const char *value)
{
    const char *usual = strcmp(flag->name, "-ftz") == 0        ? "false"
                        : after_prefix(flag->name, "-default") ? "legacy"
                                                               : "true";
    if (strcmp(value, usual) != 0)
        warning("%s has no effect: the program is built as nvcc builds it by default", flag->long_name);
}

static bool read_words(struct request *request, struct words words);

static bool read_options_file(struct request *request, const char *path)
{
    if (++request->options_files > MOST_OPTIONS_FILES)
        return fail("%s: there are more than %d files of options", path, MOST_OPTIONS_FILES);
    char *text = read_text_file(path, LARGEST_OPTIONS_BYTES);
    struct words words = {0};
    for (const char *line = text; line && *line;)
        line = words_add_line(&words, line);
    bool is_read = text && read_words(request, words);
    free(text);
    return is_read;
}

static bool apply(struct request *request, const struct flag *flag, const char *value)
{
    const char *joined = lasting_format("%s%s", flag->name, value);
    switch (flag->effect) {
    case IGNORED:
        break;
    case WARNED_OF:
        warn_unless_default(flag, value);
        break;
    case DEFINE:
        words_add(&request->device.defines, value);
        words_add(&request->preprocessor_flags, joined);
        break;
    case UNDEFINE:
        undefine(&request->device.defines, value);
        words_add(&request->preprocessor_flags, joined);
        break;
    case INCLUDE_FOLDER:
        add_folders(request, flag, value);
        break;
    case TO_PREPROCESSOR:
        if (strcmp(joined, "-M") == 0 || strcmp(joined, "-MM") == 0)
            request->goal = GOAL_PREPROCESSED;
        words_add(&request->preprocessor_flags, joined);
        break;
    case TO_HOST:
        words_add(&request->host_flags, joined);
        break;
    case TO_LINKER:
        words_add(&request->linker_flags, joined);
        break;
    case HOST_LIST:
        add_list(&request->host_flags, "", value);
        break;
    case LINKER_LIST:
        add_list(&request->linker_flags, "-Wl,", value);
        break;
    case LIBRARY:
        return add_library(request, value);
    case STANDARD:
        request->standard = value;
        break;
    case DEVICE_DEBUG:
        request->device.optimisation_level = 0;
        break;
    case MAX_REGISTERS:
        return (parse_count(value, &request->max_registers) && request->max_registers <= UINT16_MAX) ||
               fail("%s takes a number of registers, not '%s'", flag->name, value);
    case OPTIONS_FILE:
        return read_options_file(request, value);
    case GOAL:
        request->goal = (enum goal)flag->detail;
        break;
    case STRING:
        *(const char **)((char *)request + flag->detail) = value;
        break;
    case FLAG:
        *(bool *)((char *)request + flag->detail) = true;
        break;
    }
    return true;
}

/* The C compiler's own flags, which the build files of OpenCL programs use. */
static bool is_for_host_compiler(const char *word)
{
    static const char *const starts[] = {"-W",       "-f",        "-g",    "-march", "-mtune",
                                         "-pthread", "-pedantic", "-ansi", "-static"};
    for (size_t i = 0; i < COUNT_OF(starts); i++)
        if (after_prefix(word, starts[i]))
            return !after_prefix(word, "-fatbin");
    return false;
}

static bool read_words(struct request *request, struct words words)
{
    for (size_t i = 0; i < words.count; i++) {
        const char *word = words.items[i], *value = NULL;
        bool is_bare =
            strcmp(word, "-O") == 0 ||
            (strcmp(word, "-Werror") == 0 &&
             (i + 1 == words.count || strpbrk(words.items[i + 1], ".") || *words.items[i + 1] == '-'));
        const struct flag *flag = is_bare ? NULL : find_flag(word, &value);
        if (*word != '-')
            words_add(&request->operands, word);
        else if (!flag && (is_bare || is_for_host_compiler(word)))
            words_add(&request->host_flags, word);
        else if (!flag)
            return fail("unknown option '%s'; pass the host compiler's options with -Xcompiler", word);
        else if (flag->has_value && !value && i + 1 == words.count)
            return fail("%s needs a value", word);
        else if (!apply(request, flag, !flag->has_value ? "" : value ? value : words.items[++i]))
            return false;
    }
    return true;
}

bool request_read(struct request *request, struct words words)
{
    *request = (struct request){.device = COMPILE_DEFAULTS};
    return read_words(request, words);
}

void request_print_help(void)
{
    puts("Usage: simt-cc [OPTION]... SOURCE... [-o PROGRAM] [-lOpenCL] [-lm]\n"
         "Builds a CUDA or OpenCL program that runs on a simulated GPU. The options are nvcc's.\n\n"
         "  -o FILE                   Write FILE\n"
         "  -c, -ptx, -E, -lib        Stop at objects, PTX, preprocessed text or a static library\n"
         "  -shared                   Link a shared library\n"
         "  -run                      Build the program and run it\n"
         "  -D, -U, -I, -L, -l, -std  As for a C compiler\n"
         "  -O LEVEL, -g              Optimise or debug the host code\n"
         "  -G                        Do not optimise the device code\n"
         "  -maxrregcount N           Cap each thread's registers\n"
         "  -x cu|c|c++               The sources' language, whatever their names\n"
         "  -Xcompiler, -Xlinker LIST Pass options on\n"
         "  -ccbin COMPILER           The host compiler, instead of cc and c++\n"
         "  -v                        Show each command\n"
         "  --version                 Print the version\n"
         "  --help                    Print this text\n\n"
         "The program takes its GPU and all else from the environment variable SIMT_OPTIONS, as in\n"
         "  SIMT_OPTIONS='--gpu a100 --check' ./program\n"
         "SIMT_OPTIONS=--help lists those options. -arch and -gencode are accepted and have no effect.");
}
