/* A kernel file, and the options for compiling it. */
#pragma once

#include "tools/common/options.h"

struct compile_options {
    struct words defines, include_folders;
    uint64_t optimisation_level;
    bool is_cuda; /* whatever the file's name */
};

/* Optimises, unless the tool knows better. */
#define LEVEL_NOT_GIVEN UINT64_MAX

#define COMPILE_DEFAULTS                      \
    {                                         \
        .optimisation_level = LEVEL_NOT_GIVEN \
    }

option_reader option_define; /* struct words; a later one for the same macro replaces the earlier */

/* Rows for the option table of a structure whose member `compile` is a struct compile_options. */
// clang-format off
#define COMPILE_OPTIONS(settings)                                                                    \
    {"-D", "NAME[=VALUE]", "Define a macro", option_define, offsetof(settings, compile.defines),     \
     .in_file = true},                                                                               \
    {"-I", "DIR", "Look for headers in DIR", option_words,                                           \
     offsetof(settings, compile.include_folders), .in_file = false},                                 \
    {"-O", "LEVEL", "-O0 turns the optimiser off", option_number,                                    \
     offsetof(settings, compile.optimisation_level), .most = 3, .in_file = true}
// clang-format on

/* Whether its name ends as a kernel file's does. */
bool source_has_language(const char *path);
/* The text of a .ptx, .cu or .cl file, for the caller to free; NULL after a message. */
char *source_read(const char *path);
/* `kernels` may name instances of templates. Returns NULL after the compiler's messages. */
struct simt_module *source_compile(const char *path, const char *text, const struct compile_options *options,
                                   struct words kernels);
