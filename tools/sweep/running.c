#include "tools/sweep/running.h"

#include <string.h>
#include <unistd.h>

#include "tools/common/escape.h"
#include "tools/sweep/measure.h"

struct batch {
    const struct running *running;
    size_t *points, count, done;
    struct words shown_messages;
    bool shows_progress;
};

static void run_point(void *context, const struct job *job)
{
    const struct batch *batch = context;
    struct point point;
    bool is_read = sweep_point(batch->running->sweep, batch->points[job->index], &point);
    struct words row = is_read ? measure_point(&point, job->host_threads) : row_create(POINT_WRONG, "");
    fputs(words_join(row, "\t"), job->result);
}

/* The first error, with its place if that is not just our name, and with the list that it announces. */
static const char *reason_in(const char *messages)
{
    struct words lines = words_split(messages, '\n'), list = {0};
    size_t first = 0;
    while (first + 1 < lines.count && !strstr(lines.items[first], "error: "))
        first++;
    const char *line = lines.items[first],
               *own = after_prefix(line, lasting_format("%s: error: ", tool_name()));
    bool has_list = *line && line[strlen(line) - 1] == ':';
    for (size_t i = first + 1; has_list && i < lines.count && *lines.items[i] == ' '; i++)
        words_add(&list, lines.items[i] + strspn(lines.items[i], " "));
    return escape_line(
        lasting_format("%s%s%s", own ? own : line, list.count ? " " : "", words_join(list, "; ")));
}

static struct words row_from(const struct job_outcome *outcome)
{
    if (!outcome->result)
        return row_create(POINT_STOPPED, outcome->mishap);
    struct words row = words_split(outcome->result, '\t');
    if (!row_was_turned_down(row))
        return row;
    const char *reason = reason_in(outcome->messages);
    return row_create(strstr(reason, "on this host") ? POINT_STOPPED : row.items[COLUMN_STATUS], reason);
}

static bool collect(void *context, size_t index, const struct job_outcome *outcome)
{
    struct batch *batch = context;
    const struct running *running = batch->running;
    size_t point = batch->points[index];
    struct words row = running->results->rows[point] = row_from(outcome);
    fputs(batch->shows_progress ? ERASE_LINE : "", stderr);
    /* Most points would repeat the compiler's warnings. */
    if (*outcome->messages && !row_was_turned_down(row) &&
        words_find(batch->shown_messages, outcome->messages) == batch->shown_messages.count) {
        words_add(&batch->shown_messages, outcome->messages);
        fputs(outcome->messages, stderr);
    }
    if (running->journal && !journal_add(running->journal, running->results, point))
        return false;
    if (++batch->done < batch->count && batch->shows_progress)
        fprintf(stderr, "%zu of %zu points done", batch->done, batch->count);
    return true;
}

bool run_points(const struct running *running)
{
    size_t point_count = axes_point_count(&running->sweep->axes), kept = 0;
    struct batch batch = {running, lasting_alloc(point_count, sizeof *batch.points),
                          .shows_progress = !running->is_quiet && isatty(STDERR_FILENO)};
    for (size_t point = 0; point < point_count; point++) {
        struct words row = running->results->rows[point];
        if (row.count && !row_has_status(row, POINT_STOPPED))
            kept++;
        else if (shard_has(running->shard, point))
            batch.points[batch.count++] = point;
    }
    if (kept && !running->is_quiet)
        note("'%s' has %zu of the %zu points already", running->journal->path, kept, kept + batch.count);
    return workers_run(&(struct work){batch.count, running->limits, &batch, run_point, collect});
}
