/* Whether a GPU can hold a launch. Each check returns false after naming the limit. */
#pragma once

#include "sim/engine/engine.h"
#include "sim/exec/launch.h"

bool check_shape(const struct gpu_config *config, const struct function *kernel,
                 const struct launch_request *request, struct diag *diag);
/* Needs the launch's occupancy. */
bool check_resources(const struct launch *launch, const struct launch_request *request, uint32_t registers,
                     struct diag *diag);

/* Adds a note if the program has instructions that the real card lacked. */
void note_newer_instructions(const struct program *program, const struct gpu_config *config,
                             struct findings *findings);
