/* --occupancy: how many blocks fit an SM, without a launch. */
#pragma once

#include "tools/launch/settings.h"

/* With a module, its kernel gives the registers and its own shared memory. `module` may be NULL. */
enum exit_status occupancy_print(const struct settings *settings, const struct simt_module *module);
