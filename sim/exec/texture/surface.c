#include "sim/exec/texture/surface.h"

#include <inttypes.h>

#include "sim/exec/fault.h"
#include "sim/exec/lanes.h"
#include "sim/exec/texture/request.h"

static uint32_t surface_access_bytes(const struct instruction *instruction, const struct texture *texture)
{
    return instruction->flags & FLAG_FORMATTED
               ? texel_bytes(texture)
               : type_bytes(instruction->types[0]) * instruction->vector_count;
}

/* Finds the bytes of a surface access, whose x counts bytes unless it is formatted. Returns false if they are
 * outside the surface and not clamped. */
static bool locate_in_surface(const struct instruction *instruction, const struct lookup *lookup,
                              struct footprint *footprint, struct target *target)
{
    const struct texture *texture = lookup->bound.texture;
    int64_t bytes = surface_access_bytes(instruction, texture), texel = texel_bytes(texture);
    int64_t x = (int32_t)lookup->coordinates[0];
    int64_t at[] = {instruction->flags & FLAG_FORMATTED ? x : x >> lowest_bit((uint64_t)bytes),
                    (int32_t)lookup->coordinates[1], (int32_t)lookup->coordinates[2], lookup->layer};
    int64_t ends[] = {texture->size[0] * texel / bytes, texture->size[1], texture->size[2],
                      (int64_t)(texture_slices(texture) / texture->size[2])};
    for (unsigned i = 0; i < COUNT_OF(at); i++) {
        if ((at[i] < 0 || at[i] >= ends[i]) && (instruction->mode != MODE_CLAMP || !ends[i]))
            return false;
        at[i] = MIN(MAX(at[i], 0), ends[i] - 1);
    }
    struct texel_place place = {(uint32_t)(at[0] * bytes / texel), (uint32_t)at[1],
                                (uint32_t)(at[2] + at[3])};
    footprint_add(footprint, lookup->bound, place);
    int64_t offset = (int64_t)texel_offset(lookup->bound, place) + at[0] * bytes % texel;
    const struct allocation *allocation = lookup->bound.allocation;
    *target = (struct target){SPACE_GLOBAL, allocation->host + offset, allocation, NULL, offset};
    return true;
}

static void pack_store(const struct instruction *instruction, const struct texture_request *request,
                       uint8_t *bytes)
{
    const struct texture *texture = request->lookup.bound.texture;
    for (size_t i = instruction->vector_count; i-- > 0;) {
        if (!(instruction->flags & FLAG_FORMATTED)) {
            size_t size = type_bytes(instruction->types[0]);
            memcpy(bytes + i * size, &request->data[i], size);
        } else if (component_channel(texture, (unsigned)i) >= 0) {
            uint32_t bits = channel_encode(texture, (uint32_t)request->data[i]);
            size_t size = texture->channel_bytes;
            memcpy(bytes + (size_t)component_channel(texture, (unsigned)i) * size, &bits, size);
        }
    }
}

/* Moves one lane's bytes, which start as zeros. Returns false after a fault. */
static bool access_surface_lane(struct warp *warp, const struct op *op, unsigned lane,
                                const struct texture_request *request, struct footprint *footprint,
                                uint8_t *bytes)
{
    const struct instruction *instruction = op->instruction;
    const struct lookup *lookup = &request->lookup;
    const struct texture *texture = lookup->bound.texture;
    const int32_t *at = (const int32_t *)lookup->coordinates;
    uint32_t count = surface_access_bytes(instruction, texture);
    struct target target;
    bool is_inside = locate_in_surface(instruction, lookup, footprint, &target);
    if (!is_inside && instruction->mode == MODE_TRAP) {
        warp_fault(warp, op, lane, "out-of-bounds",
                   "accesses (%d, %d, %d) of the surface '%s', which has %u x %u x %" PRIu64
                   " texels of %u bytes; x counts %s",
                   at[0], at[1], at[2] + (int32_t)lookup->layer, lookup->bound.allocation->name,
                   texture->size[0], texture->size[1], texture_slices(texture), texel_bytes(texture),
                   instruction->flags & FLAG_FORMATTED ? "texels" : "bytes");
        return false;
    }
    if (!is_inside)
        return true;
    if (target.offset % count || (!(instruction->flags & FLAG_FORMATTED) && (uint32_t)at[0] % count)) {
        warp_fault(warp, op, lane, "misaligned",
                   "accesses %u bytes at x = %d of the surface '%s'; x counts bytes, not texels", count,
                   at[0], lookup->bound.allocation->name);
        return false;
    }
    if (instruction->opcode == OP_SULD) {
        target_read(warp, &target, count, bytes);
    } else {
        pack_store(instruction, request, bytes);
        target_write(warp, &target, count, bytes);
    }
    return true;
}

void surface_access(struct warp *warp, const struct op *op, uint32_t mask)
{
    struct texture_request request = {0};
    struct footprint footprint;
    footprint.line_count = 0;
    uint64_t results[WARP_SIZE][COMPONENTS] = {0};
    size_t element_bytes = type_bytes(op->instruction->types[0]);
    FOR_ACTIVE_LANES (lane, mask) {
        uint8_t bytes[MAX_ACCESS_BYTES] = {0};
        if (!texture_read_request(warp, op, lane, &request) ||
            !access_surface_lane(warp, op, lane, &request, &footprint, bytes))
            return;
        for (size_t i = 0; i < op->dest_count; i++)
            memcpy(&results[lane][i], bytes + i * element_bytes, element_bytes);
    }
    texture_write_results(warp, op, mask, results);
    texture_tally(warp, &footprint);
}
