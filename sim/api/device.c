/* Devices: their settings and their memory. */
#include <inttypes.h>

#include "sim/api/objects.h"

static bool configure(struct gpu_config *config, const struct simt_device_options *options, struct diag *diag)
{
    if (!config_load(config, options->gpu ? options->gpu : "h100", diag))
        return false;
    for (size_t i = 0; i < options->setting_count; i++)
        if (!config_set(config, options->settings[i], diag))
            return false;
    return config_validate(config, diag);
}

static void keep_checks(struct simt_device *device, const struct simt_check_options *checks)
{
    COPY_OPTIONS(&device->checks, checks);
    for (size_t i = 0; i < device->checks.accepted_count; i++) {
        const struct simt_acceptance *given = &device->checks.accepted[i];
        ARENA_PUSH(&device->arena, &device->accepted.list,
                   (struct acceptance){arena_format(&device->arena, "%s", given->kind), given->line});
    }
    device->checks.accepted = NULL;
    device->engine->memory.is_checked = device->checks.check;
}

struct simt_device *simt_device_create(const struct simt_device_options *options, struct simt_log *log)
{
    struct simt_device_options given = {0};
    COPY_OPTIONS(&given, options);
    struct diag diag = {0};
    struct gpu_config config = {0};
    struct device *engine = NULL;
    if (configure(&config, &given, &diag))
        engine = device_create(&config, given.host_threads, given.vector_build, &diag);
    log_take(log, &diag);
    if (!engine)
        return NULL;
    struct simt_device *device = alloc_zeroed(1, sizeof *device);
    device->engine = engine;
    if (given.checks)
        keep_checks(device, given.checks);
    return device;
}

void simt_device_free(struct simt_device *device)
{
    if (!device)
        return;
    simt_device_forget_results(device);
    device_free(device->engine);
    arena_free(&device->arena);
    free(device);
}

const char *simt_device_name(const struct simt_device *device)
{
    return device->engine->config.name;
}

const char *simt_vector_build(unsigned index)
{
    return device_vector_build(index);
}

static void describe_settings(struct simt_device *device)
{
    struct setting_description description;
    for (unsigned i = 0; config_describe(&device->engine->config, i, &description); i++) {
        struct simt_setting setting = {
            .key = description.key,
            .value = arena_format(&device->arena, "%s", description.value),
            .unit = description.unit,
            .meaning = description.meaning,
            .origin = description.origin,
            .number = description.is_number ? strtoull(description.value, NULL, 10) : 0,
        };
        ARENA_PUSH(&device->arena, &device->settings, setting);
    }
}

const struct simt_setting *simt_device_setting(struct simt_device *device, size_t index)
{
    if (!device->settings.count)
        describe_settings(device);
    return index < device->settings.count ? &device->settings.items[index] : NULL;
}

const struct simt_setting *simt_device_find_setting(struct simt_device *device, const char *key)
{
    for (size_t i = 0;; i++) {
        const struct simt_setting *setting = simt_device_setting(device, i);
        if (!setting || strcmp(setting->key, key) == 0)
            return setting;
    }
}

uint32_t simt_device_resident_blocks(const struct simt_device *device, uint32_t threads,
                                     uint32_t registers_per_thread, uint32_t shared_bytes)
{
    struct block_needs needs = {
        .threads = threads, .registers_per_thread = registers_per_thread, .shared_bytes = shared_bytes};
    return threads ? occupancy_of(&device->engine->config, needs).blocks : 0;
}

uint64_t simt_free_bytes(const struct simt_device *device)
{
    const struct device_memory *memory = &device->engine->memory;
    return memory->capacity_bytes - MIN(memory->used_bytes, memory->capacity_bytes);
}

void simt_device_set_heap(struct simt_device *device, uint64_t bytes)
{
    const struct device_memory *memory = &device->engine->memory;
    bytes = MAX(MIN(bytes, memory->capacity_bytes), memory->heap_bytes);
    device->engine->config.heap_kb = (uint32_t)divide_up(bytes, 1024);
}

uint64_t simt_allocate(struct simt_device *device, const struct simt_buffer_options *options,
                       struct simt_log *log)
{
    struct simt_buffer_options given = {0};
    COPY_OPTIONS(&given, options);
    const char *name = given.name ? given.name : "buffer";
    if (given.bytes > simt_free_bytes(device)) {
        log_error(log, "'%s' needs %" PRIu64 " bytes, but %s has only %" PRIu64 " free (memory_mb)", name,
                  given.bytes, simt_device_name(device), simt_free_bytes(device));
        return 0;
    }
    struct allocation *allocation = memory_allocate(
        &device->engine->memory, given.bytes, given.managed ? ALLOCATION_MANAGED : ALLOCATION_BUFFER, name);
    if (!allocation) {
        log_error(log, "there is no room for the %" PRIu64 " bytes of '%s' on this host", given.bytes, name);
        return 0;
    }
    allocation->element_bytes = given.element_bytes;
    allocation->element_type = given.element_type ? type_of_kind(given.element_type) : TYPE_NONE;
    /* The host writes managed memory unseen. */
    if (device->engine->memory.is_checked && !given.zeroed && !given.managed)
        unwritten_init(&allocation->unwritten, given.bytes);
    return allocation->address;
}

static void report_stray(const struct simt_device *device, uint64_t address, struct simt_log *log)
{
    const struct allocation *nearest = memory_nearest(&device->engine->memory, address);
    if (nearest && !nearest->host)
        log_error(log, "0x%" PRIx64 " belongs to '%s', which has been freed", address, nearest->name);
    else if (nearest)
        log_error(log, "0x%" PRIx64 " is at byte %" PRId64 " of '%s', which has %" PRIu64 " bytes", address,
                  (int64_t)(address - nearest->address), nearest->name, nearest->bytes);
    else
        log_error(log, "0x%" PRIx64 " is not an address in device memory", address);
}

bool simt_release(struct simt_device *device, uint64_t address, struct simt_log *log)
{
    struct allocation *allocation = memory_find(&device->engine->memory, address);
    if (!allocation) {
        report_stray(device, address, log);
        return false;
    }
    if (allocation->address != address) {
        log_error(log, "0x%" PRIx64 " is not the start of '%s'", address, allocation->name);
        return false;
    }
    if (allocation->kind != ALLOCATION_BUFFER && allocation->kind != ALLOCATION_MANAGED) {
        log_error(log, "the host did not allocate '%s', so it cannot free it", allocation->name);
        return false;
    }
    memory_release(&device->engine->memory, allocation);
    return true;
}

struct simt_span simt_find_buffer(const struct simt_device *device, uint64_t address)
{
    const struct allocation *allocation = memory_find(&device->engine->memory, address);
    return allocation ? (struct simt_span){allocation->address, allocation->bytes} : (struct simt_span){0};
}

const char *simt_buffer_name(const struct simt_device *device, uint64_t address)
{
    const struct allocation *allocation = memory_find(&device->engine->memory, address);
    return allocation ? allocation->name : NULL;
}

void *simt_map(struct simt_device *device, struct simt_span span, enum simt_access access,
               struct simt_log *log)
{
    struct allocation *allocation = memory_find(&device->engine->memory, span.address);
    if (!allocation) {
        report_stray(device, span.address, log);
        return NULL;
    }
    uint64_t offset = span.address - allocation->address;
    if (span.bytes > allocation->bytes - offset) {
        log_error(log, "%" PRIu64 " bytes from byte %" PRIu64 " pass the end of '%s', which has %" PRIu64,
                  span.bytes, offset, allocation->name, allocation->bytes);
        return NULL;
    }
    if (access == SIMT_WRITE)
        unwritten_mark(&allocation->unwritten, offset, span.bytes);
    return allocation->host + offset;
}
