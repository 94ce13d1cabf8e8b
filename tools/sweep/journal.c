#include "tools/sweep/journal.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "tools/common/escape.h"
#include "tools/common/files.h"
#include "tools/common/fingerprint.h"

#define SIGNATURE "simt-sweep results, format "

enum { FORMAT = 1, LARGEST_JOURNAL_BYTES = 256 << 20, SHOWN_SHARDS = 8 };

static bool parse_shard(const char *text, struct shard *shard)
{
    struct words parts = words_split(text, '/');
    return parts.count == 2 && parse_count(parts.items[0], &shard->number) &&
           parse_count(parts.items[1], &shard->count) && shard->number && shard->number <= shard->count &&
           shard->count <= MOST_POINTS;
}

bool option_shard(void *field, const struct option *option, const char *value)
{
    return parse_shard(value, field) ||
           fail("%s takes I/N, with I from 1 to N and N at most %d, as in 3/8, not '%s'", option->name,
                MOST_POINTS, value);
}

bool shard_has(struct shard shard, size_t point)
{
    return point % shard.count + 1 == shard.number;
}

static const char *shard_text(struct shard shard)
{
    return lasting_format("%" PRIu64 "/%" PRIu64, shard.number, shard.count);
}

/* ---- The format ---- */

static const char *head_text(const struct results *results, struct shard shard)
{
    struct words lines = {0};
    words_add(&lines, lasting_format(SIGNATURE "%d", FORMAT));
    words_add(&lines, lasting_format("sweep\t%s\t%s\t%016" PRIx64 "\t%s", shard_text(shard), results->version,
                                     results->fingerprint, results->title));
    words_add(&lines, lasting_format("columns\t%s", words_join(results->columns, "\t")));
    for (const struct axis *axis = results->axes.items; axis < results->axes.items + results->axes.count;
         axis++)
        words_add(&lines, lasting_format("axis\t%s\t%s", axis->name, words_join(axis->values, "\t")));
    return lasting_format("%s\n\n", words_join(lines, "\n"));
}

static bool parse_head(struct words lines, struct results *results, struct shard *shard)
{
    struct words sweep = words_split(lines.count > 3 ? lines.items[1] : "", '\t');
    if (sweep.count != 5 || !parse_shard(sweep.items[1], shard))
        return false;
    *results =
        (struct results){sweep.items[4], sweep.items[2], .fingerprint = strtoull(sweep.items[3], NULL, 16),
                         .columns = words_from(words_split(lines.items[2], '\t'), 1)};
    for (size_t i = 3; i < lines.count; i++) {
        struct words fields = words_split(lines.items[i], '\t');
        if (fields.count < 3 ||
            !axes_add(&results->axes, (struct axis){fields.items[1], .values = words_from(fields, 2)}))
            return false;
    }
    return results->columns.count > COLUMN_FIRST_FIGURE;
}

/* Reads all of `results` but its rows. Returns the text after the head, or NULL. */
static const char *read_head(const char *path, const char *text, struct results *results, struct shard *shard)
{
    const char *format = after_prefix(text, SIGNATURE), *end = strstr(text, "\n\n");
    if (!format)
        fail("'%s' is not a file of sweep results", path);
    else if (strtoull(format, NULL, 10) > FORMAT)
        fail("'%s' has format %llu, and simt %s reads only format %d", path, strtoull(format, NULL, 10),
             simt_version(), FORMAT);
    else if (!end ||
             !parse_head(words_split(escape_controls(lasting_format("%.*s", (int)(end - text), text)), '\n'),
                         results, shard))
        fail("'%s' is cut short or damaged at its head", path);
    else
        return end + 2;
    return NULL;
}

/* It covers the head too, so that a row fits no other sweep. */
static uint64_t checksum_seed(const struct results *results)
{
    return fingerprint_text(0, head_text(results, (struct shard){1, 1}));
}

static const char *checksum_text(uint64_t seed, const char *line, size_t length)
{
    return lasting_format("%08" PRIx32, (uint32_t)fingerprint_bytes(seed, line, length));
}

static bool read_row(const char *line, uint64_t seed, struct results *results, struct shard shard)
{
    struct words fields = words_split(line, '\t');
    uint64_t point;
    if (fields.count != results->columns.count + 2 || !parse_count(fields.items[0], &point) ||
        point >= axes_point_count(&results->axes) || !shard_has(shard, point) ||
        strcmp(fields.items[fields.count - 1],
               checksum_text(seed, line, (size_t)(strrchr(line, '\t') - line))) != 0)
        return false;
    results->rows[point] = (struct words){fields.items + 1, results->columns.count};
    return true;
}

/* A last line without its end is what an interruption leaves, and no damage. */
static void read_rows(const char *path, const char *text, struct results *results, struct shard shard)
{
    struct words lines = words_split(text, '\n');
    uint64_t seed = checksum_seed(results);
    size_t damaged = 0;
    for (size_t i = 0; i + 1 < lines.count; i++)
        damaged += !read_row(lines.items[i], seed, results, shard);
    if (damaged)
        warning("'%s' has %zu damaged line%s, not used", path, damaged, damaged == 1 ? "" : "s");
}

/* In lasting memory, with '?' for the zero bytes that a power cut can leave. NULL after a message. */
static const char *read_journal(const char *path)
{
    size_t length;
    char *bytes = read_file(path, LARGEST_JOURNAL_BYTES, &length);
    if (!bytes)
        return NULL;
    char *text = lasting_alloc(length + 1, 1);
    for (size_t i = 0; i < length; i++)
        text[i] = (char)(bytes[i] ? bytes[i] : '?');
    free(bytes);
    return text;
}

/* NULL if they are results of one sweep. */
static const char *difference(const struct results *a, const struct results *b)
{
    struct shard whole = {1, 1};
    if (strcmp(a->version, b->version) != 0)
        return lasting_format("it is from simt %s, not %s", a->version, b->version);
    if (strcmp(head_text(a, whole), head_text(b, whole)) != 0)
        return "its options, its axes, or the files that it read differ";
    return NULL;
}

/* ---- Writing ---- */

static bool fail_to_write(const struct journal *journal)
{
    return fail("cannot write '%s': %s", journal->path, strerror(errno));
}

static bool append(const struct journal *journal, const char *text)
{
    for (size_t length = strlen(text); length;) {
        ssize_t written = write(journal->descriptor, text, length);
        if (written < 0 && errno != EINTR)
            return fail_to_write(journal);
        text += written > 0 ? written : 0;
        length = strlen(text);
    }
    return true;
}

/* Some clusters' file systems have no locks, and then we do without. */
static bool lock(const struct journal *journal)
{
    struct flock whole = {.l_type = F_WRLCK, .l_whence = SEEK_SET};
    return fcntl(journal->descriptor, F_SETLK, &whole) == 0 || (errno != EACCES && errno != EAGAIN) ||
           fail("another simt-sweep is writing '%s'", journal->path);
}

static bool keep_only(const struct journal *journal, size_t length)
{
    return ftruncate(journal->descriptor, (off_t)length) == 0 || fail_to_write(journal);
}

static bool resume(const struct journal *journal, const char *text, struct results *results,
                   struct shard shard)
{
    struct results stored;
    struct shard stored_shard;
    const char *rows = read_head(journal->path, text, &stored, &stored_shard);
    if (!rows)
        return false;
    const char *reason = difference(&stored, results);
    if (!reason && strcmp(shard_text(stored_shard), shard_text(shard)) != 0)
        reason = lasting_format("it is shard %s, not %s", shard_text(stored_shard), shard_text(shard));
    if (reason)
        return fail("'%s' holds another sweep: %s; remove it, or name another file", journal->path, reason);
    read_rows(journal->path, rows, results, shard);
    return keep_only(journal, (size_t)(strrchr(text, '\n') + 1 - text));
}

bool journal_open(struct journal *journal, const char *path, struct results *results, struct shard shard)
{
    struct stat status;
    if (strcmp(path, "-") == 0 || (stat(path, &status) == 0 && !S_ISREG(status.st_mode)))
        return fail("--results needs an ordinary file, not '%s'", path);
    *journal =
        (struct journal){path, open(path, O_WRONLY | O_CREAT | O_APPEND, 0666), checksum_seed(results)};
    if (journal->descriptor < 0)
        return fail_to_write(journal);
    /* Reading comes first, since closing a file drops its lock. If it has grown meanwhile, another was at
     * work. */
    const char *text = read_journal(path), *head = head_text(results, shard);
    if (!text || !lock(journal))
        return false;
    if (fstat(journal->descriptor, &status) == 0 && (size_t)status.st_size != strlen(text))
        return fail("another simt-sweep has just written '%s'", path);
    if (after_prefix(head, text))
        return keep_only(journal, 0) && append(journal, head);
    return resume(journal, text, results, shard);
}

bool journal_add(const struct journal *journal, const struct results *results, size_t point)
{
    const char *line = lasting_format("%zu\t%s", point, words_join(results->rows[point], "\t"));
    return append(journal,
                  lasting_format("%s\t%s\n", line, checksum_text(journal->seed, line, strlen(line))));
}

bool journal_close(const struct journal *journal)
{
    return close(journal->descriptor) == 0 || fail_to_write(journal);
}

/* ---- Merging ---- */

struct merging {
    struct results *results;
    uint64_t shard_count;
    const char *first_path, **paths; /* by shard, from 0 */
};

static bool merge_one(struct merging *merging, const char *path)
{
    struct results stored;
    struct shard shard;
    const char *text = read_journal(path), *rows = text ? read_head(path, text, &stored, &shard) : NULL;
    if (!rows)
        return false;
    if (!merging->first_path) {
        *merging =
            (struct merging){merging->results, shard.count, path, lasting_alloc(shard.count, sizeof path)};
        *merging->results = stored;
        merging->results->rows = lasting_alloc(axes_point_count(&stored.axes), sizeof *stored.rows);
    }
    const char *reason = difference(&stored, merging->results);
    if (!reason && shard.count != merging->shard_count)
        reason = lasting_format("it is one of %" PRIu64 " shards, not of %" PRIu64, shard.count,
                                merging->shard_count);
    if (reason)
        return fail("'%s' is not of the same sweep as '%s': %s", path, merging->first_path, reason);
    if (merging->paths[shard.number - 1])
        return fail("'%s' and '%s' are both shard %s", merging->paths[shard.number - 1], path,
                    shard_text(shard));
    merging->paths[shard.number - 1] = path;
    read_rows(path, rows, merging->results, shard);
    return true;
}

static bool check_complete(const struct merging *merging)
{
    struct words missing = {0};
    bool is_complete = true;
    for (size_t shard = 0; shard < merging->shard_count; shard++) {
        size_t points = 0, done = 0;
        for (size_t i = shard; i < axes_point_count(&merging->results->axes);
             i += merging->shard_count, points++)
            done += merging->results->rows[i].count != 0;
        if (!merging->paths[shard])
            words_add(&missing, lasting_format("%zu", shard + 1));
        else if (done < points)
            is_complete =
                fail("'%s' has only %zu of its %zu points; run shard %zu/%" PRIu64 " again to finish it",
                     merging->paths[shard], done, points, shard + 1, merging->shard_count);
    }
    if (!missing.count)
        return is_complete;
    struct words shown = {missing.items, missing.count < SHOWN_SHARDS ? missing.count : SHOWN_SHARDS};
    return fail("%zu of the %" PRIu64 " shards %s missing: %s%s", missing.count, merging->shard_count,
                missing.count == 1 ? "is" : "are", words_join(shown, ", "),
                shown.count < missing.count ? ", ..." : "");
}

bool journals_merge(struct words paths, struct results *results)
{
    struct merging merging = {.results = results};
    for (size_t i = 0; i < paths.count; i++)
        if (!merge_one(&merging, paths.items[i]))
            return false;
    return check_complete(&merging);
}
