/* Brings the requests that the SMs sent to one partition into the order of cycle, SM and sequence. */
#pragma once

#include "sim/timing/agenda.h"
#include "sim/timing/l2.h"

struct partition {
    _Alignas(64) LIST(struct request *) gathered;
    LIST(struct request *) ordered;
};

/* `links` are in the order of their SMs; the epoch began at `start`. */
void partition_serve(struct partition *partition, uint32_t index, struct l2 *l2, struct link *const *links,
                     uint32_t link_count, uint64_t start);
void partition_destroy(struct partition *partition);
