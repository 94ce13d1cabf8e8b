/* What a warp has executed, for the timing model. Execution appends; timing reads, and drops what it has
 * used. */
#pragma once

#include "isa/list.h"

struct trail_run {
    uint32_t run, mask;
};

/* One 128-byte line of an access. On a GPU without caches, one transaction, so a line can repeat. Of a
 * shared atomic that retries, one word of one block, with the lanes on it as `passes`. */
struct trail_line {
    uint64_t number : 40;       /* physical address / 128 */
    uint64_t sectors : 4;       /* that move */
    uint64_t whole_sectors : 4; /* of a store: those in which every byte is written */
    uint64_t bytes : 8;         /* of a store: how many are written; 0 if not known */
    uint64_t passes : 8;        /* of an atomic: a pass takes one sector, and one lane for each address */
};

/* What an op with OP_ACCESSES did. A generic access can have both passes and lines; one with no active lane
 * has neither. */
struct access_summary {
    _Alignas(8) uint16_t line_count; /* of global, local, texture and constant memory */
    uint8_t passes;    /* through the shared banks (for an atomic, lanes on one word count apart), or the
                          distinct addresses of a constant read */
    uint8_t l1_passes; /* of its lines through the same banks; 0 stands for 1 */
    uint8_t space; /* enum space, as the first active lane resolved it; SPACE_CONST only for real constants */
};

struct trail_access {
    struct access_summary summary;
    uint32_t first_line; /* in the trail */
};

/* Lanes of an op that had special operands (special_operands.h). */
struct trail_detour {
    uint32_t run; /* an index in the trail */
    uint32_t op, mask;
    bool splits; /* other active lanes had none */
};

/* A run is appended once it is complete, so accesses can be ahead of the runs while a warp awaits the commit.
 */
struct trail {
    LIST(struct trail_run) runs;
    LIST(struct trail_access) accesses;
    LIST(struct trail_line) lines;
    LIST(struct trail_detour) detours;
};

static inline bool trail_is_empty(const struct trail *trail)
{
    return trail->runs.count == 0 && trail->accesses.count == 0 && trail->detours.count == 0;
}
