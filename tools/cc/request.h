/* simt-cc's command line, which is nvcc's. */
#pragma once

#include "tools/common/source.h"

enum goal { GOAL_PROGRAM, GOAL_OBJECTS, GOAL_PTX, GOAL_ARCHIVE, GOAL_PREPROCESSED, GOAL_DEVICE_LINK };

struct request {
    enum goal goal;
    const char *output, *language, *host_compiler, *standard;
    struct words operands;           /* files and -l options, in their order */
    struct words preprocessor_flags; /* for the host */
    struct words host_flags, linker_flags;
    struct compile_options device;
    uint64_t max_registers;
    unsigned options_files; /* read so far; one may name another */
    bool run, verbose, help, version;
};

/* Returns false after a message. */
bool request_read(struct request *request, struct words words);
void request_print_help(void);
