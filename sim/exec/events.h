/* What observers see of a launch. An SM buffers the kinds of event that someone watches, in the order in
 * which they happen; a launch that nobody watches builds none. */
#pragma once

#include "sim/exec/banks.h"
#include "sim/exec/warp.h"
#include "sim/load/timed/timed_form.h"

enum event_kind {
    EVENT_BLOCK_START,     /* struct event, for the block's first warp */
    EVENT_BLOCK_END,       /* likewise */
    EVENT_PATHS,           /* struct paths_event: before each EVENT_RUN of a warp that has other paths */
    EVENT_RUN,             /* struct event: `where` is a run that starts to execute */
    EVENT_ACCESS,          /* struct access_event: `where` is the op */
    EVENT_SPLIT,           /* struct paths_event: the sides into which the run `where` has split */
    EVENT_EXIT,            /* struct event: `mask` has the lanes that exit, in the run `where` */
    EVENT_BARRIER_ARRIVE,  /* struct barrier_event: `where` is the op, and `mask` has the warp's live lanes */
    EVENT_BARRIER_RELEASE, /* struct barrier_event: `mask` has the warps that waited, by index_in_block */
    EVENT_ISSUE,           /* struct issue_event: `where` is the op, and `cycle` is exact */
    EVENT_MEETING,         /* struct meeting_event: lanes execute the warp operation `where` together */
    EVENT_FENCE,           /* struct event: `where` is the op */
    EVENT_SHARED_COPY,     /* struct copy_event: `where` is the barrier's op, or UINT32_MAX at the end */
    EVENT_STORED_DATA,     /* never sent: watching it adds `data` to the events of stores */
};

#define WATCH(kind) (1U << (kind))

struct event {
    uint16_t bytes; /* of the whole event */
    uint8_t kind;
    uint8_t warp_in_sm, warp_in_block, block_in_sm;
    uint32_t where; /* an index in program.runs or program.ops */
    uint32_t mask;
    uint64_t block; /* its number in the grid */
    uint64_t cycle; /* execution goes ahead, so this can be before the instruction issues */
};

struct paths_event {
    struct event event;
    uint32_t count;
    struct path paths[];
};

struct barrier_event {
    struct event event;
    uint32_t id;
};

/* An exchange of values among all 32 lanes, each of which names them all, is left out. */
struct meeting_event {
    struct event event;
    uint32_t live;
    uint32_t members[WARP_SIZE]; /* each lane's mask */
    uint8_t sources[WARP_SIZE];  /* the lane that it reads: its own, except in a shuffle */
};

/* The lanes of one access that fall in one buffer or variable. If an access has several such events, the
 * first of each space carries the figures. */
struct access_event {
    struct event event;
    const struct allocation *allocation; /* in global and constant memory */
    const struct placement *placement;   /* in shared and local memory */
    int64_t first;                       /* the first active lane's offset in it */
    int32_t deltas[WARP_SIZE];           /* each lane's distance from that; 0 for inactive lanes */
    int32_t lowest, highest;             /* of those */
    uint8_t kind;                        /* enum access_kind */
    uint8_t space;                       /* global, constant, shared or local */
    uint8_t lane_bytes;
    bool is_consecutive; /* if true, all 32 lanes follow each other without gaps */
    bool starts_request;
    uint8_t passes, conflicts;
    uint16_t level; /* of recursion, for a local variable */
    uint16_t sectors, used_bytes;
    uint8_t data[]; /* `lane_bytes` for each of the 32 lanes */
};

enum { MOST_COPIED_BYTES = 8192, MOST_COPIED_BARRIERS = 64 };

/* The start of a shared array of one block, as one of its first barriers releases or as it ends. */
struct copy_event {
    struct event event;
    const struct placement *placement;
    uint32_t barrier; /* how many the block has passed before */
    uint32_t byte_count;
    uint8_t data[];
};

/* A machine operation of the timed form issues. Delays count from its cycle. */
struct issue_event {
    struct event event;
    const struct operation *operation;
    uint32_t stall_cycles;                  /* of its scheduler, since that last issued */
    uint32_t ready_ago;                     /* the warp had its operands this many cycles earlier */
    uint32_t read_ago[MAX_OPERATION_READS]; /* likewise, each scoreboard entry that it reads */
    uint32_t result_delay;                  /* 0 if it awaits an answer from beyond the SM */
    uint16_t conflict_cycles;
    uint8_t stall_reason, ready_reason; /* enum counter */
    uint8_t scheduler;
    uint8_t banks[MAX_BANK_READS], bank_delays[MAX_BANK_READS]; /* of operation.bank_reads */
};

struct event_buffer {
    LIST(uint64_t) words;
};

/* The first event if `previous` is NULL; NULL after the last. */
static inline const struct event *event_next(const struct event_buffer *buffer, const struct event *previous)
{
    size_t next = previous ? (size_t)((const uint64_t *)previous - buffer->words.items) +
                                 previous->bytes / sizeof(uint64_t)
                           : 0;
    return next < buffer->words.count ? (const struct event *)&buffer->words.items[next] : NULL;
}

struct launch;
struct findings;
struct store_log;
struct log_entry;

/* Observers watch and never steer. A null hook is skipped. What a hook is given is valid only during the
 * call. */
struct observer {
    void *self;
    uint32_t watched;      /* WATCH bits. It is also given the kinds that other observers watch. */
    uint32_t sm_limit;     /* if not 0, it watches only the first so many SMs, and the others pay nothing */
    uint64_t copied_block; /* the one for EVENT_SHARED_COPY, which only one observer can watch */
    void (*begin_launch)(void *self, const struct launch *launch, uint32_t sm_count);
    /* An SM's events of one epoch, on the host thread that advanced it: touch only what belongs to this SM.
     * If no observer has `observe_sm`, they can come in several parts.
     */
    void (*digest_sm)(void *self, const struct sm *sm, const struct event_buffer *events);
    /* Then the same events, for one SM after another. */
    void (*observe_sm)(void *self, const struct sm *sm, const struct event_buffer *events);
    /* After every SM's events: each entry that the epoch committed. Those of one line come in their order. */
    void (*observe_commit)(void *self, const struct store_log *log, const struct log_entry *entry);
    void (*end_epoch)(void *self);
    /* Also after a fault. */
    void (*end_launch)(void *self, struct findings *findings);
};
