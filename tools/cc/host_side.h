/* Turns a preprocessed .cu file into plain C++ for the host: launches become calls, kernels become stubs that
 * call the runtime, and device variables become shadows that the runtime knows by their addresses. */
#pragma once

#include "tools/cc/tokens.h"

/* calls.c: launches, and the names of buffers. */
void rewrite_calls(struct token *tokens);
/* declarations.c */
void rewrite_declarations(struct token *tokens);
