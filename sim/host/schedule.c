/* The timeline. Work starts once it is submitted, what it follows has ended, and an engine is free: a copy
 * engine, or enough SMs. Kernels that overlap do not slow each other.
 *
 * While the devices are idle, the time that the program spends computing is left out, so that a timeline is
 * the same in every run. Events do count it, since programs time their CPU code with them. */
#include "sim/host/state.h"

enum {
    SHORTEST_HOST_WORK_NS = 1000000, /* less than this is the noise of the machine */
    POLL_FRACTION = 8,
};

/* Identical units, as the times at which they become free, earliest first. */
struct engine {
    uint64_t *free_at;
    uint64_t count;
};

struct engines {
    struct engine sms, copiers[2];
};

struct entry {
    struct session_times times;
    uint64_t left_out_ns; /* when it was submitted */
};

static struct {
    uint64_t now, busy_until; /* the host's time, and the end of all work */
    uint64_t overlapped_ns, left_out_ns;
    struct entry *entries; /* by ticket */
    session_ticket count;
    struct engines engines[MOST_DEVICES];
    uint64_t call_ns, copy_ns, copy_engines, pinned_mb, pageable_mb, dram_mb;
} schedule;

static struct engine engine_create(uint64_t count)
{
    return (struct engine){lasting_alloc(count, sizeof(uint64_t)), count};
}

/* Returns the start. Of the units that are free by then, it takes those that became free last. */
static uint64_t engine_book(struct engine *engine, uint64_t units, uint64_t ready, uint64_t duration)
{
    uint64_t *free_at = engine->free_at;
    units = least(units, engine->count);
    uint64_t start = most(ready, free_at[units - 1]), place = units;
    while (place < engine->count && free_at[place] <= start)
        place++;
    for (; place < engine->count && free_at[place] <= start + duration; place++)
        free_at[place - units] = free_at[place];
    for (uint64_t i = place - units; i < place; i++)
        free_at[i] = start + duration;
    return start;
}

static session_ticket add_entry(uint64_t start, uint64_t end)
{
    schedule.entries = host_grow(schedule.entries, schedule.count, sizeof *schedule.entries);
    schedule.entries[schedule.count] = (struct entry){{schedule.now, start, end}, schedule.left_out_ns};
    schedule.busy_until = most(schedule.busy_until, end);
    return schedule.count++;
}

void schedule_start(void)
{
    uint64_t sms = session_setting("compute_capability") >= 20 ? session_setting("sm_count") : 1;
    for (unsigned i = 0; i < session_device_count(); i++)
        schedule.engines[i] = (struct engines){engine_create(sms), {engine_create(1), engine_create(1)}};
    schedule.call_ns = session_setting("host_call_ns");
    schedule.copy_ns = session_setting("copy_latency_ns");
    schedule.copy_engines = session_setting("copy_engines");
    schedule.pinned_mb = session_setting("pinned_mb_per_second");
    schedule.pageable_mb = session_setting("pageable_mb_per_second");
    schedule.dram_mb = most(session_setting("dram_gb_per_second"), 1) * 1000;
    add_entry(0, 0);
}

static uint64_t ready_time(struct session_order order)
{
    uint64_t ready = schedule.now;
    for (size_t i = 0; i < order.after_count; i++)
        ready = most(ready, schedule.entries[order.after[i]].times.end);
    return ready;
}

static struct engine *engine_for(struct engines *engines, enum simt_activity_kind kind)
{
    if (!schedule.copy_engines || (kind != SIMT_ACTIVITY_TO_DEVICE && kind != SIMT_ACTIVITY_TO_HOST))
        return &engines->sms;
    return &engines->copiers[kind == SIMT_ACTIVITY_TO_HOST && schedule.copy_engines > 1];
}

session_ticket schedule_activity(struct session_order order, struct simt_activity activity,
                                 uint64_t duration_ns, uint64_t sms)
{
    schedule.now += schedule.call_ns;
    struct engine *engine = engine_for(&schedule.engines[order.device], activity.kind);
    activity.device = order.device;
    activity.queue = order.queue;
    activity.start_ns = engine_book(engine, sms, ready_time(order), duration_ns);
    activity.end_ns = activity.start_ns + duration_ns;
    session.activities = host_grow(session.activities, session.activity_count, sizeof activity);
    session.activities[session.activity_count++] = activity;
    session_ticket ticket = add_entry(activity.start_ns, activity.end_ns);
    races_note_order(ticket, order);
    return ticket;
}

static uint64_t transfer_ns(struct session_transfer transfer)
{
    uint64_t mb_per_second = transfer.kind == SIMT_ACTIVITY_FILL        ? schedule.dram_mb
                             : transfer.kind == SIMT_ACTIVITY_ON_DEVICE ? schedule.dram_mb / 2
                             : transfer.is_pinned                       ? schedule.pinned_mb
                                                                        : schedule.pageable_mb;
    return schedule.copy_ns + transfer.bytes * 1000 / mb_per_second;
}

session_ticket session_transfer(struct session_order order, struct session_transfer transfer)
{
    struct simt_activity activity = {transfer.kind, .bytes = transfer.bytes, .is_pinned = transfer.is_pinned};
    bool is_on_device = transfer.kind == SIMT_ACTIVITY_FILL || transfer.kind == SIMT_ACTIVITY_ON_DEVICE;
    uint64_t sms = is_on_device && schedule.copy_engines ? 1 + transfer.bytes / 4096 : UINT64_MAX;
    session_ticket ticket = schedule_activity(order, activity, transfer_ns(transfer), sms);
    races_check(ticket, (struct footprint){&transfer.read, &transfer.written, transfer.read.bytes != 0,
                                           transfer.written.bytes != 0});
    return ticket;
}

session_ticket session_mark(struct session_order order)
{
    schedule.now += schedule.call_ns;
    uint64_t ready = ready_time(order);
    session_ticket ticket = add_entry(ready, ready);
    races_note_order(ticket, order);
    return ticket;
}

void session_wait(session_ticket ticket)
{
    schedule.now = most(schedule.now, schedule.entries[ticket].times.end);
    races_note_wait(ticket);
    kernel_output_flush();
}

bool session_poll(session_ticket ticket)
{
    uint64_t end = schedule.entries[ticket].times.end;
    schedule.now += most(schedule.call_ns, 1);
    if (schedule.now < end) {
        schedule.now += (end - schedule.now) / POLL_FRACTION;
        return false;
    }
    session_wait(ticket);
    return true;
}

struct session_times session_times(session_ticket ticket)
{
    struct entry entry = schedule.entries[ticket];
    return (struct session_times){entry.times.queued + entry.left_out_ns,
                                  entry.times.start + entry.left_out_ns, entry.times.end + entry.left_out_ns};
}

void schedule_host_work(uint64_t nanoseconds)
{
    if (nanoseconds < SHORTEST_HOST_WORK_NS)
        return;
    uint64_t overlapped = least(nanoseconds, most(schedule.busy_until, schedule.now) - schedule.now);
    schedule.now += overlapped;
    schedule.overlapped_ns += overlapped;
    schedule.left_out_ns += nanoseconds - overlapped;
}

uint64_t schedule_time_in_calls(void)
{
    return schedule.now - schedule.overlapped_ns;
}
