#include "tools/run/progress.h"

#include <inttypes.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <unistd.h>

#include "tools/common/tool.h"

#define FIRST_LINE_SECONDS 2.0
#define NEXT_LINE_SECONDS 0.25

static atomic_bool interrupted;
static struct sigaction earlier_action;

static void on_interrupt(int signal_number)
{
    atomic_store(&interrupted, signal_number == SIGINT);
}

bool progress_was_interrupted(void)
{
    return atomic_load(&interrupted);
}

static void print_duration(double seconds)
{
    if (seconds < 100)
        fprintf(stderr, "%.0f s", seconds);
    else if (seconds < 100 * 60)
        fprintf(stderr, "%.0f min", seconds / 60);
    else
        fprintf(stderr, "%.1f h", seconds / 3600);
}

static void print_line(double elapsed, uint64_t blocks_done, uint64_t block_count)
{
    fprintf(stderr, ERASE_LINE "%" PRIu64 " of %" PRIu64 " blocks done in ", blocks_done, block_count);
    print_duration(elapsed);
    if (blocks_done) {
        fputs(", about ", stderr);
        print_duration(elapsed * (double)(block_count - blocks_done) / (double)blocks_done);
        fputs(" left", stderr);
    }
    fputs("; Ctrl-C shows where the warps are", stderr);
}

static bool on_progress(void *context, uint64_t blocks_done, uint64_t block_count)
{
    struct progress *progress = context;
    if (progress->is_wanted && tool_seconds() >= progress->next_seconds) {
        print_line(tool_seconds() - progress->start_seconds, blocks_done, block_count);
        progress->next_seconds = tool_seconds() + NEXT_LINE_SECONDS;
        progress->is_showing = true;
    }
    return !progress_was_interrupted();
}

void progress_begin(struct progress *progress, struct simt_launch_options *launch, bool quiet)
{
    double now = tool_seconds();
    *progress = (struct progress){.is_wanted = !quiet && isatty(STDERR_FILENO),
                                  .start_seconds = now,
                                  .next_seconds = now + FIRST_LINE_SECONDS};
    launch->on_progress = on_progress;
    launch->context = progress;
    /* A second Ctrl-C ends the program at once. A background job goes on ignoring the first. */
    struct sigaction action = {.sa_handler = on_interrupt, .sa_flags = SA_RESETHAND | SA_RESTART};
    sigaction(SIGINT, NULL, &earlier_action);
    if (earlier_action.sa_handler != SIG_IGN)
        sigaction(SIGINT, &action, NULL);
}

void progress_end(const struct progress *progress)
{
    sigaction(SIGINT, &earlier_action, NULL);
    if (progress->is_showing)
        fputs(ERASE_LINE, stderr);
}
