/* Lets a debugger decide which warps of a functional launch execute. The launch then uses one host thread. */
#pragma once

#include "sim/exec/sm.h"

struct steering {
    void *self;
    /* Executes some runs of a ready warp with warp_step, or holds the warp back and returns false. */
    bool (*advance)(void *self, struct warp *warp);
    /* After each epoch's commit, also if a warp has faulted. Returning false ends the launch. */
    bool (*end_epoch)(void *self, struct sm *const *sms, uint32_t sm_count);
};
