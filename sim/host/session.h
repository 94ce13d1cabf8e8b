/* What the CUDA and OpenCL host APIs share: the one session of a program, with its options, devices,
 * timeline and reports (docs/host-programs.md). Unlike the library, it prints and has state.
 *
 * Work is carried out when it is submitted, so memory is always up to date. Only its place on the timeline
 * lies in the future. */
#pragma once

#include "tools/common/tool.h"

/* Put this first in every API function. It holds the session's recursive lock and stops the program's clocks
 * until the function returns. The first call reads SIMT_OPTIONS, and ends the program if they are wrong. */
#define SESSION_CALL() \
    __attribute__((cleanup(session_leave), unused)) const char *session_caller_ = session_enter(__func__)

const char *session_enter(const char *function);
void session_leave(const char *const *outer_function);

/* Returns a failure to the caller. In each API, success is 0. */
#define TRY(call)                     \
    do {                              \
        __auto_type status_ = (call); \
        if (status_ != 0)             \
            return status_;           \
    } while (0)

/* Zeroed, and never NULL. */
void *host_allocate(size_t bytes) __attribute__((returns_nonnull));
/* Makes room for one more item in a heap array that has grown only through this function. */
void *host_grow(void *items, size_t count, size_t item_bytes);

/* ---- Devices ---- */

unsigned session_device_count(void);
struct simt_device *session_device(unsigned index);
/* The number of a setting that exists. All devices have the same. */
uint64_t session_setting(const char *key);
bool session_is_checking(void);

/* ---- Messages ---- */

/* Says why the present API function fails, and adds whatever the library has put in tool_log(). */
void session_explain(const char *format, ...) PRINTF_LIKE(1);
/* For a buffer that was never released. Listed at exit with --check. */
void session_report_leak(const char *name, uint64_t bytes);
/* `report` runs at exit, before the tables, to call session_report_leak. */
void session_on_exit(void (*report)(void));

/* ---- The timeline ---- */

/* Names a launch, transfer or mark for as long as the program runs. 0 is one that ended long ago. */
typedef uint32_t session_ticket;

/* Where work goes, and what it must follow. For an in-order queue, that includes the queue's last ticket. */
struct session_order {
    unsigned device;
    const char *queue; /* as in "stream 2"; kept */
    const session_ticket *after;
    size_t after_count;
};

struct session_transfer {
    enum simt_activity_kind kind; /* any but SIMT_ACTIVITY_KERNEL */
    uint64_t bytes;
    bool is_pinned;
    struct simt_span read, written; /* in device memory, for the race check; empty if there is none */
};

/* Runs a kernel. Set the shape, the arguments and what else the API decides; the session adds what the user
 * chose, and prints findings and traces. Returns 0 if it cannot start, with the reason in tool_log().
 * `*fault` becomes the finding that stopped the kernel, or NULL. */
session_ticket session_launch(struct session_order order, struct simt_image *image,
                              const struct simt_kernel *kernel, struct simt_launch_options options,
                              const struct simt_finding **fault);
/* Books the time of a copy or fill. The caller moves the bytes. */
session_ticket session_transfer(struct session_order order, struct session_transfer transfer);
/* A point that follows all that the order names: an event, a marker or a barrier. */
session_ticket session_mark(struct session_order order);

/* The host waits for the ticket. What kernels have printed appears on standard output. */
void session_wait(session_ticket ticket);
/* Whether it has ended. Asking lets time pass, so a loop that polls comes to an end. */
bool session_poll(session_ticket ticket);

/* Nanoseconds, as a program's events report them. */
struct session_times {
    uint64_t queued, start, end;
};

struct session_times session_times(session_ticket ticket);
