/* Storage for cache tags. */
#include "sim/timing/cache.h"

#include <stdlib.h>

#include "isa/alloc.h"
#include "sim/core/pages.h"

void tag_store_reset(struct tag_store *store, size_t count, bool is_dense)
{
    tag_store_free(store);
    if (count == 0)
        return;
    void *pages = pages_map(count * sizeof *store->lines, is_dense);
    *store =
        (struct tag_store){pages ? pages : alloc_zeroed(count, sizeof *store->lines), count, pages != NULL};
}

void tag_store_free(struct tag_store *store)
{
    if (store->is_mapped)
        pages_unmap(store->lines, store->count * sizeof *store->lines);
    else
        free(store->lines);
    *store = (struct tag_store){0};
}

struct cache cache_make(struct cache_line **lines, uint64_t bytes, uint32_t ways,
                        const struct gpu_config *config)
{
    uint64_t count = bytes / LINE_BYTES;
    if (count == 0)
        return (struct cache){0};
    ways = (uint32_t)MIN(ways, count);
    struct cache cache = {*lines, (uint32_t)(count / ways), ways,
                          replacement_policies[config->cache_replacement]};
    *lines += count;
    return cache;
}
