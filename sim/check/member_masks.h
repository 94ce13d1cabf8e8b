/* Checks the masks of __syncwarp, shuffles, votes and the like, and where shuffles read from. */
#pragma once

#include "sim/check/incidents.h"

/* The last access that each lane of a warp made without the whole warp, as an op index plus 1. */
struct stragglers {
    uint32_t last_access[WARP_SIZE];
};

void stragglers_note(struct stragglers *stragglers, const struct event *access);
void member_masks_check(const struct stragglers *stragglers, const struct meeting_event *meeting,
                        struct incidents *incidents);
