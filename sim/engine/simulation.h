/* One launch while it runs, as the engine's parts share it. */
#pragma once

#include "sim/engine/engine.h"
#include "sim/exec/commit.h"

/* The search for a livelock (deadlock.c). */
struct probe {
    bool is_open;
    uint64_t next_at, interval; /* in warp instructions */
    uint64_t blocks_done;       /* at the last epoch */
    uint32_t trips;
    uint32_t first_sm, end_sm; /* that it looks at */
    struct block_mark *marks;  /* by SM and block */
};

/* Host threads fill neighbouring buffers at once. */
struct padded_event_buffer {
    struct event_buffer buffer;
    char padding[128];
};

/* The huge pages of a buffer that a launch has been storing to, one after another (fresh_pages.c). */
struct page_stream {
    const struct allocation *allocation;
    uint64_t first, ready_end;
};

struct simulation {
    struct device *device;
    const struct launch_request *request;
    struct launch launch;
    struct launch_result *result;

    struct sm **sms;
    uint32_t sm_count;
    struct sm **busy, **storing; /* in this epoch, by index; the second have something to commit */
    uint32_t busy_count, storing_count;
    struct frame_stack *frames; /* by host thread */
    uint64_t *sm_instructions;
    uint64_t instructions, blocks_done; /* up to the last boundary */
    struct commit_partition partitions[COMMIT_PARTITIONS];

    struct timing *timing; /* NULL in a functional launch */
    struct functional *functional;
    struct probe probe;
    struct page_stream page_stream;

    uint32_t batch_start, batch_size;          /* the busy SMs that are being advanced */
    struct padded_event_buffer *event_buffers; /* one for each of those; NULL if nothing is watched */
};

/* epochs.c: runs the launch until it ends or has a finding. */
void run_epochs(struct simulation *simulation);

/* functional.c: the pace of a launch without timing. Its calls mirror those of sim/timing/timing.h. */
struct functional *functional_create(const struct simulation *simulation);
void functional_free(struct functional *functional);
bool functional_begin_epoch(struct functional *functional);
bool functional_sm_is_busy(const struct functional *functional, uint32_t sm);
void functional_advance_sm(struct functional *functional, uint32_t index);

/* fresh_pages.c: call it before a commit on several threads. */
void prepare_fresh_pages(struct simulation *simulation);

/* deadlock.c: call it after each epoch. Returns whether the launch can never end. `has_served` says that the
 * boundary printed or allocated something. */
bool is_deadlocked(struct simulation *simulation, bool has_served);

/* observers.c: calls the hooks of sim/exec/events.h. */
void observers_begin_launch(struct simulation *simulation);
void observers_digest_sm(const struct simulation *simulation, const struct sm *sm);
/* Within a long epoch: if nobody needs the events again, digests them while they are in the host's cache. */
void observers_digest_early(const struct simulation *simulation, const struct sm *sm);
void observers_observe_sm(const struct simulation *simulation, const struct sm *sm);
void observers_end_epoch(const struct simulation *simulation);
void observers_end_launch(struct simulation *simulation);

/* whereabouts.c: adds a finding whose message is `reason`, then where the warps are. */
void stop_with_whereabouts(struct simulation *simulation, const char *kind, const char *reason);
