/* The session's state, shared by the files of this folder. */
#pragma once

#include "sim/host/session.h"
#include "tools/common/device.h"
#include "tools/common/whole_program.h"

struct host_options {
    struct device_choices device;
    const char *json, *report;
    struct words kernels;
    uint64_t threads, max_instructions;
    bool functional, as_written, quiet, help;
    struct program_choices program;
    struct tracing tracing;
};

struct session {
    struct host_options options;
    struct simt_device *devices[MOST_DEVICES];
    struct simt_activity *activities;
    size_t activity_count;
    struct simt_finding *findings; /* those that belong to no single launch */
    size_t finding_count;
    const struct simt_result *first_traced;
    struct simt_report *report; /* NULL without --report */
    bool has_failed;            /* a checker found something */
};

extern struct session session;

static inline uint64_t least(uint64_t a, uint64_t b)
{
    return a < b ? a : b;
}

static inline uint64_t most(uint64_t a, uint64_t b)
{
    return a > b ? a : b;
}

/* options.c. Returns false after a message. */
bool host_options_read(struct host_options *options, const char *text);

/* launch.c */
void kernel_output_flush(void);
/* A GPU loses what kernels print if the program never waits for them. We show it on standard error. */
void kernel_output_abandon(void);

/* schedule.c */
void schedule_start(void);
/* Gives the activity its place after all that the order names, and keeps it. A kernel occupies `sms` SMs. */
session_ticket schedule_activity(struct session_order order, struct simt_activity activity,
                                 uint64_t duration_ns, uint64_t sms);
/* The program has computed for so long since its last call. */
void schedule_host_work(uint64_t nanoseconds);
/* How long the host has spent in calls, in simulated time. */
uint64_t schedule_time_in_calls(void);

/* races.c: these do nothing without --check. */
struct footprint {
    const struct simt_span *reads, *writes;
    size_t read_count, write_count;
};

void races_note_order(session_ticket ticket, struct session_order order);
/* For the latest ticket, which is that of the latest activity. */
void races_check(session_ticket ticket, struct footprint footprint);
void races_note_wait(session_ticket ticket);

/* clocks.c: around the time that the simulator takes. Stopping returns how long the program has computed
 * since the clocks were resumed. */
uint64_t clocks_stop(void);
void clocks_resume(void);

/* reports.c: returns false if a file could not be written. */
bool reports_write(void);
