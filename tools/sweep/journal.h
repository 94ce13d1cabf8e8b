/* The file of --results, which grows by a line as each point ends. A sweep resumes from it, and those of
 * shards merge.
 *
 * Fields are separated by tabs. After the head and an empty line, each line has a point's number, its cells
 * and a checksum, so one that was cut short or damaged is known. A later line for a point replaces an earlier
 * one. Failures print a message. */
#pragma once

#include "tools/sweep/results.h"

/* Shard 1 of 4 has the points 0, 4, 8 and so on. */
struct shard {
    uint64_t number, count;
};

option_reader option_shard; /* struct shard */
bool shard_has(struct shard shard, size_t point);

struct journal {
    const char *path;
    int descriptor;
    uint64_t seed; /* of its checksums */
};

/* Creates the file, or reads its rows into `results` if it is of the same sweep and shard. Leaves any other
 * alone. */
bool journal_open(struct journal *journal, const char *path, struct results *results, struct shard shard);
bool journal_add(const struct journal *journal, const struct results *results, size_t point);
bool journal_close(const struct journal *journal);

/* Fails unless the files are all the shards of one sweep, each once and complete. */
bool journals_merge(struct words paths, struct results *results);
