/* An SM's load/store unit with shared memory and L1, and its constant and texture caches. The unit serves the
 * operations of all schedulers in order. */
#pragma once

#include "sim/exec/sm.h"
#include "sim/timing/cache.h"
#include "sim/timing/link.h"
#include "sim/timing/plan.h"

/* A scoreboard entry that awaits the answer to a request. */
struct waiter {
    moment *entry;
    uint64_t request;
    moment delay; /* from the request's completion */
};

struct load_store_unit {
    const struct gpu_config *config;
    uint64_t *counters;
    uint64_t address_cycles; /* for a warp */
    uint64_t free_cycle, texture_free_cycle;
    uint64_t port_free_cycle; /* constants, special registers and barriers share this port */
    struct cache l1, textures, constants, constant_backing; /* a line's arrival is the number of the request
                                                               that fills it, plus one; 0 once it is there */
    struct link link;
    LIST(struct waiter) waiters;
    struct swapped_word *swapped_words; /* for shared_memory_retry */
};

/* One memory operation of a warp. */
struct memory_operation {
    const struct planned_operation *planned;
    struct access_summary access; /* empty for a shuffle, and if no lane is active */
    const struct trail_line *lines;
    moment *scoreboard;
    uint16_t entries[MAX_OPERATION_WRITES]; /* that it writes */
    unsigned entry_count;
    uint8_t warp;
    uint64_t cycle; /* at which it reaches the unit */
};

static inline void memory_deliver(const struct memory_operation *memory, moment result)
{
    for (unsigned i = 0; i < memory->entry_count; i++)
        scoreboard_extend(&memory->scoreboard[memory->entries[i]], result);
}

struct memory_timing {
    uint64_t start;  /* it leaves its scheduler's queue */
    moment result;   /* as far as is known */
    moment settled;  /* it has left the unit, and what it read from shared memory is back */
    bool holds_warp; /* until the result */
};

/* The lines that an SM's caches need. */
size_t load_store_tag_count(const struct gpu_config *config, uint32_t shared_bytes);
/* `shared_bytes` is what the resident blocks need. */
void load_store_init(struct load_store_unit *unit, struct sm *sm, uint32_t shared_bytes,
                     struct cache_line *tags);

/* Both make the operation's entries await the answers that it needs. The caller delivers the result. */
struct memory_timing load_store_issue(struct load_store_unit *unit, const struct memory_operation *memory);
struct memory_timing load_store_read_constant(struct load_store_unit *unit,
                                              const struct memory_operation *memory);
/* Passes the last epoch's answers on to the scoreboards. */
void load_store_receive(struct load_store_unit *unit);

/* Asks the host for the tags that an access will soon need. */
static inline void load_store_prefetch(const struct load_store_unit *unit, const struct trail_line *lines,
                                       uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        cache_prefetch(&unit->l1, lines[i].number);
}

/* Likewise for load_store_receive, and the requests that follow. */
static inline void load_store_prefetch_answers(const struct load_store_unit *unit)
{
    const struct link *link = &unit->link;
    prefetch_bytes(link->sent.items, link->sent.count * sizeof *link->sent.items);
    prefetch_bytes(link->waiting.items, link->sent.count * sizeof *link->waiting.items);
    prefetch_bytes(unit->waiters.items, unit->waiters.count * sizeof *unit->waiters.items);
    for (uint32_t i = 0; i < link->sent.count; i += HOST_LINE_BYTES / sizeof *link->completions)
        __builtin_prefetch(&link->completions[(link->answered + i) & link->ring_mask]);
}
