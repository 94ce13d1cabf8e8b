/* Applies the SMs' logs to global memory at the end of an epoch. */
#pragma once

#include "sim/exec/sm.h"

struct ordered_entry {
    uint64_t cycle;
    const struct store_log *log;
    const struct log_entry *entry;
};

/* The working memory of one partition. A zeroed one is ready for use. */
struct commit_partition {
    /* The last commit, in its order. Aligned, as host threads fill neighbouring partitions at once. */
    _Alignas(128) LIST(struct ordered_entry) entries;
    LIST(struct ordered_entry) spare;
    bool has_changed_memory; /* kept up only while `watch_changes` is given */
};

/* Applies one partition's entries in order of (cycle, SM, sequence in the SM), and hands atomics their
 * results. `sms` are in order of their index. */
void commit_logs(struct commit_partition *state, uint32_t partition, struct sm *const *sms, uint32_t sm_count,
                 bool watch_changes);
void commit_partition_free(struct commit_partition *state);
