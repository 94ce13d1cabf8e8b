#include "tools/common/workers.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <poll.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tools/common/escape.h"

enum { GRACE_SECONDS = 2, STATUS_STOPPED = 124, MOST_MESSAGE_BYTES = 16 << 10 };
enum channel_kind { MESSAGES, RESULT, CHANNEL_COUNT };

/* ---- Within a job ---- */

static struct {
    pid_t parent;
    uint64_t allowed_seconds;
    atomic_uint seconds;
} watch;

bool worker_is_late(void)
{
    return watch.allowed_seconds && atomic_load(&watch.seconds) >= watch.allowed_seconds;
}

bool worker_on_progress(void *context, uint64_t blocks_done, uint64_t block_count)
{
    (void)context, (void)blocks_done, (void)block_count;
    return !worker_is_late();
}

/* A job watches itself, so it ends even if its parent is killed. */
static void on_each_second(int signal_number)
{
    (void)signal_number;
    unsigned seconds = atomic_fetch_add(&watch.seconds, 1) + 1;
    if (getppid() != watch.parent || (worker_is_late() && seconds >= watch.allowed_seconds + GRACE_SECONDS))
        _exit(STATUS_STOPPED);
    alarm(1);
}

static void set_limits(const struct work_limits *limits)
{
    watch.allowed_seconds = limits->seconds;
    struct sigaction action = {.sa_handler = on_each_second, .sa_flags = SA_RESTART};
    sigaction(SIGALRM, &action, NULL);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    alarm(1);
    struct rlimit memory = {limits->memory_mb << 20, limits->memory_mb << 20};
    if (limits->memory_mb && setrlimit(RLIMIT_DATA, &memory) != 0)
        warning("cannot limit the memory: %s", strerror(errno));
}

static _Noreturn void become_job(const struct work *work, struct job job, int pipes[CHANNEL_COUNT][2])
{
    int nothing = open("/dev/null", O_RDONLY);
    if (nothing >= 0)
        dup2(nothing, STDIN_FILENO);
    dup2(pipes[MESSAGES][1], STDOUT_FILENO);
    dup2(pipes[MESSAGES][1], STDERR_FILENO);
    set_limits(&work->limits);
    job.result = fdopen(pipes[RESULT][1], "w");
    if (job.result)
        work->run(work->context, &job);
    fflush(stdout);
    _exit(job.result && fclose(job.result) == 0 ? STATUS_SUCCESS : STATUS_BAD_INPUT);
}

/* ---- Within the parent ---- */

struct channel {
    struct pollfd *end; /* its descriptor is -1 once closed */
    char *text;
    size_t length;
};

struct worker {
    pid_t process; /* 0 if it is free */
    size_t index;
    double start_seconds;
    struct channel channels[CHANNEL_COUNT];
};

/* Returns false with errno set. */
static bool start_job(struct worker *worker, const struct work *work, struct job job)
{
    int pipes[CHANNEL_COUNT][2] = {{-1, -1}, {-1, -1}};
    fflush(NULL);
    pid_t process = pipe(pipes[MESSAGES]) == 0 && pipe(pipes[RESULT]) == 0 ? fork() : -1;
    if (process == 0)
        become_job(work, job, pipes);
    int error = errno;
    for (size_t i = 0; i < CHANNEL_COUNT; i++) {
        close(pipes[i][1]);
        if (process < 0)
            close(pipes[i][0]);
        worker->channels[i].end->fd = process < 0 ? -1 : pipes[i][0];
        worker->channels[i].length = 0;
    }
    worker->process = process < 0 ? 0 : process;
    worker->index = job.index;
    worker->start_seconds = tool_seconds();
    errno = error;
    return process > 0;
}

static void close_channel(struct channel *channel)
{
    if (channel->end->fd >= 0)
        close(channel->end->fd);
    channel->end->fd = -1;
}

/* Once it has more than `limit`, it drops the rest. Returns false after a message. */
static bool receive(struct channel *channel, size_t limit)
{
    char bytes[1 << 16];
    if (channel->end->fd < 0 || !channel->end->revents)
        return true;
    ssize_t count = read(channel->end->fd, bytes, sizeof bytes);
    if (count == 0 || (count < 0 && errno != EINTR))
        close_channel(channel);
    if (count <= 0 || channel->length > limit)
        return true;
    char *larger = realloc(channel->text, channel->length + (size_t)count);
    if (!larger)
        return fail("out of memory");
    memcpy(larger + channel->length, bytes, (size_t)count);
    channel->text = larger;
    channel->length += (size_t)count;
    return true;
}

static const char *text_of(const struct channel *channel, size_t limit)
{
    bool is_cut = channel->length > limit;
    return lasting_format("%.*s%s", (int)(is_cut ? limit : channel->length),
                          channel->length ? channel->text : "", is_cut ? "\n(the rest is left out)\n" : "");
}

const char *work_timeout_text(const struct work_limits *limits)
{
    return lasting_format("it was stopped after %" PRIu64 " s (--timeout)", limits->seconds);
}

/* NULL if the job ended well. */
static const char *mishap_of(int status, const struct work_limits *limits)
{
    const char *memory = limits->memory_mb ? "; it may have needed more than --max-memory" : "";
    if (WIFSIGNALED(status))
        return lasting_format("the simulator was killed: %s%s", strsignal(WTERMSIG(status)), memory);
    if (WEXITSTATUS(status) == STATUS_STOPPED)
        return work_timeout_text(limits);
    return WEXITSTATUS(status) ? lasting_format("the simulator gave up%s", memory) : NULL;
}

static int reap(struct worker *worker)
{
    int status = 0;
    while (waitpid(worker->process, &status, 0) < 0 && errno == EINTR)
        continue;
    worker->process = 0;
    return status;
}

/* Reads what has come from a busy worker, and collects its job if that has ended. */
static bool attend(struct worker *worker, const struct work *work)
{
    struct channel *messages = &worker->channels[MESSAGES], *result = &worker->channels[RESULT];
    if (!receive(messages, MOST_MESSAGE_BYTES) || !receive(result, INT32_MAX))
        return false;
    if (messages->end->fd >= 0 || result->end->fd >= 0)
        return true;
    const char *mishap = mishap_of(reap(worker), &work->limits);
    struct job_outcome outcome = {
        .result = mishap ? NULL : text_of(result, INT32_MAX),
        .messages = escape_controls(text_of(messages, MOST_MESSAGE_BYTES)),
        .mishap = mishap,
        .seconds = tool_seconds() - worker->start_seconds,
    };
    return work->collect(work->context, worker->index, &outcome);
}

static bool run_all(const struct work *work, struct worker *workers, size_t count, struct pollfd *ends)
{
    unsigned cores = simt_host_cores();
    struct job next = {.host_threads = cores > count ? cores / (unsigned)count : 1};
    for (;;) {
        size_t busy = 0;
        for (struct worker *worker = workers; worker < workers + count; worker++) {
            if (!worker->process && next.index < work->job_count && start_job(worker, work, next))
                next.index++;
            busy += worker->process != 0;
        }
        if (!busy)
            return next.index == work->job_count || fail("cannot start a process: %s", strerror(errno));
        if (poll(ends, count * CHANNEL_COUNT, -1) < 0) {
            if (errno == EINTR)
                continue;
            return fail("cannot wait for the jobs: %s", strerror(errno));
        }
        for (struct worker *worker = workers; worker < workers + count; worker++)
            if (worker->process && !attend(worker, work))
                return false;
    }
}

bool workers_run(const struct work *work)
{
    size_t count = work->limits.jobs ? work->limits.jobs : simt_host_cores();
    count = count < work->job_count ? count : work->job_count;
    if (!count)
        return true;
    struct worker *workers = lasting_alloc(count, sizeof *workers);
    struct pollfd *ends = lasting_alloc(count * CHANNEL_COUNT, sizeof *ends);
    for (size_t i = 0; i < count * CHANNEL_COUNT; i++) {
        ends[i] = (struct pollfd){.fd = -1, .events = POLLIN};
        workers[i / CHANNEL_COUNT].channels[i % CHANNEL_COUNT].end = &ends[i];
    }
    watch.parent = getpid();
    signal(SIGCHLD, SIG_DFL);
    bool has_finished = run_all(work, workers, count, ends);
    for (struct worker *worker = workers; worker < workers + count; worker++) {
        if (worker->process) {
            kill(worker->process, SIGKILL);
            reap(worker);
        }
        for (size_t i = 0; i < CHANNEL_COUNT; i++) {
            close_channel(&worker->channels[i]);
            free(worker->channels[i].text);
        }
    }
    return has_finished;
}
