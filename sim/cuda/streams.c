/* Streams and events. The default stream is the legacy one: it follows every blocking stream, and they it. */
#include "sim/cuda/runtime.h"

enum { LEAST_PRIORITY = 0, GREATEST_PRIORITY = -5, ALL_EVENT_FLAGS = 7 };

struct stream {
    const char *name;
    session_ticket last;
    unsigned flags;
    int priority;
};

struct event {
    session_ticket ticket; /* 0 until it is recorded */
    unsigned flags;
};

/* The latest work of some streams, destroyed ones included. */
struct frontier {
    session_ticket *tickets;
    size_t count;
};

static struct stream default_stream = {.name = "the default stream"};
static _Thread_local cudaStream_t thread_stream;
static _Thread_local unsigned thread_stream_resets;
static unsigned stream_count, reset_count;
/* Since the default stream's latest work, and since the latest wait for the device. */
static struct frontier blocking_work, all_work;

static void frontier_replace(struct frontier *frontier, session_ticket old, session_ticket new)
{
    size_t place = frontier->count;
    while (place && frontier->tickets[place - 1] != old)
        place--;
    if (!place) {
        frontier->tickets = host_grow(frontier->tickets, frontier->count, sizeof new);
        place = ++frontier->count;
    }
    frontier->tickets[place - 1] = new;
}

cudaError_t stream_find(cudaStream_t handle, struct stream **stream)
{
    if (handle == cudaStreamPerThread) { // NOLINT(performance-no-int-to-ptr)
        if (!thread_stream || thread_stream_resets != reset_count)
            TRY(cudaStreamCreate(&thread_stream));
        thread_stream_resets = reset_count;
        handle = thread_stream;
    }
    *stream = (uintptr_t)handle <= 1 ? &default_stream : handle_object(handle, HANDLE_STREAM);
    return *stream ? cudaSuccess : cuda_remember(cudaErrorInvalidResourceHandle);
}

struct session_order stream_order(struct stream *stream)
{
    static session_ticket after[2];
    if (stream == &default_stream)
        return (struct session_order){0, stream->name, blocking_work.tickets, blocking_work.count};
    after[0] = stream->last;
    after[1] = stream->flags & cudaStreamNonBlocking ? 0 : default_stream.last;
    return (struct session_order){0, stream->name, after, COUNT_OF(after)};
}

void stream_append(struct stream *stream, session_ticket ticket)
{
    if (stream == &default_stream)
        blocking_work.count = 0;
    if (!(stream->flags & cudaStreamNonBlocking))
        frontier_replace(&blocking_work, stream->last, ticket);
    frontier_replace(&all_work, stream->last, ticket);
    stream->last = ticket;
}

static cudaError_t frontier_wait(const struct frontier *frontier)
{
    for (size_t i = 0; i < frontier->count; i++)
        session_wait(frontier->tickets[i]);
    return cuda_wait(0);
}

cudaError_t streams_wait_for_all(void)
{
    cudaError_t error = frontier_wait(&all_work);
    all_work.count = 0;
    return error;
}

void streams_reset(void)
{
    handle_destroy_all(HANDLE_STREAM);
    handle_destroy_all(HANDLE_EVENT);
    reset_count++;
}

cudaError_t cudaStreamCreateWithPriority(cudaStream_t *stream, unsigned flags, int priority)
{
    CUDA_CALL();
    REQUIRE(stream);
    if (flags > cudaStreamNonBlocking)
        return REFUSE(cudaErrorInvalidValue, "0x%x are not flags of a stream", flags);
    priority = priority > LEAST_PRIORITY      ? LEAST_PRIORITY
               : priority < GREATEST_PRIORITY ? GREATEST_PRIORITY
                                              : priority;
    *stream = handle_create(HANDLE_STREAM, sizeof(struct stream));
    struct stream *created = handle_object(*stream, HANDLE_STREAM);
    *created = (struct stream){lasting_format("stream %u", ++stream_count), 0, flags, priority};
    return cudaSuccess;
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t *stream, unsigned flags)
{
    CUDA_CALL();
    return cudaStreamCreateWithPriority(stream, flags, LEAST_PRIORITY);
}

cudaError_t cudaStreamCreate(cudaStream_t *stream)
{
    CUDA_CALL();
    return cudaStreamCreateWithFlags(stream, cudaStreamDefault);
}

cudaError_t cudaDeviceGetStreamPriorityRange(int *least, int *greatest)
{
    if (least)
        *least = LEAST_PRIORITY;
    if (greatest)
        *greatest = GREATEST_PRIORITY;
    return cudaSuccess;
}

cudaError_t cudaStreamGetFlags(cudaStream_t stream, unsigned *flags)
{
    CUDA_CALL();
    REQUIRE(flags);
    struct stream *found;
    TRY(stream_find(stream, &found));
    *flags = found->flags;
    return cudaSuccess;
}

cudaError_t cudaStreamGetPriority(cudaStream_t stream, int *priority)
{
    CUDA_CALL();
    REQUIRE(priority);
    struct stream *found;
    TRY(stream_find(stream, &found));
    *priority = found->priority;
    return cudaSuccess;
}

cudaError_t cudaStreamDestroy(cudaStream_t stream)
{
    CUDA_CALL();
    if (!handle_object(stream, HANDLE_STREAM))
        return cuda_remember(cudaErrorInvalidResourceHandle);
    handle_destroy(stream);
    return cudaSuccess;
}

cudaError_t cudaStreamSynchronize(cudaStream_t stream)
{
    CUDA_CALL();
    struct stream *found;
    TRY(stream_find(stream, &found));
    return found == &default_stream ? frontier_wait(&blocking_work) : cuda_wait(found->last);
}

/* Not being ready is an answer, so it does not become the last error. */
static cudaError_t query(session_ticket ticket)
{
    return session_poll(ticket) ? cuda_wait(ticket) : cudaErrorNotReady;
}

cudaError_t cudaStreamQuery(cudaStream_t stream)
{
    CUDA_CALL();
    struct stream *found;
    TRY(stream_find(stream, &found));
    for (size_t i = 0; found == &default_stream && i < blocking_work.count; i++)
        TRY(query(blocking_work.tickets[i]));
    return query(found->last);
}

/* All earlier work has been carried out, so the function can run at once. The host waits as it does. */
cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t function, void *data)
{
    {
        CUDA_CALL();
        REQUIRE(function);
        TRY(cudaStreamSynchronize(stream));
    }
    function(data);
    return cudaSuccess;
}

cudaError_t cudaStreamAddCallback(cudaStream_t stream, cudaStreamCallback_t callback, void *data,
                                  unsigned flags)
{
    {
        CUDA_CALL();
        REQUIRE(callback);
        if (flags)
            return REFUSE(cudaErrorInvalidValue, "the flags must be 0");
        TRY(cudaStreamSynchronize(stream));
    }
    callback(stream, cudaSuccess, data);
    return cudaSuccess;
}

static cudaError_t event_find(cudaEvent_t handle, struct event **event)
{
    *event = handle_object(handle, HANDLE_EVENT);
    return *event ? cudaSuccess : cuda_remember(cudaErrorInvalidResourceHandle);
}

cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned flags)
{
    CUDA_CALL();
    struct stream *waiting;
    struct event *awaited;
    TRY(stream_find(stream, &waiting));
    TRY(event_find(event, &awaited));
    if (flags)
        return REFUSE(cudaErrorInvalidValue, "the flags must be 0");
    session_ticket both[] = {session_mark(stream_order(waiting)), awaited->ticket};
    stream_append(waiting, session_mark((struct session_order){0, waiting->name, both, COUNT_OF(both)}));
    return cudaSuccess;
}

cudaError_t cudaEventCreateWithFlags(cudaEvent_t *event, unsigned flags)
{
    CUDA_CALL();
    REQUIRE(event);
    if (flags & ~ALL_EVENT_FLAGS)
        return REFUSE(cudaErrorInvalidValue, "0x%x are not flags of an event", flags);
    *event = handle_create(HANDLE_EVENT, sizeof(struct event));
    ((struct event *)handle_object(*event, HANDLE_EVENT))->flags = flags;
    return cudaSuccess;
}

cudaError_t cudaEventCreate(cudaEvent_t *event)
{
    CUDA_CALL();
    return cudaEventCreateWithFlags(event, cudaEventDefault);
}

cudaError_t cudaEventDestroy(cudaEvent_t event)
{
    CUDA_CALL();
    struct event *found;
    TRY(event_find(event, &found));
    handle_destroy(event);
    return cudaSuccess;
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream)
{
    CUDA_CALL();
    struct stream *recording;
    struct event *found;
    TRY(stream_find(stream, &recording));
    TRY(event_find(event, &found));
    found->ticket = session_mark(stream_order(recording));
    stream_append(recording, found->ticket);
    return cudaSuccess;
}

cudaError_t cudaEventSynchronize(cudaEvent_t event)
{
    CUDA_CALL();
    struct event *found;
    TRY(event_find(event, &found));
    return cuda_wait(found->ticket);
}

cudaError_t cudaEventQuery(cudaEvent_t event)
{
    CUDA_CALL();
    struct event *found;
    TRY(event_find(event, &found));
    return query(found->ticket);
}

cudaError_t cudaEventElapsedTime(float *milliseconds, cudaEvent_t start, cudaEvent_t end)
{
    CUDA_CALL();
    REQUIRE(milliseconds);
    struct event *first, *second;
    TRY(event_find(start, &first));
    TRY(event_find(end, &second));
    if (!first->ticket || !second->ticket)
        return REFUSE(cudaErrorInvalidResourceHandle, "the %s event was never recorded",
                      first->ticket ? "end" : "start");
    if ((first->flags | second->flags) & cudaEventDisableTiming)
        return REFUSE(cudaErrorInvalidResourceHandle, "an event was created with cudaEventDisableTiming");
    if (!session_poll(first->ticket) || !session_poll(second->ticket)) {
        session_explain("an event has not happened yet; call cudaEventSynchronize first");
        return cudaErrorNotReady;
    }
    int64_t elapsed = (int64_t)(session_times(second->ticket).end - session_times(first->ticket).end);
    *milliseconds = (float)((double)elapsed / 1e6);
    return cudaSuccess;
}
