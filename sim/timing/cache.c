/* Storage for cache tags. */
#include "sim/timing/cache.h"

#include <stdlib.h>
#include <sys/mman.h>

#include "isa/alloc.h"

void tag_store_reset(struct tag_store *store, size_t count)
{
    tag_store_free(store);
    if (count == 0)
        return;
    void *pages =
        mmap(NULL, count * sizeof *store->lines, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    bool is_mapped = pages != MAP_FAILED;
    *store =
        (struct tag_store){is_mapped ? pages : alloc_zeroed(count, sizeof *store->lines), count, is_mapped};
}

void tag_store_free(struct tag_store *store)
{
    if (store->is_mapped)
        munmap(store->lines, store->count * sizeof *store->lines);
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
