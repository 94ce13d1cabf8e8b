/* A warp's scoreboard: for each register, the moment at which it can be read. While a load's requests have no
 * answer, their number stands in the top bits, which makes the moment later than NEVER. */
#pragma once

#include "sim/timing/moment.h"

#define ONE_UNANSWERED (2 * NEVER)

/* Entries beyond the timed form's, for other things that operations wait for. */
enum {
    ENTRY_BARRIER,  /* the warp's last barrier is complete */
    ENTRY_ACCESSES, /* its memory operations no longer hold up a barrier, or its exit */
    ENTRY_FIRST_REGISTER,
};

/* After the registers, a kernel with asynchronous copies has a ring of entries for this many groups. */
enum { COPY_GROUPS = 8 };

static inline bool scoreboard_is_known(moment when)
{
    return when < NEVER;
}

/* Makes the entry wait for something more, without forgetting what it waits for already. */
static inline void scoreboard_extend(moment *entry, moment when)
{
    *entry = later(*entry, *entry - *entry % ONE_UNANSWERED + when);
}

/* If a load's result was never read, its register may have been written again, and the answer is dropped. */
static inline void scoreboard_answer(moment *entry, moment when)
{
    if (*entry >= ONE_UNANSWERED) {
        *entry -= ONE_UNANSWERED;
        scoreboard_extend(entry, when);
    }
}
