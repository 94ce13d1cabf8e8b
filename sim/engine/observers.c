/* Hands a launch's events to its observers. */
#include "sim/engine/simulation.h"
#include "sim/engine/thread_pool.h"

/* SMs are advanced and observed a few at a time, so that only so many hold a buffer. */
enum { BUFFERS_PER_THREAD = 4 };

enum { CACHED_WORDS = 2048 };

#define FOR_EACH_OBSERVER(observer, simulation, hook)                                                     \
    for (const struct observer *observer = (simulation)->request->observers;                              \
         observer && observer < (simulation)->request->observers + (simulation)->request->observer_count; \
         observer++)                                                                                      \
        if (observer->hook)

static bool watches_sm(const struct observer *observer, const struct sm *sm)
{
    return !observer->sm_limit || sm->index < observer->sm_limit;
}

void observers_begin_launch(struct simulation *simulation)
{
    uint32_t watched_sms = 0;
    for (uint32_t i = 0; i < simulation->sm_count; i++) {
        struct sm *sm = simulation->sms[i];
        FOR_EACH_OBSERVER (observer, simulation, watched) {
            sm->watched |= watches_sm(observer, sm) ? observer->watched : 0;
            sm->copied_block = MAX(sm->copied_block, observer->copied_block);
        }
        watched_sms += sm->watched != 0;
    }
    unsigned threads = thread_pool_count(simulation->device->threads);
    uint32_t buffers = threads > 1 ? threads * BUFFERS_PER_THREAD : 1;
    simulation->batch_size = watched_sms > buffers ? buffers : simulation->sm_count;
    if (watched_sms)
        simulation->event_buffers = alloc_zeroed(simulation->batch_size, sizeof(struct padded_event_buffer));
    FOR_EACH_OBSERVER (observer, simulation, begin_launch)
        observer->begin_launch(observer->self, &simulation->launch, simulation->sm_count);
}

void observers_digest_sm(const struct simulation *simulation, const struct sm *sm)
{
    FOR_EACH_OBSERVER (observer, simulation, digest_sm)
        if (watches_sm(observer, sm))
            observer->digest_sm(observer->self, sm, sm->events);
}

void observers_digest_early(const struct simulation *simulation, const struct sm *sm)
{
    if (sm->events->words.count < CACHED_WORDS)
        return;
    FOR_EACH_OBSERVER (observer, simulation, observe_sm)
        return;
    observers_digest_sm(simulation, sm);
    sm->events->words.count = 0;
}

void observers_observe_sm(const struct simulation *simulation, const struct sm *sm)
{
    if (!sm->watched)
        return;
    FOR_EACH_OBSERVER (observer, simulation, observe_sm)
        if (watches_sm(observer, sm))
            observer->observe_sm(observer->self, sm, sm->events);
    sm->events->words.count = 0;
}

void observers_end_epoch(const struct simulation *simulation)
{
    FOR_EACH_OBSERVER (observer, simulation, observe_commit)
        for (unsigned i = 0; i < COMMIT_PARTITIONS; i++)
            LIST_FOR_EACH (ordered, &simulation->partitions[i].entries)
                observer->observe_commit(observer->self, ordered->log, ordered->entry);
    FOR_EACH_OBSERVER (observer, simulation, end_epoch)
        observer->end_epoch(observer->self);
}

void observers_end_launch(struct simulation *simulation)
{
    FOR_EACH_OBSERVER (observer, simulation, end_launch)
        observer->end_launch(observer->self, &simulation->result->findings);
    for (uint32_t i = 0; simulation->event_buffers && i < simulation->batch_size; i++)
        LIST_FREE(&simulation->event_buffers[i].buffer.words);
    free(simulation->event_buffers);
}
