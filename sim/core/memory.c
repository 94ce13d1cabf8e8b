#include "sim/core/memory.h"

#include "sim/core/pages.h"

enum {
    ALIGNMENT = 256,
    MAPPED_FROM_BYTES = 64 << 10, /* smaller storage comes from the host's heap */
    NARROW_GAP_BYTES = 64 << 10,
    REMEMBERED_FREES = 1024,
};

/* Any 32-bit index into a buffer of floats lands in the buffer or in its gap. */
#define GAP_BYTES (UINT64_C(1) << 35)
#define HEAP_GAP_BYTES (UINT64_C(1) << 16)
#define DENSE_UP_TO_BYTES (UINT64_C(1) << 30)
/* Once this much of the address space is used, gaps shrink, to stay clear of the host's own mappings. */
#define WIDE_GAPS_END (GLOBAL_START + (UINT64_C(1) << 44))

void memory_init(struct device_memory *memory, uint64_t capacity_bytes)
{
    *memory = (struct device_memory){
        .capacity_bytes = capacity_bytes,
        .next_global = GLOBAL_START,
        .next_narrow = NARROW_GLOBAL_START,
        .next_constant = CONSTANT_START,
    };
}

/* As the CUDA driver spaces buffers, which decides the L2 slices that a small table falls on. */
static uint64_t physical_bytes(uint64_t bytes)
{
    enum { SMALL_UNIT = 512, LARGE_UNIT = 2 << 20 };
    return round_up(MAX(bytes, 1), bytes > LARGE_UNIT / 2 ? LARGE_UNIT : SMALL_UNIT);
}

static uint64_t padded_bytes(uint64_t bytes)
{
    return round_up(MAX(bytes, 1), ALIGNMENT);
}

static uint8_t *create_storage(uint64_t bytes)
{
    if (bytes >= MAPPED_FROM_BYTES)
        return pages_map(bytes, bytes <= DENSE_UP_TO_BYTES);
    uint8_t *host = aligned_alloc(ALIGNMENT, padded_bytes(bytes));
    return host ? memset(host, 0, padded_bytes(bytes)) : NULL;
}

static void drop_storage(struct allocation *allocation)
{
    if (allocation->bytes >= MAPPED_FROM_BYTES)
        pages_unmap(allocation->host, allocation->bytes);
    else
        free(allocation->host);
    allocation->host = NULL;
    unwritten_free(&allocation->unwritten);
}

static void forget(struct allocation *allocation)
{
    drop_storage(allocation);
    free(allocation->name);
    free(allocation);
}

void memory_destroy(struct device_memory *memory)
{
    LIST_FOR_EACH (allocation, &memory->live)
        forget(*allocation);
    LIST_FOR_EACH (allocation, &memory->freed)
        forget(*allocation);
    LIST_FREE(&memory->live);
    LIST_FREE(&memory->textures.entries);
    LIST_FREE(&memory->freed);
}

/* Returns 0 if the range is used up. Addresses are never used twice, so a stale pointer always faults. */
static uint64_t take_addresses(uint64_t *next, uint64_t end, uint64_t bytes, uint64_t gap)
{
    uint64_t address = round_up(*next + gap, gap);
    if (address + bytes > end)
        return 0;
    *next = address + bytes;
    return address;
}

static uint64_t choose_address(struct device_memory *memory, uint64_t bytes, enum allocation_kind kind)
{
    if (kind == ALLOCATION_CONSTANT)
        return take_addresses(&memory->next_constant, PARAMETER_START, bytes, NARROW_GAP_BYTES);
    if (memory->is_narrow)
        return take_addresses(&memory->next_narrow, UINT32_MAX, bytes,
                              kind == ALLOCATION_HEAP ? ALIGNMENT : NARROW_GAP_BYTES);
    bool wide_gap = kind != ALLOCATION_HEAP && memory->next_global < WIDE_GAPS_END;
    return take_addresses(&memory->next_global, GENERIC_WINDOW, bytes, wide_gap ? GAP_BYTES : HEAP_GAP_BYTES);
}

/* How many live allocations start at or before the address. */
static uint32_t count_up_to(const struct device_memory *memory, uint64_t address)
{
    uint32_t low = 0, high = memory->live.count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (memory->live.items[middle]->address <= address)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

struct allocation *memory_allocate(struct device_memory *memory, uint64_t bytes, enum allocation_kind kind,
                                   const char *name)
{
    if (bytes > memory->capacity_bytes - memory->used_bytes)
        return NULL;
    struct allocation *allocation = alloc_zeroed(1, sizeof *allocation);
    *allocation = (struct allocation){
        .bytes = bytes,
        .physical = memory->next_physical,
        .host = create_storage(bytes),
        .kind = kind,
        .name = alloc_string(name),
    };
    allocation->address =
        kind == ALLOCATION_MANAGED ? (uintptr_t)allocation->host : choose_address(memory, bytes, kind);
    if (!allocation->host || !allocation->address) {
        forget(allocation);
        return NULL;
    }
    memory->next_physical += physical_bytes(bytes);
    memory->used_bytes += bytes;
    memory->heap_bytes += kind == ALLOCATION_HEAP ? heap_footprint(bytes) : 0;

    uint32_t place = count_up_to(memory, allocation->address);
    LIST_RESERVE(&memory->live, 1);
    struct allocation **items = memory->live.items;
    memmove(items + place + 1, items + place, (memory->live.count++ - place) * sizeof(struct allocation *));
    items[place] = allocation;
    return allocation;
}

void memory_release(struct device_memory *memory, struct allocation *allocation)
{
    uint32_t after = count_up_to(memory, allocation->address);
    struct allocation **items = memory->live.items;
    memmove(items + after - 1, items + after, (memory->live.count-- - after) * sizeof(struct allocation *));
    memory->used_bytes -= allocation->bytes;
    memory->heap_bytes -= allocation->kind == ALLOCATION_HEAP ? heap_footprint(allocation->bytes) : 0;

    drop_storage(allocation);
    if (memory->freed.count < REMEMBERED_FREES) {
        LIST_PUSH(&memory->freed, allocation);
    } else {
        struct allocation **oldest = &memory->freed.items[memory->free_count % REMEMBERED_FREES];
        forget(*oldest);
        *oldest = allocation;
    }
    memory->free_count++;
}

struct allocation *memory_find(const struct device_memory *memory, uint64_t address)
{
    uint32_t count = count_up_to(memory, address);
    struct allocation *candidate = count ? memory->live.items[count - 1] : NULL;
    return candidate && address - candidate->address < MAX(candidate->bytes, 1) ? candidate : NULL;
}

static uint64_t distance(const struct allocation *allocation, uint64_t address)
{
    if (address < allocation->address)
        return allocation->address - address;
    return MAX(address - allocation->address, allocation->bytes) - allocation->bytes;
}

static const struct allocation *nearer(const struct allocation *best, const struct allocation *other,
                                       uint64_t address)
{
    bool has_wide_gap = other->address >= GLOBAL_START && other->kind != ALLOCATION_MANAGED;
    uint64_t reach = has_wide_gap ? GAP_BYTES / 2 : MAX(other->bytes, NARROW_GAP_BYTES);
    return distance(other, address) < (best ? MIN(distance(best, address), reach) : reach) ? other : best;
}

const struct allocation *memory_nearest(const struct device_memory *memory, uint64_t address)
{
    const struct allocation *best = NULL;
    LIST_FOR_EACH (allocation, &memory->live)
        best = nearer(best, *allocation, address);
    LIST_FOR_EACH (allocation, &memory->freed)
        best = nearer(best, *allocation, address);
    return best;
}
