/* The host takes as long as several epochs to clear a fresh huge page, and all threads wait for it. So while
 * a launch stores to one page after another, the threads clear the next ones side by side: about as many as
 * have been stored to, since memory that a kernel never touches should cost nothing. */
#include "sim/engine/simulation.h"
#include "sim/engine/thread_pool.h"

static void touch_page(void *context, uint32_t task, UNUSED unsigned thread)
{
    const struct page_stream *stream = context;
    pages_touch(stream->allocation->host + (stream->ready_end + task) * HUGE_PAGE_BYTES);
}

void prepare_fresh_pages(struct simulation *simulation)
{
    unsigned threads = thread_pool_count(simulation->device->threads);
    if (threads == 1 || simulation->storing_count == 0)
        return;
    struct page_stream *stream = &simulation->page_stream;
    const struct store_log *sample = &simulation->storing[0]->log;
    const struct allocation *allocation = sample->last_allocation;
    uint64_t page = (uint64_t)(LIST_LAST(&sample->entries).line - allocation->host) / HUGE_PAGE_BYTES;
    if (allocation != stream->allocation || page < stream->first || page > stream->ready_end)
        *stream = (struct page_stream){allocation, page, page + 1};
    if (page < stream->ready_end)
        return;
    uint64_t left = divide_up(allocation->bytes, HUGE_PAGE_BYTES) - page;
    uint32_t count = (uint32_t)MIN(MIN(page - stream->first + 2, left), threads);
    thread_pool_run(simulation->device->threads, touch_page, stream, count);
    stream->ready_end += count;
}
