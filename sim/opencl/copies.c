/* The commands that read, write, copy and fill buffers and images. */
#include "sim/opencl/transfer.h"

#define AT(offset) ((const size_t[]){offset, 0, 0})
#define ROW(bytes) ((const size_t[]){bytes, 1, 1})

/* One side of a transfer between a buffer and the host, as the program gives it. */
struct box {
    const size_t *origin;
    size_t row_pitch, slice_pitch;
};

static cl_int exchange_with_buffer(cl_command_queue queue, cl_command_type type, cl_bool blocking,
                                   cl_mem buffer, struct box in_buffer, const void *host, struct box on_host,
                                   const size_t *region, SIMT_CL_EVENTS)
{
    bool reads = type == CL_COMMAND_READ_BUFFER || type == CL_COMMAND_READ_BUFFER_RECT;
    struct transfer transfer = {0};
    TRY(place_in_buffer(reads ? &transfer.from : &transfer.to, queue, buffer, in_buffer.origin, region,
                        in_buffer.row_pitch, in_buffer.slice_pitch));
    TRY(place_on_host(reads ? &transfer.to : &transfer.from, host, on_host.origin, region, on_host.row_pitch,
                      on_host.slice_pitch));
    TRY(check_host_access(buffer, reads ? SIMT_READ : SIMT_WRITE));
    memcpy(transfer.region, region, sizeof transfer.region);
    transfer.is_pinned = memory_is_pinned(host);
    return enqueue_transfer(queue, type, blocking, &transfer, wait_count, waits, event);
}

cl_int clEnqueueReadBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking, size_t offset,
                           size_t bytes, void *host, SIMT_CL_EVENTS)
{
    SESSION_CALL();
    return exchange_with_buffer(queue, CL_COMMAND_READ_BUFFER, blocking, buffer,
                                (struct box){.origin = AT(offset)}, host, (struct box){.origin = AT(0)},
                                ROW(bytes), wait_count, waits, event);
}

cl_int clEnqueueWriteBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking, size_t offset,
                            size_t bytes, const void *host, SIMT_CL_EVENTS)
{
    SESSION_CALL();
    return exchange_with_buffer(queue, CL_COMMAND_WRITE_BUFFER, blocking, buffer,
                                (struct box){.origin = AT(offset)}, host, (struct box){.origin = AT(0)},
                                ROW(bytes), wait_count, waits, event);
}

cl_int clEnqueueReadBufferRect(cl_command_queue queue, cl_mem buffer, cl_bool blocking, const size_t *origin,
                               const size_t *host_origin, const size_t *region, size_t row_pitch,
                               size_t slice_pitch, size_t host_row_pitch, size_t host_slice_pitch, void *host,
                               SIMT_CL_EVENTS)
{
    SESSION_CALL();
    return exchange_with_buffer(
        queue, CL_COMMAND_READ_BUFFER_RECT, blocking, buffer, (struct box){origin, row_pitch, slice_pitch},
        host, (struct box){host_origin, host_row_pitch, host_slice_pitch}, region, wait_count, waits, event);
}

cl_int clEnqueueWriteBufferRect(cl_command_queue queue, cl_mem buffer, cl_bool blocking, const size_t *origin,
                                const size_t *host_origin, const size_t *region, size_t row_pitch,
                                size_t slice_pitch, size_t host_row_pitch, size_t host_slice_pitch,
                                const void *host, SIMT_CL_EVENTS)
{
    SESSION_CALL();
    return exchange_with_buffer(
        queue, CL_COMMAND_WRITE_BUFFER_RECT, blocking, buffer, (struct box){origin, row_pitch, slice_pitch},
        host, (struct box){host_origin, host_row_pitch, host_slice_pitch}, region, wait_count, waits, event);
}

static cl_int copy_between_buffers(cl_command_queue queue, cl_command_type type, cl_mem source,
                                   struct box from, cl_mem target, struct box to, const size_t *region,
                                   SIMT_CL_EVENTS)
{
    struct transfer transfer = {0};
    TRY(place_in_buffer(&transfer.from, queue, source, from.origin, region, from.row_pitch,
                        from.slice_pitch));
    TRY(place_in_buffer(&transfer.to, queue, target, to.origin, region, to.row_pitch, to.slice_pitch));
    memcpy(transfer.region, region, sizeof transfer.region);
    return enqueue_transfer(queue, type, CL_FALSE, &transfer, wait_count, waits, event);
}

cl_int clEnqueueCopyBuffer(cl_command_queue queue, cl_mem source, cl_mem target, size_t source_offset,
                           size_t target_offset, size_t bytes, SIMT_CL_EVENTS)
{
    SESSION_CALL();
    return copy_between_buffers(
        queue, CL_COMMAND_COPY_BUFFER, source, (struct box){.origin = AT(source_offset)}, target,
        (struct box){.origin = AT(target_offset)}, ROW(bytes), wait_count, waits, event);
}

cl_int clEnqueueCopyBufferRect(cl_command_queue queue, cl_mem source, cl_mem target,
                               const size_t *source_origin, const size_t *target_origin, const size_t *region,
                               size_t source_row_pitch, size_t source_slice_pitch, size_t target_row_pitch,
                               size_t target_slice_pitch, SIMT_CL_EVENTS)
{
    SESSION_CALL();
    return copy_between_buffers(queue, CL_COMMAND_COPY_BUFFER_RECT, source,
                                (struct box){source_origin, source_row_pitch, source_slice_pitch}, target,
                                (struct box){target_origin, target_row_pitch, target_slice_pitch}, region,
                                wait_count, waits, event);
}

cl_int clEnqueueFillBuffer(cl_command_queue queue, cl_mem buffer, const void *pattern, size_t pattern_bytes,
                           size_t offset, size_t bytes, SIMT_CL_EVENTS)
{
    SESSION_CALL();
    struct transfer transfer = {.region = {bytes, 1, 1}, .pattern_bytes = pattern_bytes};
    TRY(place_in_buffer(&transfer.to, queue, buffer, AT(offset), transfer.region, 0, 0));
    if (!pattern || !pattern_bytes || MAX_PATTERN_BYTES % pattern_bytes || offset % pattern_bytes ||
        bytes % pattern_bytes)
        return REFUSE(
            CL_INVALID_VALUE,
            "the pattern's size must be a power of two up to 128 that divides the offset and the size");
    memcpy(transfer.pattern, pattern, pattern_bytes);
    return enqueue_transfer(queue, CL_COMMAND_FILL_BUFFER, CL_FALSE, &transfer, wait_count, waits, event);
}

static cl_int exchange_with_image(cl_command_queue queue, cl_command_type type, cl_bool blocking,
                                  cl_mem image, struct box box, const size_t *region, const void *host,
                                  SIMT_CL_EVENTS)
{
    bool reads = type == CL_COMMAND_READ_IMAGE;
    struct transfer transfer = {.is_pinned = memory_is_pinned(host)};
    size_t pitches[2];
    TRY(place_in_image(reads ? &transfer.from : &transfer.to, &transfer, queue, image, box.origin, region));
    TRY(image_host_pitches(image->type, transfer.region, box.row_pitch, box.slice_pitch, pitches));
    TRY(place_on_host(reads ? &transfer.to : &transfer.from, host, AT(0), transfer.region, pitches[0],
                      pitches[1]));
    TRY(check_host_access(image, reads ? SIMT_READ : SIMT_WRITE));
    return enqueue_transfer(queue, type, blocking, &transfer, wait_count, waits, event);
}

cl_int clEnqueueReadImage(cl_command_queue queue, cl_mem image, cl_bool blocking, const size_t *origin,
                          const size_t *region, size_t row_pitch, size_t slice_pitch, void *host,
                          SIMT_CL_EVENTS)
{
    SESSION_CALL();
    return exchange_with_image(queue, CL_COMMAND_READ_IMAGE, blocking, image,
                               (struct box){origin, row_pitch, slice_pitch}, region, host, wait_count, waits,
                               event);
}

cl_int clEnqueueWriteImage(cl_command_queue queue, cl_mem image, cl_bool blocking, const size_t *origin,
                           const size_t *region, size_t row_pitch, size_t slice_pitch, const void *host,
                           SIMT_CL_EVENTS)
{
    SESSION_CALL();
    return exchange_with_image(queue, CL_COMMAND_WRITE_IMAGE, blocking, image,
                               (struct box){origin, row_pitch, slice_pitch}, region, host, wait_count, waits,
                               event);
}

cl_int clEnqueueCopyImage(cl_command_queue queue, cl_mem source, cl_mem target, const size_t *source_origin,
                          const size_t *target_origin, const size_t *region, SIMT_CL_EVENTS)
{
    SESSION_CALL();
    struct transfer transfer = {0};
    TRY(place_in_image(&transfer.from, &transfer, queue, source, source_origin, region));
    TRY(place_in_image(&transfer.to, &transfer, queue, target, target_origin, region));
    if (memcmp(&source->format, &target->format, sizeof source->format) != 0)
        return REFUSE(CL_IMAGE_FORMAT_MISMATCH, "the images have different formats");
    return enqueue_transfer(queue, CL_COMMAND_COPY_IMAGE, CL_FALSE, &transfer, wait_count, waits, event);
}

cl_int clEnqueueCopyImageToBuffer(cl_command_queue queue, cl_mem image, cl_mem buffer, const size_t *origin,
                                  const size_t *region, size_t offset, SIMT_CL_EVENTS)
{
    SESSION_CALL();
    struct transfer transfer = {0};
    TRY(place_in_image(&transfer.from, &transfer, queue, image, origin, region));
    TRY(place_in_buffer(&transfer.to, queue, buffer, AT(offset), transfer.region, 0, 0));
    return enqueue_transfer(queue, CL_COMMAND_COPY_IMAGE_TO_BUFFER, CL_FALSE, &transfer, wait_count, waits,
                            event);
}

cl_int clEnqueueCopyBufferToImage(cl_command_queue queue, cl_mem buffer, cl_mem image, size_t offset,
                                  const size_t *origin, const size_t *region, SIMT_CL_EVENTS)
{
    SESSION_CALL();
    struct transfer transfer = {0};
    TRY(place_in_image(&transfer.to, &transfer, queue, image, origin, region));
    TRY(place_in_buffer(&transfer.from, queue, buffer, AT(offset), transfer.region, 0, 0));
    return enqueue_transfer(queue, CL_COMMAND_COPY_BUFFER_TO_IMAGE, CL_FALSE, &transfer, wait_count, waits,
                            event);
}

cl_int clEnqueueFillImage(cl_command_queue queue, cl_mem image, const void *colour, const size_t *origin,
                          const size_t *region, SIMT_CL_EVENTS)
{
    SESSION_CALL();
    struct transfer transfer = {0};
    TRY(place_in_image(&transfer.to, &transfer, queue, image, origin, region));
    if (!colour)
        return REFUSE(CL_INVALID_VALUE, "the colour is NULL");
    transfer.pattern_bytes = image->texel_bytes;
    image_encode(image, colour, transfer.pattern);
    return enqueue_transfer(queue, CL_COMMAND_FILL_IMAGE, CL_FALSE, &transfer, wait_count, waits, event);
}

/* Objects move when a command needs them, so this only takes its turn. */
cl_int clEnqueueMigrateMemObjects(cl_command_queue queue, cl_uint count, const cl_mem *objects,
                                  cl_mem_migration_flags flags, SIMT_CL_EVENTS)
{
    SESSION_CALL();
    TRY(object_check(queue, QUEUE));
    if (!count || !objects || flags > (CL_MIGRATE_MEM_OBJECT_HOST | CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED))
        return REFUSE(CL_INVALID_VALUE, "it needs objects, and only CL_MIGRATE_ flags");
    for (cl_uint i = 0; i < count; i++)
        TRY(object_check_in(objects[i], MEMORY, queue->object.context));
    return enqueue(queue, (struct command){.type = CL_COMMAND_MIGRATE_MEM_OBJECTS}, wait_count, waits, event);
}
