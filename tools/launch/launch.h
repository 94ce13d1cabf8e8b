/* From settings to a finished launch, in the steps that every tool takes. Failures print a message. */
#pragma once

#include "tools/launch/buffers.h"

struct simt_device *launch_create_device(const struct settings *settings);
/* Puts the module on a new device, for one launch. Returns its kernel, or NULL. Close it either way. */
const struct simt_kernel *launch_open(struct buffers *buffers, const struct settings *settings,
                                      const struct simt_module *module);
void launch_close(const struct buffers *buffers);
/* Makes the buffers of `buffers->settings`, and fills in all that those settings say about the launch. */
bool launch_prepare(struct buffers *buffers, const struct simt_kernel *kernel,
                    struct simt_launch_options *options);
/* Launches twice for --warm-caches. NULL if the launch cannot start. */
const struct simt_result *launch_run(const struct buffers *buffers, const struct simt_kernel *kernel,
                                     struct simt_launch_options options);
