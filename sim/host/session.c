/* The start and the end of the session, its lock, and its messages. */
#include <inttypes.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdlib.h>
#include <unistd.h>

#include "sim/host/state.h"

enum { MOST_EXPLANATIONS = 50, MOST_LISTED_LEAKS = 20 };

struct session session;

static struct {
    pthread_mutex_t lock;
    const char *function; /* the outermost API call in progress */
    pid_t process;        /* 0 before the first call */
    int exit_status;
    unsigned explanations, leaks;
    void (*report_leaks)(void);
} calls = {.lock = PTHREAD_MUTEX_INITIALIZER};

/* One API call may make another, also through a callback. */
static _Thread_local bool holds_lock;

static void *or_exit(void *memory)
{
    if (!memory) {
        fail("out of memory");
        _exit(STATUS_BAD_INPUT);
    }
    return memory;
}

void *host_allocate(size_t bytes)
{
    return or_exit(calloc(1, bytes));
}

void *host_grow(void *items, size_t count, size_t item_bytes)
{
    return count & (count - 1) ? items : or_exit(realloc(items, (count ? 2 * count : 1) * item_bytes));
}

static bool create_devices(const struct host_options *options)
{
    for (unsigned i = 0; i < options->program.devices; i++) {
        session.devices[i] = device_open(&options->device, options->threads, NULL);
        if (!session.devices[i])
            return false;
    }
    return true;
}

/* With another C library, a finding also replaces an exit status that is not 0. */
#ifdef __GLIBC__
static void remember_status(int status, void *unused)
{
    (void)unused;
    calls.exit_status = status;
}
#endif

static void start(void)
{
    tool_start_within_program("simt");
    if (!host_options_read(&session.options, getenv("SIMT_OPTIONS")) || !create_devices(&session.options)) {
        note("that comes from SIMT_OPTIONS; SIMT_OPTIONS=--help lists the options");
        _exit(STATUS_BAD_INPUT);
    }
    session.report = session.options.report ? simt_report_create() : NULL;
    schedule_start();
    calls.process = getpid();
#ifdef __GLIBC__
    on_exit(remember_status, NULL);
#endif
}

/* A destructor runs after those of the program's own objects, which may still free their buffers. */
__attribute__((destructor)) static void finish(void)
{
    if (calls.process != getpid())
        return;
    SESSION_CALL();
    kernel_output_abandon();
    if (session_is_checking() && calls.report_leaks)
        calls.report_leaks();
    if (calls.leaks > MOST_LISTED_LEAKS)
        note("and %u more leaks", calls.leaks - MOST_LISTED_LEAKS);
    bool written = reports_write();
    if (calls.exit_status == 0 && (session.has_failed || !written)) {
        fflush(NULL);
        _exit(written ? STATUS_FINDING : STATUS_BAD_INPUT);
    }
}

const char *session_enter(const char *function)
{
    if (holds_lock)
        return calls.function;
    pthread_mutex_lock(&calls.lock);
    holds_lock = true;
    calls.function = function;
    uint64_t computed_ns = clocks_stop();
    if (!calls.process)
        start();
    schedule_host_work(computed_ns);
    return NULL;
}

void session_leave(const char *const *outer_function)
{
    if (*outer_function)
        return;
    calls.function = NULL;
    clocks_resume();
    holds_lock = false;
    pthread_mutex_unlock(&calls.lock);
}

unsigned session_device_count(void)
{
    return (unsigned)session.options.program.devices;
}

struct simt_device *session_device(unsigned index)
{
    return session.devices[index];
}

uint64_t session_setting(const char *key)
{
    return simt_device_find_setting(session.devices[0], key)->number;
}

bool session_is_checking(void)
{
    return session.options.device.checking.check;
}

void session_explain(const char *format, ...)
{
    if (++calls.explanations <= MOST_EXPLANATIONS) {
        const char *logged = simt_log_text(tool_log()), *reason = after_prefix(logged, "error: ");
        va_list arguments;
        va_start(arguments, format);
        fflush(stdout);
        fprintf(stderr, "simt: error: %s: ", calls.function);
        vfprintf(stderr, format, arguments);
        fprintf(stderr, "%s%s", *logged ? ": " : "\n", reason ? reason : logged);
        va_end(arguments);
    } else if (calls.explanations == MOST_EXPLANATIONS + 1) {
        note("further calls that fail are not explained");
    }
    simt_log_clear(tool_log());
}

void session_report_leak(const char *name, uint64_t bytes)
{
    if (++calls.leaks <= MOST_LISTED_LEAKS)
        warning("leak: '%s', of %" PRIu64 " bytes, was never freed", name, bytes);
}

void session_on_exit(void (*report)(void))
{
    calls.report_leaks = report;
}
