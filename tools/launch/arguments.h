/* Matches --arg options with a kernel's parameters, and turns their values into bytes. */
#pragma once

#include "tools/launch/buffers.h"

/* Fails with a message on values that would suit no kernel. `buffers` are those that @NAME may name. */
bool arguments_check_spelling(const struct binding *bindings, struct words buffers);
/* Makes the buffers of all bindings too. Returns what simt_launch wants, or NULL after a message. */
const void *const *arguments_bind(struct buffers *buffers, const struct simt_kernel *kernel);
