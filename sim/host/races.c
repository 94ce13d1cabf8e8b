/* Races between queues: two launches or transfers that touch the same bytes, one of them writing, with no
 * chain of queue order, events and host waits between them. Each is compared with the latest WINDOW. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "sim/host/state.h"

enum { WINDOW = 256, MOST_RACES = 20 };

struct step {
    bool follows[WINDOW]; /* by place in the window; only earlier tickets count */
    bool is_awaited;      /* the host has seen it end, so it precedes all that is submitted later */
    size_t activity;
    struct footprint footprint;
    struct simt_span own[2]; /* a transfer's footprint, which the caller does not keep */
};

static struct step steps[WINDOW];
static session_ticket latest;

static bool is_in_window(session_ticket ticket)
{
    return ticket && latest - ticket < WINDOW;
}

static session_ticket oldest(void)
{
    return latest < WINDOW ? 1 : latest - WINDOW + 1;
}

void races_note_order(session_ticket ticket, struct session_order order)
{
    if (!session_is_checking())
        return;
    latest = ticket;
    struct step *step = memset(&steps[ticket % WINDOW], 0, sizeof *step);
    for (size_t i = 0; i < order.after_count; i++) {
        session_ticket before = order.after[i];
        if (!is_in_window(before))
            continue;
        step->follows[before % WINDOW] = true;
        for (session_ticket earlier = oldest(); earlier < before; earlier++)
            step->follows[earlier % WINDOW] |= steps[before % WINDOW].follows[earlier % WINDOW];
    }
}

void races_note_wait(session_ticket ticket)
{
    if (!session_is_checking() || !is_in_window(ticket))
        return;
    steps[ticket % WINDOW].is_awaited = true;
    for (session_ticket earlier = oldest(); earlier < ticket; earlier++)
        steps[earlier % WINDOW].is_awaited |= steps[ticket % WINDOW].follows[earlier % WINDOW];
}

/* The first address in both lists, which are sorted, or 0. */
static uint64_t first_shared(const struct simt_span *a, size_t a_count, const struct simt_span *b,
                             size_t b_count)
{
    for (size_t i = 0, j = 0; i < a_count && j < b_count;) {
        if (a[i].address + a[i].bytes <= b[j].address)
            i++;
        else if (b[j].address + b[j].bytes <= a[i].address)
            j++;
        else
            return most(a[i].address, b[j].address);
    }
    return 0;
}

static const char *describe(const struct simt_activity *activity)
{
    return lasting_format("%s on %s", simt_activity_name(activity), activity->queue);
}

static void report(const struct step *earlier, const char *earlier_verb, const struct step *later,
                   const char *later_verb, uint64_t address)
{
    session.has_failed = true;
    if (session.finding_count == MOST_RACES)
        return;
    const struct simt_activity *second = &session.activities[later->activity];
    struct simt_device *device = session_device(second->device);
    const char *name = simt_buffer_name(device, address);
    const char *message = lasting_format(
        "%s %s byte %" PRIu64 " of '%s', which %s %s, and no event orders them", describe(second), later_verb,
        address - simt_find_buffer(device, address).address, name ? name : "a freed buffer",
        describe(&session.activities[earlier->activity]), earlier_verb);
    for (size_t i = 0; i < session.finding_count; i++)
        if (strcmp(session.findings[i].message, message) == 0)
            return;
    fail("race: %s", message);
    session.findings = host_grow(session.findings, session.finding_count, sizeof *session.findings);
    session.findings[session.finding_count++] = (struct simt_finding){"race", message, .file = ""};
}

static void compare(const struct step *earlier, const struct step *later)
{
    const struct footprint *a = &earlier->footprint, *b = &later->footprint;
    uint64_t both_write = first_shared(a->writes, a->write_count, b->writes, b->write_count);
    uint64_t later_reads = first_shared(a->writes, a->write_count, b->reads, b->read_count);
    uint64_t earlier_reads = first_shared(a->reads, a->read_count, b->writes, b->write_count);
    if (later_reads)
        report(earlier, "writes", later, "reads", later_reads);
    else if (both_write)
        report(earlier, "writes", later, "writes", both_write);
    else if (earlier_reads)
        report(earlier, "reads", later, "writes", earlier_reads);
}

void races_check(session_ticket ticket, struct footprint footprint)
{
    if (!session_is_checking())
        return;
    struct step *step = &steps[ticket % WINDOW];
    step->activity = session.activity_count - 1;
    const struct simt_activity *activity = &session.activities[step->activity];
    if (activity->kind != SIMT_ACTIVITY_KERNEL) {
        footprint.reads = memcpy(&step->own[0], footprint.reads, sizeof step->own[0]);
        footprint.writes = memcpy(&step->own[1], footprint.writes, sizeof step->own[1]);
    }
    step->footprint = footprint;
    for (session_ticket other = oldest(); other < ticket; other++) {
        const struct step *earlier = &steps[other % WINDOW];
        if (!earlier->is_awaited && !step->follows[other % WINDOW] &&
            session.activities[earlier->activity].device == activity->device)
            compare(earlier, step);
    }
}
