/* Matches --arg options with a kernel's parameters, and turns their values into bytes. */
#pragma once

#include "tools/launch/buffers.h"

/* Makes the buffers of all bindings too. Returns what simt_launch wants, or NULL after a message. */
const void *const *arguments_bind(struct buffers *buffers, const struct simt_kernel *kernel);
