#include "sim/opencl/transfer.h"

/* From the first byte of the box to just past its last; 0 if that overflows. */
static size_t span_bytes(const struct place *place, const size_t region[3])
{
    double estimate = (double)(region[2] - 1) * (double)place->pitches[1] +
                      (double)(region[1] - 1) * (double)place->pitches[0] + (double)region[0];
    return estimate < 0x1p62
               ? (region[2] - 1) * place->pitches[1] + (region[1] - 1) * place->pitches[0] + region[0]
               : 0;
}

static cl_int describe_box(struct place *place, const size_t *origin, const size_t *region, size_t row_pitch,
                           size_t slice_pitch)
{
    if (!origin || !region || !region[0] || !region[1] || !region[2])
        return REFUSE(CL_INVALID_VALUE, "the region is empty, or it or its origin is NULL");
    TRY(image_host_pitches(CL_MEM_OBJECT_BUFFER, region, row_pitch, slice_pitch, place->pitches));
    size_t past_origin[] = {origin[0] + 1, origin[1] + 1, origin[2] + 1};
    place->offset = span_bytes(place, past_origin) - 1;
    if (place->offset == SIZE_MAX || !span_bytes(place, region))
        return REFUSE(CL_INVALID_VALUE, "the region is far too large");
    return CL_SUCCESS;
}

cl_int place_in_buffer(struct place *place, cl_command_queue queue, cl_mem buffer, const size_t *origin,
                       const size_t *region, size_t row_pitch, size_t slice_pitch)
{
    TRY(object_check(queue, QUEUE));
    TRY(object_check_in(buffer, MEMORY, queue->object.context));
    if (buffer->type != CL_MEM_OBJECT_BUFFER)
        return REFUSE(CL_INVALID_MEM_OBJECT, "it is an image, not a buffer");
    place->memory = buffer;
    TRY(describe_box(place, origin, region, row_pitch, slice_pitch));
    size_t end = place->offset + span_bytes(place, region);
    if (end > buffer->bytes)
        return REFUSE(CL_INVALID_VALUE, "bytes %zu to %zu go past the end of a buffer of %zu bytes",
                      place->offset, end - 1, buffer->bytes);
    return CL_SUCCESS;
}

cl_int place_on_host(struct place *place, const void *host, const size_t *origin, const size_t *region,
                     size_t row_pitch, size_t slice_pitch)
{
    place->host = (char *)host;
    return host ? describe_box(place, origin, region, row_pitch, slice_pitch)
                : REFUSE(CL_INVALID_VALUE, "the host pointer is NULL");
}

cl_int place_in_image(struct place *place, struct transfer *transfer, cl_command_queue queue, cl_mem image,
                      const size_t *origin, const size_t *region)
{
    TRY(object_check(queue, QUEUE));
    TRY(object_check_in(image, MEMORY, queue->object.context));
    if (image->type == CL_MEM_OBJECT_BUFFER)
        return REFUSE(CL_INVALID_MEM_OBJECT, "it is a buffer, not an image");
    const size_t *extent = image->extent;
    for (unsigned axis = 0; axis < 3; axis++) {
        if (!origin || !region || region[axis] > extent[axis] || origin[axis] > extent[axis] - region[axis])
            return REFUSE(CL_INVALID_VALUE, "the region is not inside the image's %zu x %zu x %zu texels",
                          extent[0], extent[1], extent[2]);
        transfer->region[axis] = region[axis] * (axis ? 1 : image->texel_bytes);
    }
    place->memory = image;
    size_t first[] = {origin[0] * image->texel_bytes, origin[1], origin[2]},
           row_bytes = extent[0] * image->texel_bytes;
    return describe_box(place, first, transfer->region, row_bytes, row_bytes * extent[1]);
}

cl_int check_host_access(cl_mem memory, enum simt_access access)
{
    if (memory->flags &
        (CL_MEM_HOST_NO_ACCESS | (access == SIMT_READ ? CL_MEM_HOST_WRITE_ONLY : CL_MEM_HOST_READ_ONLY)))
        return REFUSE(CL_INVALID_OPERATION, "its flags do not let the host %s it",
                      access == SIMT_READ ? "read" : "write");
    return CL_SUCCESS;
}

static size_t row_offset(const struct place *place, const size_t region[3], size_t row)
{
    return place->offset + row / region[1] * place->pitches[1] + row % region[1] * place->pitches[0];
}

static char *row_of(const struct place *place, const size_t region[3], size_t row, enum simt_access access)
{
    size_t offset = row_offset(place, region, row);
    return place->memory ? memory_storage(place->memory, offset, region[0], access) : place->host + offset;
}

static cl_mem whole_of(cl_mem memory, size_t *offset)
{
    for (; memory && memory->parent; memory = memory->parent)
        *offset += memory->offset;
    return memory;
}

/* The rows of each side are in rising order, so one pass over both finds any that meet. */
static bool sides_overlap(const struct transfer *transfer)
{
    struct place from = transfer->from, to = transfer->to;
    if (!from.memory || whole_of(from.memory, &from.offset) != whole_of(to.memory, &to.offset))
        return false;
    const size_t *region = transfer->region;
    for (size_t read = 0, written = 0, rows = region[1] * region[2]; read < rows && written < rows;) {
        size_t source = row_offset(&from, region, read), target = row_offset(&to, region, written);
        if (source + region[0] <= target)
            read++;
        else if (target + region[0] <= source)
            written++;
        else
            return true;
    }
    return false;
}

/* Brings the side to the device. A box with gaps is left out of the race check, which knows only whole spans.
 */
static cl_int bring_side(const struct place *place, const struct transfer *transfer,
                         struct session_order order, struct simt_span *span)
{
    if (!place->memory)
        return CL_SUCCESS;
    uint64_t address = memory_bring(place->memory, order);
    const size_t *region = transfer->region;
    if (region[0] && span_bytes(place, region) == region[0] * region[1] * region[2])
        *span = (struct simt_span){address + place->offset, span_bytes(place, region)};
    return address ? CL_SUCCESS
                   : REFUSE(CL_MEM_OBJECT_ALLOCATION_FAILURE, "the device has no room for the buffer");
}

static cl_int run_transfer(void *work, struct session_order order, session_ticket *ticket)
{
    const struct transfer *transfer = work;
    const size_t *region = transfer->region;
    struct session_transfer booking = {
        .kind = transfer->pattern_bytes  ? SIMT_ACTIVITY_FILL
                : !transfer->from.memory ? SIMT_ACTIVITY_TO_DEVICE
                : !transfer->to.memory   ? SIMT_ACTIVITY_TO_HOST
                                         : SIMT_ACTIVITY_ON_DEVICE,
        .bytes = region[0] * region[1] * region[2],
        .is_pinned = transfer->is_pinned,
    };
    TRY(bring_side(&transfer->from, transfer, order, &booking.read));
    TRY(bring_side(&transfer->to, transfer, order, &booking.written));
    for (size_t row = 0; booking.bytes && row < region[1] * region[2]; row++) {
        char *target = row_of(&transfer->to, region, row, SIMT_WRITE);
        if (!transfer->pattern_bytes)
            memmove(target, row_of(&transfer->from, region, row, SIMT_READ), region[0]);
        for (size_t at = 0; transfer->pattern_bytes && at < region[0]; at += transfer->pattern_bytes)
            memcpy(target + at, transfer->pattern, transfer->pattern_bytes);
    }
    *ticket = booking.bytes ? session_transfer(order, booking) : session_mark(order);
    return CL_SUCCESS;
}

static void release_transfer(void *work)
{
    struct transfer *transfer = work;
    object_drop(transfer->from.memory);
    object_drop(transfer->to.memory);
    free(transfer);
}

cl_int enqueue_transfer(cl_command_queue queue, cl_command_type type, cl_bool blocking,
                        const struct transfer *transfer, SIMT_CL_EVENTS)
{
    if (sides_overlap(transfer))
        return REFUSE(CL_MEM_COPY_OVERLAP, "the source and the destination overlap");
    object_hold(transfer->from.memory);
    object_hold(transfer->to.memory);
    struct command command = {type, run_transfer, release_transfer, cl_copy(transfer, sizeof *transfer),
                              blocking};
    return enqueue(queue, command, wait_count, waits, event);
}
