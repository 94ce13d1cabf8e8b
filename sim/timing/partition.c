/* Gathers and sorts an epoch's requests. The sort is stable, and each link's requests are in order already.
 */
#include "sim/timing/partition.h"

enum { PREFETCH_DISTANCE = 6 };

static void sort_by_cycle(struct partition *partition, uint64_t start)
{
    uint32_t places[MAX_EPOCH_CYCLES + 1] = {0};
    LIST_FOR_EACH (request, &partition->gathered)
        places[(*request)->cycle - start + 1]++;
    for (unsigned cycle = 0; cycle < MAX_EPOCH_CYCLES; cycle++)
        places[cycle + 1] += places[cycle];
    LIST_RESERVE(&partition->ordered, partition->gathered.count);
    LIST_FOR_EACH (request, &partition->gathered)
        partition->ordered.items[places[(*request)->cycle - start]++] = *request;
}

void partition_serve(struct partition *partition, uint32_t index, struct l2 *l2, struct link *const *links,
                     uint32_t link_count, uint64_t start)
{
    uint32_t senders = 0;
    partition->gathered.count = 0;
    for (uint32_t i = 0; i < link_count; i++) {
        const struct link *link = links[i];
        if (link->sent.count == 0)
            continue;
        senders += link->first_sent[index] < link->first_sent[index + 1];
        for (uint32_t at = link->first_sent[index]; at < link->first_sent[index + 1]; at++) {
            __builtin_prefetch(&link->sent.items[at]);
            LIST_PUSH(&partition->gathered, &link->sent.items[at]);
        }
    }
    if (senders > 1)
        sort_by_cycle(partition, start);
    struct request **requests = senders > 1 ? partition->ordered.items : partition->gathered.items;
    uint32_t count = partition->gathered.count;
    for (uint32_t i = 0; i < count + PREFETCH_DISTANCE; i++) {
        if (i < count)
            l2_prefetch(l2, requests[i]);
        if (i >= PREFETCH_DISTANCE)
            l2_answer(l2, requests[i - PREFETCH_DISTANCE]);
    }
}

void partition_destroy(struct partition *partition)
{
    LIST_FREE(&partition->gathered);
    LIST_FREE(&partition->ordered);
}
