/* Commands and their events. A command is carried out at once and gets its place on the timeline, unless a
 * user event holds it back. */
#include <unistd.h>

#include "sim/opencl/objects.h"

enum { POLL_MICROSECONDS = 200 };

/* Commands that are held back, oldest first. The list holds them. */
static cl_event first_pending;

static void destroy_event(void *self)
{
    cl_event event = self;
    while (event->callbacks) {
        struct event_callback *callback = event->callbacks;
        event->callbacks = callback->next;
        free(callback);
    }
    object_drop(event->queue);
}

static bool is_in_order(cl_command_queue queue)
{
    return !(queue->properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
}

static bool follows_whole_queue(cl_event event)
{
    bool is_point = event->command.type == CL_COMMAND_MARKER || event->command.type == CL_COMMAND_BARRIER;
    return is_in_order(event->queue) || (is_point && !event->wait_count);
}

static bool is_ready(cl_event event)
{
    for (cl_uint i = 0; i < event->wait_count; i++)
        if (!event->waits[i]->is_decided)
            return false;
    for (cl_event earlier = first_pending; earlier != event; earlier = earlier->next_pending)
        if (earlier->queue == event->queue &&
            (follows_whole_queue(event) || earlier->command.type == CL_COMMAND_BARRIER))
            return false;
    return true;
}

static void run_callbacks(cl_event event)
{
    while (event->is_decided && event->callbacks) {
        struct event_callback callback = *event->callbacks;
        free(event->callbacks);
        event->callbacks = callback.next;
        callback.call(event, event->failure ? event->failure : callback.status, callback.user_data);
    }
}

static void add_to_queue(cl_event event)
{
    cl_command_queue queue = event->queue;
    if (follows_whole_queue(event))
        queue->ticket_count = 0;
    if (is_in_order(queue) || event->command.type == CL_COMMAND_BARRIER) {
        queue->barrier = event->ticket;
        return;
    }
    session_ticket *tickets = realloc(queue->tickets, (queue->ticket_count + 1) * sizeof *tickets);
    if (!tickets)
        abort();
    tickets[queue->ticket_count++] = event->ticket;
    queue->tickets = tickets;
}

static void carry_out(cl_event event)
{
    cl_command_queue queue = event->queue;
    session_ticket *after = cl_alloc(1 + event->wait_count + queue->ticket_count, sizeof *after);
    size_t count = 0;
    after[count++] = queue->barrier;
    for (size_t i = 0; follows_whole_queue(event) && i < queue->ticket_count; i++)
        after[count++] = queue->tickets[i];
    for (cl_uint i = 0; i < event->wait_count; i++) {
        after[count++] = event->waits[i]->ticket;
        if (event->waits[i]->failure)
            event->failure = CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST;
    }
    struct session_order order = {queue->device->index, queue->name, after, count};
    if (event->command.run && !event->failure)
        event->failure = event->command.run(event->command.work, order, &event->ticket);
    else
        event->ticket = session_mark(order);
    free(after);
    if (event->ticket)
        add_to_queue(event);
}

static void decide(cl_event event)
{
    carry_out(event);
    event->is_decided = true;
    if (event->command.release)
        event->command.release(event->command.work);
    for (cl_uint i = 0; i < event->wait_count; i++)
        object_drop(event->waits[i]);
    free(event->waits);
    run_callbacks(event);
}

/* A callback may enqueue, so the search starts afresh after each command. */
static void run_ready_commands(void)
{
    for (cl_event *link = &first_pending; *link;) {
        cl_event event = *link;
        if (!is_ready(event)) {
            link = &event->next_pending;
            continue;
        }
        *link = event->next_pending;
        decide(event);
        object_drop(event);
        link = &first_pending;
    }
}

static cl_int wait_for(cl_event event)
{
    object_hold(event);
    /* Another thread must be able to complete the user event that holds this one back. */
    while (!event->is_decided) {
        const char *outer = session_enter(__func__), *none = NULL;
        session_leave(&outer);
        session_leave(&none);
        usleep(POLL_MICROSECONDS);
        session_enter(outer);
    }
    session_wait(event->ticket);
    cl_int status = event->object.context->has_faulted
                        ? REFUSE(CL_OUT_OF_RESOURCES, "a kernel of this context has faulted")
                    : event->failure
                        ? REFUSE(CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST, "the command has failed")
                        : CL_SUCCESS;
    object_drop(event);
    return status;
}

static cl_int check_waits(cl_context context, cl_uint count, const cl_event *waits)
{
    if (!count != !waits)
        return REFUSE(CL_INVALID_EVENT_WAIT_LIST, "the wait list and its length do not agree");
    for (cl_uint i = 0; i < count; i++) {
        cl_int status = object_check_in(waits[i], EVENT, context);
        if (status != CL_SUCCESS)
            return status == CL_INVALID_EVENT ? CL_INVALID_EVENT_WAIT_LIST : status;
    }
    return CL_SUCCESS;
}

cl_int enqueue(cl_command_queue queue, struct command command, SIMT_CL_EVENTS)
{
    cl_int status = check_waits(queue->object.context, wait_count, waits);
    if (status != CL_SUCCESS) {
        if (command.release)
            command.release(command.work);
        return status;
    }
    cl_event created = object_create(EVENT, sizeof *created, queue->object.context, destroy_event);
    created->queue = object_hold(queue);
    created->command = command;
    created->waits = cl_alloc(wait_count, sizeof(cl_event));
    for (; created->wait_count < wait_count; created->wait_count++)
        created->waits[created->wait_count] = object_hold(waits[created->wait_count]);
    cl_event *end = &first_pending;
    while (*end)
        end = &(*end)->next_pending;
    *end = object_hold(created);
    run_ready_commands();

    bool was_refused = created->is_decided && !created->ticket;
    status = was_refused ? created->failure : command.is_blocking ? wait_for(created) : CL_SUCCESS;
    if (event && status == CL_SUCCESS)
        *event = created;
    else
        clReleaseEvent(created);
    return status;
}

cl_int clWaitForEvents(cl_uint count, const cl_event *events)
{
    SESSION_CALL();
    if (!count || !events)
        return REFUSE(CL_INVALID_VALUE, "the list of events is empty");
    TRY(object_check(events[0], EVENT));
    for (cl_uint i = 1; i < count; i++)
        TRY(object_check_in(events[i], EVENT, events[0]->object.context));
    cl_int status = CL_SUCCESS;
    for (cl_uint i = 0; i < count; i++)
        if (wait_for(events[i]) != CL_SUCCESS)
            status = CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST;
    return status;
}

cl_event clCreateUserEvent(cl_context context, cl_int *error)
{
    SESSION_CALL();
    cl_event event = NULL;
    cl_int status = object_check(context, CONTEXT);
    if (status == CL_SUCCESS) {
        event = object_create(EVENT, sizeof *event, context, destroy_event);
        event->command.type = CL_COMMAND_USER;
    }
    return CREATED(event, status);
}

cl_int clSetUserEventStatus(cl_event event, cl_int status)
{
    SESSION_CALL();
    TRY(object_check(event, EVENT));
    if (event->queue)
        return REFUSE(CL_INVALID_EVENT, "the event is a command's, not a user event");
    if (status > CL_COMPLETE)
        return REFUSE(CL_INVALID_VALUE, "the status must be CL_COMPLETE or negative");
    if (event->is_decided)
        return REFUSE(CL_INVALID_OPERATION, "the event has its status already");
    event->is_decided = true;
    event->failure = status;
    object_hold(event);
    run_callbacks(event);
    object_drop(event);
    run_ready_commands();
    return CL_SUCCESS;
}

cl_int clSetEventCallback(cl_event event, cl_int status, simt_cl_event_callback *call, void *user_data)
{
    SESSION_CALL();
    TRY(object_check(event, EVENT));
    if (!call || status < CL_COMPLETE || status > CL_SUBMITTED)
        return REFUSE(CL_INVALID_VALUE, "it needs a function, and CL_SUBMITTED, CL_RUNNING or CL_COMPLETE");
    struct event_callback callback = {event->callbacks, call, status, user_data};
    event->callbacks = cl_copy(&callback, sizeof callback);
    object_hold(event);
    run_callbacks(event);
    object_drop(event);
    return CL_SUCCESS;
}

static cl_int status_of(cl_event event)
{
    if (!event->is_decided)
        return event->queue ? CL_QUEUED : CL_SUBMITTED;
    return event->failure ? event->failure : session_poll(event->ticket) ? CL_COMPLETE : CL_RUNNING;
}

cl_int clGetEventInfo(cl_event event, cl_event_info query, SIMT_CL_ANSWER)
{
    SESSION_CALL();
    TRY(object_check(event, EVENT));
    switch (query) {
    case CL_EVENT_COMMAND_QUEUE:
        return ANSWER(cl_command_queue, event->queue);
    case CL_EVENT_CONTEXT:
        return ANSWER(cl_context, event->object.context);
    case CL_EVENT_COMMAND_TYPE:
        return ANSWER(cl_command_type, event->command.type);
    case CL_EVENT_COMMAND_EXECUTION_STATUS:
        return ANSWER(cl_int, status_of(event));
    case CL_EVENT_REFERENCE_COUNT:
        return ANSWER(cl_uint, event->object.references);
    default:
        return UNKNOWN_QUERY;
    }
}

cl_int clGetEventProfilingInfo(cl_event event, cl_profiling_info query, SIMT_CL_ANSWER)
{
    SESSION_CALL();
    TRY(object_check(event, EVENT));
    if (!event->queue || !(event->queue->properties & CL_QUEUE_PROFILING_ENABLE))
        return REFUSE(CL_PROFILING_INFO_NOT_AVAILABLE, "the event's queue lacks CL_QUEUE_PROFILING_ENABLE");
    if (!event->is_decided || event->failure)
        return REFUSE(CL_PROFILING_INFO_NOT_AVAILABLE, "the command is not complete");
    struct session_times times = session_times(event->ticket);
    switch (query) {
    case CL_PROFILING_COMMAND_QUEUED:
    case CL_PROFILING_COMMAND_SUBMIT:
        return ANSWER(cl_ulong, times.queued);
    case CL_PROFILING_COMMAND_START:
        return ANSWER(cl_ulong, times.start);
    case CL_PROFILING_COMMAND_END:
        return ANSWER(cl_ulong, times.end);
    default:
        return UNKNOWN_QUERY;
    }
}
