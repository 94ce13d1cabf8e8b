/* One launch, from its settings to its outputs. */
#pragma once

#include "tools/run/settings.h"

/* NULL after a message. */
struct simt_device *run_create_device(const struct settings *settings);
enum exit_status run_module(const struct settings *settings, const struct simt_module *module);
