/* The bundled compiler: CUDA C or OpenCL C in, PTX text out. */
#pragma once

#include "isa/diag.h"

enum cc_language { CC_CUDA, CC_OPENCL };

struct cc_options {
    enum cc_language language;
    bool optimise;
    const char *const *defines; /* NAME or NAME=VALUE */
    size_t define_count;
    const char *const *include_folders;
    size_t include_folder_count;
    /* Kernels that the caller wants, as in `reduce<float,256>`. Templates among them are instantiated. */
    const char *const *kernels;
    size_t kernel_count;
};

/* Appends the PTX to `ptx`. Returns false after reporting errors. */
bool cc_compile(const struct source_file *source, const struct cc_options *options, struct text *ptx,
                struct diag *diag);
