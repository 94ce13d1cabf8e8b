/* Buffers, and the storage of images. A context's devices share an object by moving it to the one that needs
 * it. */
#include <stdio.h>

#include "sim/opencl/objects.h"

#define KERNEL_ACCESS (CL_MEM_READ_WRITE | CL_MEM_WRITE_ONLY | CL_MEM_READ_ONLY)
#define HOST_ACCESS (CL_MEM_HOST_WRITE_ONLY | CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_NO_ACCESS)
#define HOST_POINTER (CL_MEM_USE_HOST_PTR | CL_MEM_ALLOC_HOST_PTR | CL_MEM_COPY_HOST_PTR)

/* Those with CL_MEM_ALLOC_HOST_PTR. */
static cl_mem first_pinned;

bool memory_is_pinned(const void *host)
{
    for (cl_mem memory = first_pinned; memory; memory = memory->next_pinned)
        if (memory->host && (uintptr_t)host - (uintptr_t)memory->host < memory->bytes)
            return true;
    return false;
}

static void forget_pinned(cl_mem memory)
{
    cl_mem *link = &first_pinned;
    while (*link != memory)
        link = &(*link)->next_pinned;
    *link = memory->next_pinned;
}

static void destroy_memory(void *self)
{
    cl_mem memory = self;
    if (memory->flags & CL_MEM_ALLOC_HOST_PTR)
        forget_pinned(memory);
    while (memory->callbacks) {
        struct memory_callback *callback = memory->callbacks;
        memory->callbacks = callback->next;
        callback->call(memory, callback->user_data);
        free(callback);
    }
    while (memory->mappings) {
        struct mapping *mapping = memory->mappings;
        memory->mappings = mapping->next;
        free(mapping);
    }
    for (unsigned i = 0; i < session_device_count(); i++) {
        if (memory->textures[i])
            simt_texture_destroy(session_device(i), memory->textures[i], NULL);
        if (memory->addresses[i])
            simt_release(session_device(i), memory->addresses[i], NULL);
    }
    if (!(memory->flags & CL_MEM_USE_HOST_PTR))
        free(memory->host);
    free(memory->addresses);
    free(memory->textures);
    free(memory->name);
    object_drop(memory->parent);
}

static bool has_several(cl_mem_flags flags)
{
    return flags & (flags - 1);
}

cl_int memory_check_flags(cl_mem_flags flags, const void *host)
{
    if (flags & ~(cl_mem_flags)(KERNEL_ACCESS | HOST_ACCESS | HOST_POINTER) ||
        has_several(flags & KERNEL_ACCESS) || has_several(flags & HOST_ACCESS) ||
        ((flags & CL_MEM_USE_HOST_PTR) && has_several(flags & HOST_POINTER)))
        return REFUSE(CL_INVALID_VALUE, "the flags 0x%llX do not go together", (unsigned long long)flags);
    if (!host != !(flags & (CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR)))
        return REFUSE(
            CL_INVALID_HOST_PTR,
            "a host pointer goes with CL_MEM_USE_HOST_PTR or CL_MEM_COPY_HOST_PTR, and only with those");
    return CL_SUCCESS;
}

static bool allocate_on(cl_mem memory, unsigned device)
{
    struct simt_buffer_options options = {sizeof options, .bytes = memory->bytes, .name = memory->name};
    if (!memory->addresses[device])
        memory->addresses[device] = simt_allocate(session_device(device), &options, tool_log());
    return memory->addresses[device];
}

/* What the flags leave open comes from the parent. */
static cl_mem_flags inherit_flags(cl_mem_flags flags, cl_mem_flags parent)
{
    flags |= flags & KERNEL_ACCESS ? 0 : parent & KERNEL_ACCESS;
    flags |= flags & HOST_ACCESS ? 0 : parent & HOST_ACCESS;
    return flags | (parent & HOST_POINTER);
}

cl_int memory_create(cl_context context, cl_mem_flags flags, size_t bytes, cl_mem parent, cl_mem *created)
{
    static unsigned memory_count;
    char name[32];
    cl_mem memory = object_create(MEMORY, sizeof *memory, context, destroy_memory);
    memory->type = CL_MEM_OBJECT_BUFFER;
    memory->flags = inherit_flags(flags, parent ? parent->flags : CL_MEM_READ_WRITE);
    memory->bytes = bytes;
    memory->parent = object_hold(parent);
    memory->name = cl_copy(name, (size_t)snprintf(name, sizeof name, "buffer%u", ++memory_count) + 1);
    memory->addresses = cl_alloc(session_device_count(), sizeof *memory->addresses);
    memory->textures = cl_alloc(session_device_count(), sizeof *memory->textures);
    memory->home = context->devices[0]->index;
    if (memory->flags & CL_MEM_ALLOC_HOST_PTR) {
        memory->next_pinned = first_pinned;
        first_pinned = memory;
    }
    if (!parent && !allocate_on(memory, memory->home)) {
        clReleaseMemObject(memory);
        return REFUSE(CL_MEM_OBJECT_ALLOCATION_FAILURE, "the device has no room for %zu bytes", bytes);
    }
    *created = memory;
    return CL_SUCCESS;
}

char *memory_storage(cl_mem memory, size_t offset, size_t bytes, enum simt_access access)
{
    if (memory->parent)
        return memory_storage(memory->parent, memory->offset + offset, bytes, access);
    struct simt_span span = {memory->addresses[memory->home] + offset, bytes};
    return simt_map(session_device(memory->home), span, access, NULL);
}

uint64_t memory_bring(cl_mem memory, struct session_order order)
{
    if (memory->parent) {
        uint64_t address = memory_bring(memory->parent, order);
        return address ? address + memory->offset : 0;
    }
    if (memory->home != order.device && allocate_on(memory, order.device)) {
        const char *contents = memory_storage(memory, 0, memory->bytes, SIMT_READ);
        memory->home = order.device;
        memcpy(memory_storage(memory, 0, memory->bytes, SIMT_WRITE), contents, memory->bytes);
    }
    return memory->addresses[order.device];
}

static cl_int create_buffer(cl_context context, cl_mem_flags flags, size_t bytes, void *host, cl_mem *created)
{
    TRY(object_check(context, CONTEXT));
    if (!bytes || bytes > session_setting("memory_mb") << 20)
        return REFUSE(CL_INVALID_BUFFER_SIZE, "a buffer cannot have %zu bytes", bytes);
    TRY(memory_check_flags(flags, host));
    TRY(memory_create(context, flags, bytes, NULL, created));
    if (host)
        memcpy(memory_storage(*created, 0, bytes, SIMT_WRITE), host, bytes);
    if (flags & CL_MEM_USE_HOST_PTR)
        (*created)->host = host;
    return CL_SUCCESS;
}

cl_mem clCreateBuffer(cl_context context, cl_mem_flags flags, size_t bytes, void *host, cl_int *error)
{
    SESSION_CALL();
    cl_mem buffer = NULL;
    return CREATED(buffer, create_buffer(context, flags, bytes, host, &buffer));
}

static cl_int create_part(cl_mem buffer, cl_mem_flags flags, const cl_buffer_region *region, cl_mem *created)
{
    TRY(object_check(buffer, MEMORY));
    if (buffer->type != CL_MEM_OBJECT_BUFFER || buffer->parent)
        return REFUSE(CL_INVALID_MEM_OBJECT, "only a whole buffer has sub-buffers");
    cl_mem_flags restriction = buffer->flags & (CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY);
    if (!region || (flags & HOST_POINTER) || (restriction && (flags & KERNEL_ACCESS & ~restriction)))
        return REFUSE(CL_INVALID_VALUE, "it needs a region, and flags that allow no more than the buffer's");
    TRY(memory_check_flags(flags, NULL));
    if (!region->size)
        return REFUSE(CL_INVALID_BUFFER_SIZE, "the region is empty");
    if (region->size > buffer->bytes || region->origin > buffer->bytes - region->size)
        return REFUSE(CL_INVALID_VALUE, "the region ends past the buffer's %zu bytes", buffer->bytes);
    if (region->origin % BUFFER_ALIGNMENT)
        return REFUSE(CL_MISALIGNED_SUB_BUFFER_OFFSET, "the origin must be a multiple of %d",
                      BUFFER_ALIGNMENT);
    TRY(memory_create(buffer->object.context, flags, region->size, buffer, created));
    (*created)->offset = region->origin;
    if (buffer->flags & CL_MEM_USE_HOST_PTR)
        (*created)->host = buffer->host + region->origin;
    return CL_SUCCESS;
}

cl_mem clCreateSubBuffer(cl_mem buffer, cl_mem_flags flags, cl_buffer_create_type type, const void *region,
                         cl_int *error)
{
    SESSION_CALL();
    cl_mem part = NULL;
    return CREATED(part,
                   create_part(buffer, flags, type == CL_BUFFER_CREATE_TYPE_REGION ? region : NULL, &part));
}

cl_int clSetMemObjectDestructorCallback(cl_mem memory, simt_cl_memory_callback *call, void *user_data)
{
    SESSION_CALL();
    TRY(object_check(memory, MEMORY));
    if (!call)
        return REFUSE(CL_INVALID_VALUE, "the function is NULL");
    struct memory_callback callback = {memory->callbacks, call, user_data};
    memory->callbacks = cl_copy(&callback, sizeof callback);
    return CL_SUCCESS;
}

static cl_uint count_mappings(cl_mem memory)
{
    cl_uint count = 0;
    for (const struct mapping *mapping = memory->mappings; mapping; mapping = mapping->next)
        count++;
    return count;
}

cl_int clGetMemObjectInfo(cl_mem memory, cl_mem_info query, SIMT_CL_ANSWER)
{
    SESSION_CALL();
    TRY(object_check(memory, MEMORY));
    switch (query) {
    case CL_MEM_TYPE:
        return ANSWER(cl_mem_object_type, memory->type);
    case CL_MEM_FLAGS:
        return ANSWER(cl_mem_flags, memory->flags);
    case CL_MEM_SIZE:
        return ANSWER(size_t, memory->bytes);
    case CL_MEM_HOST_PTR:
        return ANSWER(void *, memory->flags &CL_MEM_USE_HOST_PTR ? memory->host : NULL);
    case CL_MEM_MAP_COUNT:
        return ANSWER(cl_uint, count_mappings(memory));
    case CL_MEM_REFERENCE_COUNT:
        return ANSWER(cl_uint, memory->object.references);
    case CL_MEM_CONTEXT:
        return ANSWER(cl_context, memory->object.context);
    case CL_MEM_ASSOCIATED_MEMOBJECT:
        return ANSWER(cl_mem, memory->parent);
    case CL_MEM_OFFSET:
        return ANSWER(size_t, memory->offset);
    default:
        return UNKNOWN_QUERY;
    }
}
