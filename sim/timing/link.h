/* An SM's link to L2. Requests leave in order, at the link's rate and a limited number at a time. Those that
 * leave in an epoch are answered at its boundary, and the SM reads the answers when it is next advanced. */
#pragma once

#include "sim/exec/trail.h"
#include "sim/timing/moment.h"

enum request_kind { REQUEST_LOAD, REQUEST_STORE, REQUEST_ATOMIC, REQUEST_FLOAT_ATOMIC };

enum { MAX_PARTITIONS = 16 };

/* For one line. */
struct request {
    uint64_t line;
    uint64_t cycle; /* when it leaves the SM; the answer replaces it with the cycle at which it is complete */
    uint32_t sequence;                                   /* the low bits of its number on the link */
    uint32_t index;                                      /* of the line in its slice */
    uint16_t slice;                                      /* the line's home */
    uint8_t kind, sectors, whole_sectors, bytes, passes; /* as in a trail_line */
    uint8_t half;                                        /* of L2, that is near the SM */
    uint8_t partition;
    uint8_t warp;        /* in its SM */
    bool returns_values; /* the warp uses what comes back */
};

struct link {
    const struct gpu_config *config;
    struct arena *arena;
    uint8_t half;
    uint64_t free_tick;
    uint64_t made, answered; /* requests so far */
    uint64_t made_at_load;   /* `made` after the latest load */
    uint64_t *completions;   /* a ring, by number: of the latest requests answered */
    uint64_t ring_mask;
    uint64_t last_completion;
    LIST(struct request) waiting;
    LIST(struct request) sent; /* in this epoch, by partition and then in order */
    uint32_t first_sent[MAX_PARTITIONS + 1];
};

void link_init(struct link *link, const struct gpu_config *config, uint32_t sm, struct arena *arena);

/* Where to write the next request. */
static inline struct request *link_draft(struct link *link)
{
    ARENA_RESERVE(link->arena, &link->waiting, 1);
    return &link->waiting.items[link->waiting.count];
}

/* Queues that draft, which is ready to leave at its `cycle`. Its number is `link->made` before the call. */
void link_request(struct link *link, struct request *request);
/* Adds a store to a waiting one for the same line, if that is the latest request, or one of the latest
 * and from the same warp. */
bool link_merge_store(struct link *link, struct trail_line line, uint8_t warp);
/* Hands the requests that leave before `end` to their partitions. */
void link_send(struct link *link, uint64_t end);
/* Reads the answers to what was sent. */
void link_receive(struct link *link);
/* When the link next needs its SM to be advanced, given that the present epoch ends at `end`. */
uint64_t link_next_cycle(const struct link *link, uint64_t end);

/* Of an answered request. One that has left the ring was complete long ago. */
static inline uint64_t link_completion(const struct link *link, uint64_t number)
{
    return link->answered - number <= link->ring_mask ? link->completions[number & link->ring_mask] : 0;
}
