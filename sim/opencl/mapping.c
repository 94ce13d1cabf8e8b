/* Mapping copies a box to the object's host memory, and unmapping copies it back if it was open for writing.
 */
#include "sim/opencl/transfer.h"

#define MAP_WRITES (CL_MAP_WRITE | CL_MAP_WRITE_INVALIDATE_REGION)

static struct place host_side(cl_mem memory, const struct mapping *mapping)
{
    return (struct place){.host = mapping->pointer,
                          .pitches = {memory->host_pitches[0], memory->host_pitches[1]}};
}

/* `transfer` has the object's side. The box starts at `host_offset` of its host memory. */
static cl_int map(cl_command_queue queue, cl_command_type type, cl_bool blocking, cl_map_flags flags,
                  struct transfer *transfer, size_t host_offset, void **pointer, SIMT_CL_EVENTS)
{
    cl_mem memory = transfer->from.memory;
    if (flags > CL_MAP_WRITE_INVALIDATE_REGION)
        return REFUSE(CL_INVALID_VALUE, "the flags 0x%llX do not go together", (unsigned long long)flags);
    if (flags & CL_MAP_READ)
        TRY(check_host_access(memory, SIMT_READ));
    if (flags & MAP_WRITES)
        TRY(check_host_access(memory, SIMT_WRITE));
    if (!memory->host)
        memory->host = calloc(1, memory->bytes);
    if (!memory->host)
        return REFUSE(CL_OUT_OF_HOST_MEMORY, "the host has no room for %zu bytes", memory->bytes);

    struct mapping mapping = {NULL, memory->host + host_offset, flags, transfer->from.offset, {0}};
    memcpy(mapping.region, transfer->region, sizeof mapping.region);
    transfer->to = host_side(memory, &mapping);
    transfer->is_pinned = !(memory->flags & CL_MEM_USE_HOST_PTR);
    if (flags == CL_MAP_WRITE_INVALIDATE_REGION)
        transfer->region[0] = 0;
    TRY(enqueue_transfer(queue, type, blocking, transfer, wait_count, waits, event));
    mapping.next = memory->mappings;
    memory->mappings = cl_copy(&mapping, sizeof mapping);
    *pointer = mapping.pointer;
    return CL_SUCCESS;
}

void *clEnqueueMapBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking, cl_map_flags flags,
                         size_t offset, size_t bytes, SIMT_CL_EVENTS, cl_int *error)
{
    SESSION_CALL();
    void *pointer = NULL;
    struct transfer transfer = {.region = {bytes, 1, 1}};
    cl_int status =
        place_in_buffer(&transfer.from, queue, buffer, (const size_t[]){offset, 0, 0}, transfer.region, 0, 0);
    if (status == CL_SUCCESS)
        status = map(queue, CL_COMMAND_MAP_BUFFER, blocking, flags, &transfer, offset, &pointer, wait_count,
                     waits, event);
    return CREATED(pointer, status);
}

void *clEnqueueMapImage(cl_command_queue queue, cl_mem image, cl_bool blocking, cl_map_flags flags,
                        const size_t *origin, const size_t *region, size_t *row_pitch, size_t *slice_pitch,
                        SIMT_CL_EVENTS, cl_int *error)
{
    SESSION_CALL();
    void *pointer = NULL;
    struct transfer transfer = {0};
    cl_int status = place_in_image(&transfer.from, &transfer, queue, image, origin, region);
    if (status != CL_SUCCESS)
        return CREATED(pointer, status);
    if (!row_pitch || (!slice_pitch && image_slice_pitch(image)))
        return CREATED(pointer, REFUSE(CL_INVALID_VALUE, "it needs a place for each pitch"));
    *row_pitch = image->host_pitches[0];
    if (slice_pitch)
        *slice_pitch = image_slice_pitch(image);
    size_t offset = origin[0] * image->texel_bytes + origin[1] * image->host_pitches[0] +
                    origin[2] * image->host_pitches[1];
    return CREATED(pointer, map(queue, CL_COMMAND_MAP_IMAGE, blocking, flags, &transfer, offset, &pointer,
                                wait_count, waits, event));
}

cl_int clEnqueueUnmapMemObject(cl_command_queue queue, cl_mem memory, void *pointer, SIMT_CL_EVENTS)
{
    SESSION_CALL();
    TRY(object_check(queue, QUEUE));
    TRY(object_check_in(memory, MEMORY, queue->object.context));
    struct mapping **link = &memory->mappings;
    while (*link && (*link)->pointer != pointer)
        link = &(*link)->next;
    struct mapping *mapping = *link;
    if (!mapping)
        return REFUSE(CL_INVALID_VALUE, "%p is not where the object is mapped", pointer);

    size_t row_bytes = memory->extent[0] * memory->texel_bytes;
    struct transfer transfer = {
        .from = host_side(memory, mapping),
        .to = {memory, NULL, mapping->offset, {row_bytes, row_bytes * memory->extent[1]}},
        .region = {mapping->flags == CL_MAP_READ ? 0 : mapping->region[0], mapping->region[1],
                   mapping->region[2]},
        .is_pinned = !(memory->flags & CL_MEM_USE_HOST_PTR),
    };
    TRY(enqueue_transfer(queue, CL_COMMAND_UNMAP_MEM_OBJECT, CL_FALSE, &transfer, wait_count, waits, event));
    *link = mapping->next;
    free(mapping);
    return CL_SUCCESS;
}
