/* The program's host clocks. These functions stand in for the C library's: they leave out the time that the
 * simulator takes, and add the simulated time that the host spends in its calls. */
#include <dlfcn.h>
#include <stdatomic.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

#include "sim/host/state.h"

/* A program may define its own, or link both host APIs. */
#define REPLACEABLE __attribute__((weak))

enum { NS_PER_SECOND = 1000000000 };
enum clock_kind { WALL_CLOCK, CPU_CLOCK, CLOCK_KINDS };

static const clockid_t measured_by[CLOCK_KINDS] = {CLOCK_MONOTONIC, CLOCK_PROCESS_CPUTIME_ID};

/* Any thread reads these without the session's lock. */
static struct {
    _Atomic int64_t correction;
    _Atomic int64_t stopped_at; /* 0 while the clock runs */
} shifts[CLOCK_KINDS];

static int64_t resumed_at, simulating_ns[CLOCK_KINDS];
static _Thread_local int64_t thread_resumed_at;

typedef int clock_reader(clockid_t clock, struct timespec *time);

static int read_real(clockid_t clock, struct timespec *time)
{
    static clock_reader *_Atomic library_reader;
    if (!library_reader)
        library_reader = (clock_reader *)dlsym(RTLD_NEXT, "clock_gettime");
    return library_reader ? library_reader(clock, time) : (int)syscall(SYS_clock_gettime, clock, time);
}

static int64_t real_ns(clockid_t clock)
{
    struct timespec time = {0};
    read_real(clock, &time);
    return time.tv_sec * NS_PER_SECOND + time.tv_nsec;
}

/* Time for which the thread was not scheduled is no computing. The wall clock bounds a coarse CPU clock. */
uint64_t clocks_stop(void)
{
    for (enum clock_kind kind = 0; kind < CLOCK_KINDS; kind++)
        shifts[kind].stopped_at = real_ns(measured_by[kind]) | 1;
    if (!thread_resumed_at)
        return 0;
    return least(shifts[WALL_CLOCK].stopped_at - resumed_at,
                 real_ns(CLOCK_THREAD_CPUTIME_ID) + 1 - thread_resumed_at);
}

void clocks_resume(void)
{
    thread_resumed_at = real_ns(CLOCK_THREAD_CPUTIME_ID) | 1;
    for (enum clock_kind kind = 0; kind < CLOCK_KINDS; kind++) {
        int64_t now = real_ns(measured_by[kind]) | 1;
        resumed_at = kind == WALL_CLOCK ? now : resumed_at;
        simulating_ns[kind] += now - shifts[kind].stopped_at;
        shifts[kind].correction = (int64_t)schedule_time_in_calls() - simulating_ns[kind];
        shifts[kind].stopped_at = 0;
    }
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the C library's names are reserved

/* A host that waits for a GPU spins, so its CPU time passes too. */
REPLACEABLE int clock_gettime(clockid_t clock, struct timespec *time)
{
    bool is_cpu = clock == CLOCK_PROCESS_CPUTIME_ID;
    enum clock_kind kind = is_cpu ? CPU_CLOCK : WALL_CLOCK;
    int64_t shift = shifts[kind].correction, stopped_at = shifts[kind].stopped_at;
    int status = read_real(clock, time);
    if (status || session.options.program.real_clocks || clock < 0 || clock == CLOCK_THREAD_CPUTIME_ID)
        return status;
    if (stopped_at)
        shift -= real_ns(measured_by[kind]) - stopped_at;
    int64_t shifted = time->tv_sec * NS_PER_SECOND + time->tv_nsec + shift;
    *time = (struct timespec){shifted / NS_PER_SECOND, shifted % NS_PER_SECOND};
    return 0;
}

REPLACEABLE int gettimeofday(struct timeval *restrict time, void *restrict zone)
{
    struct timespec now;
    if (zone)
        *(struct timezone *)zone = (struct timezone){0};
    int status = clock_gettime(CLOCK_REALTIME, &now);
    *time = (struct timeval){now.tv_sec, now.tv_nsec / 1000};
    return status;
}

REPLACEABLE int timespec_get(struct timespec *time, int base)
{
    return base == TIME_UTC && clock_gettime(CLOCK_REALTIME, time) == 0 ? base : 0;
}

REPLACEABLE clock_t clock(void)
{
    struct timespec now;
    if (clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now))
        return -1;
    return now.tv_sec * CLOCKS_PER_SEC + now.tv_nsec / (NS_PER_SECOND / CLOCKS_PER_SEC);
}

// NOLINTEND(readability-inconsistent-declaration-parameter-name)
