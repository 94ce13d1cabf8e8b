/* Compiles a .cu file's device code, and adds it to the assembly of its host code. The host compiler has
 * instantiated the kernel templates by then, so its stubs say which kernels are wanted. */
#pragma once

#include "tools/cc/request.h"

/* Rewrites the file at `assembly_path`. Returns false after a message. */
bool device_code_embed(const struct request *request, const char *path, const char *assembly_path);
/* Writes the PTX alone. */
bool device_code_write(const struct request *request, const char *path, const char *assembly_path,
                       const char *output);
