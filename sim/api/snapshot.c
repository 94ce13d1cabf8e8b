/* Copies of device memory. */
#include "sim/api/objects.h"

struct saved_allocation {
    struct simt_span span;
    struct unwritten unwritten;
    void *contents;
};

struct simt_snapshot {
    struct device_memory *memory;
    LIST(struct saved_allocation) saved;
};

struct simt_snapshot *simt_snapshot_create(struct simt_device *device, struct simt_log *log)
{
    struct simt_snapshot *snapshot = alloc_zeroed(1, sizeof *snapshot);
    snapshot->memory = &device->engine->memory;
    LIST_FOR_EACH (item, &snapshot->memory->live) {
        const struct allocation *allocation = *item;
        void *contents = malloc(allocation->bytes + 1);
        if (!contents) {
            log_error(log, "there is no room for a copy of '%s' on this host", allocation->name);
            simt_snapshot_free(snapshot);
            return NULL;
        }
        memcpy(contents, allocation->host, allocation->bytes);
        struct simt_span span = {allocation->address, allocation->bytes};
        LIST_PUSH(&snapshot->saved, (struct saved_allocation){span, .contents = contents});
        unwritten_copy(&LIST_LAST(&snapshot->saved).unwritten, &allocation->unwritten, allocation->bytes);
    }
    return snapshot;
}

void simt_snapshot_restore(const struct simt_snapshot *snapshot)
{
    LIST_FOR_EACH (saved, &snapshot->saved) {
        struct allocation *allocation = memory_find(snapshot->memory, saved->span.address);
        if (!allocation || allocation->address != saved->span.address ||
            allocation->bytes != saved->span.bytes)
            continue;
        memcpy(allocation->host, saved->contents, allocation->bytes);
        unwritten_copy(&allocation->unwritten, &saved->unwritten, allocation->bytes);
    }
}

const void *snapshot_contents(const struct simt_snapshot *snapshot, uint64_t address)
{
    const struct saved_allocation *saved = snapshot->saved.items;
    while (saved->span.address != address)
        saved++;
    return saved->contents;
}

void simt_snapshot_free(struct simt_snapshot *snapshot)
{
    if (!snapshot)
        return;
    LIST_FOR_EACH (saved, &snapshot->saved) {
        free(saved->contents);
        unwritten_free(&saved->unwritten);
    }
    LIST_FREE(&snapshot->saved);
    free(snapshot);
}
