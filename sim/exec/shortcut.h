/* A load of one word mostly does what it did last: the same lanes, equally far apart, inside the same buffer
 * or variable. A shortcut holds all that such a load needs. Like patterns, shortcuts change no result. */
#pragma once

#include "sim/core/memory.h"
#include "sim/exec/pattern.h"
#include "sim/load/program.h"

enum { SHORTCUT_COUNT = 256 };

struct shortcut {
    _Alignas(64) int32_t deltas[WARP_SIZE];
    struct octets octets;
    uint64_t key; /* the pattern's, with phase 0 */
    /* With the first active lane at one of these words, all that the load reads lies inside. */
    uint64_t first_address, word_count;
    union {
        struct {
            uint32_t offset; /* of the first address, in a block's shared memory */
            uint8_t passes, conflicts;
        } shared;
        struct {
            const uint8_t *host; /* of the first address */
            uint64_t log_filter_bit;
            uint32_t used_bytes;
            /* By the first active lane's word in its line; 0 until that has been seen. */
            uint8_t sectors[LINE_BYTES / WORD_BYTES];
        } global;
    };
};

/* What a host thread remembers of earlier accesses. It starts zeroed. */
struct access_memo {
    struct shortcut shortcuts[SHORTCUT_COUNT];
    uint64_t is_taken[SHORTCUT_COUNT / 64];
    uint64_t layout; /* for which the shortcuts hold */
    struct pattern_cache patterns;
};

/* `layout` changes whenever an address may have got another meaning. */
void shortcuts_keep_for(struct access_memo *memo, uint64_t layout);

/* Neighbouring loads get neighbouring places, so those of one loop never push each other out. */
ALWAYS_INLINE struct shortcut *shortcut_at(struct access_memo *memo, const struct op *op, uint32_t mask)
{
    struct shortcut *shortcut = &memo->shortcuts[(op->memo + (~mask * 0x9E3779B9U >> 24)) % SHORTCUT_COUNT];
    __asm__("" : "+r"(shortcut)); /* or gcc works it out again for each field, and runs out of registers */
    return shortcut;
}

/* The op has just loaded with this pattern, whose first active lane was at `offset` in the buffer. */
void shortcut_learn_global(struct access_memo *memo, const struct op *op, const struct pattern *pattern,
                           const struct allocation *allocation, uint64_t offset);
void shortcut_learn_shared(struct access_memo *memo, const struct op *op, const struct pattern *pattern,
                           const struct placement *placement);
