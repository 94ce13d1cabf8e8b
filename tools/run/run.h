/* One launch, from its settings to its outputs. */
#pragma once

#include "tools/launch/settings.h"

enum exit_status run_module(const struct settings *settings, const struct simt_module *module);
