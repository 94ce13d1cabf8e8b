#include "sim/check/footprint.h"

#include "sim/exec/lanes.h"

enum { FIRST_CAPACITY = 1024 };

static int compare_spans(const void *left, const void *right)
{
    const struct byte_span *a = left, *b = right;
    return (a->address > b->address) - (a->address < b->address);
}

/* Returns false if the span starts outside the last one and does not follow it at once. */
static bool extend_last(struct byte_spans *spans, struct byte_span span)
{
    struct byte_span *last = spans->list.count ? &LIST_LAST(&spans->list) : NULL;
    if (!last || span.address - last->address > last->bytes)
        return false;
    last->bytes = MAX(last->bytes, span.address - last->address + span.bytes);
    return true;
}

static void merge(struct byte_spans *spans)
{
    uint32_t count = spans->list.count;
    if (count)
        qsort(spans->list.items, count, sizeof *spans->list.items, compare_spans);
    spans->list.count = 0;
    for (uint32_t i = 0; i < count; i++)
        if (!extend_last(spans, spans->list.items[i]))
            spans->list.items[spans->list.count++] = spans->list.items[i];
}

/* A full list is merged before it grows, so it stays in proportion to the result. */
static void add(struct byte_spans *spans, struct byte_span span)
{
    if (extend_last(spans, span))
        return;
    if (spans->list.count == spans->list.capacity) {
        merge(spans);
        LIST_RESERVE(&spans->list, MAX(spans->list.count, FIRST_CAPACITY));
    }
    LIST_PUSH(&spans->list, span);
}

static void observe_sm(void *self, UNUSED const struct sm *sm, const struct event_buffer *events)
{
    struct footprint_spans *footprint = self;
    for (const struct event *event = NULL; (event = event_next(events, event));) {
        const struct access_event *access = (const struct access_event *)event;
        if (event->kind != EVENT_ACCESS || !access->allocation)
            continue;
        struct byte_spans *spans = access->kind == ACCESS_LOAD ? &footprint->reads : &footprint->writes;
        uint64_t first = access->allocation->address + (uint64_t)access->first;
        if (access->is_consecutive)
            add(spans, (struct byte_span){first, (uint64_t)WARP_SIZE * access->lane_bytes});
        else
            FOR_ACTIVE_LANES (lane, event->mask)
                add(spans, (struct byte_span){first + (uint64_t)access->deltas[lane], access->lane_bytes});
    }
}

static void end_launch(void *self, UNUSED struct findings *findings)
{
    struct footprint_spans *footprint = self;
    merge(&footprint->reads);
    merge(&footprint->writes);
}

struct observer footprint_observer(struct footprint_spans *footprint)
{
    return (struct observer){footprint, WATCH(EVENT_ACCESS), .observe_sm = observe_sm,
                             .end_launch = end_launch};
}

void footprint_spans_free(struct footprint_spans *footprint)
{
    LIST_FREE(&footprint->reads.list);
    LIST_FREE(&footprint->writes.list);
}
