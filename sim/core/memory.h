/* Device memory. An allocation has three addresses: the one that the program sees, its host storage, and a
 * physical one for the caches, which depends only on the order of allocation. */
#pragma once

#include "isa/list.h"
#include "sim/core/texture.h"
#include "sim/core/unwritten.h"

/* The visible address map. Shared, local and parameter addresses fit 32 bits; in a 64-bit module their
 * generic form adds GENERIC_WINDOW. */
#define SHARED_START 0x00010000U
#define CONSTANT_START 0x20000000U
#define PARAMETER_START 0x30000000U
#define FUNCTION_START 0x38000000U
#define LOCAL_START 0x40000000U
#define NARROW_GLOBAL_START 0x80000000U
#define GLOBAL_START 0x200000000000U
#define GENERIC_WINDOW 0x0100000000000000U

/* Physical addresses from here on are local memory. */
#define LOCAL_PHYSICAL_START 0x100000000000U

enum allocation_kind {
    ALLOCATION_BUFFER,
    ALLOCATION_MANAGED, /* visible at its host address */
    ALLOCATION_VARIABLE,
    ALLOCATION_CONSTANT,
    ALLOCATION_HEAP, /* from malloc in a kernel */
};

struct allocation {
    uint64_t address, bytes, physical; /* all three addresses are aligned to 256 bytes */
    uint8_t *host;                     /* zeroed at first, and padded to a whole number of lines */
    enum allocation_kind kind;
    char *name;                 /* for messages; never NULL */
    uint32_t element_bytes;     /* for messages; 0 if unknown */
    uint8_t element_type;       /* enum ptx_type, for stepping; TYPE_NONE if unknown */
    struct unwritten unwritten; /* kept up only where memory.is_checked */
};

struct device_memory {
    LIST(struct allocation *) live;  /* by address */
    LIST(struct allocation *) freed; /* the latest few, without storage, to explain a use after free */
    struct texture_table textures;
    uint64_t capacity_bytes, used_bytes, heap_bytes;
    uint64_t free_count;
    uint64_t next_global, next_narrow, next_constant, next_physical;
    bool is_checked; /* every launch is, so it is known which bytes have been written */
    bool is_narrow;  /* a module has 32-bit addresses, so later allocations lie below 4 GB */
};

/* What a block takes of the heap. Even an empty one has an address of its own, aligned to 16 bytes. */
static inline uint64_t heap_footprint(uint64_t bytes)
{
    enum { HEAP_ALIGNMENT = 16 };
    return round_up(MAX(bytes, 1), HEAP_ALIGNMENT);
}

void memory_init(struct device_memory *memory, uint64_t capacity_bytes);
void memory_destroy(struct device_memory *memory);
/* NULL if the device or the host has no room. The name is copied. */
struct allocation *memory_allocate(struct device_memory *memory, uint64_t bytes, enum allocation_kind kind,
                                   const char *name);
void memory_release(struct device_memory *memory, struct allocation *allocation);
/* The allocation that holds this byte (or is empty and starts there), or NULL. */
struct allocation *memory_find(const struct device_memory *memory, uint64_t address);
/* The live or freed allocation that a stray address most likely meant, or NULL. A freed one has no host
 * storage. */
const struct allocation *memory_nearest(const struct device_memory *memory, uint64_t address);
