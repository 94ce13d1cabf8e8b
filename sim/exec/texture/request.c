#include "sim/exec/texture/request.h"

#include <inttypes.h>

#include "sim/exec/fault.h"
#include "sim/exec/lanes.h"
#include "sim/exec/tally.h"

uint64_t texture_handle_behind(const struct launch *launch, uint64_t value)
{
    uint64_t handle = value, offset = value - PARAMETER_START;
    const struct allocation *variable = value < PARAMETER_START ? NULL : memory_find(launch->memory, value);
    if (offset < launch->program->parameter_bytes &&
        offset + sizeof handle <= launch->program->parameter_bytes)
        memcpy(&handle, launch->parameters + offset, sizeof handle);
    else if (variable && variable->kind == ALLOCATION_VARIABLE && variable->address == value)
        memcpy(&handle, variable->host, sizeof handle);
    return handle;
}

bool texture_bind(struct warp *warp, const struct op *op, unsigned lane, uint64_t handle,
                  struct bound_texture *bound)
{
    const struct device_memory *memory = warp->sm->launch->memory;
    const struct texture *texture = texture_table_find(&memory->textures, handle);
    if (!texture) {
        warp_fault(warp, op, lane, "invalid-texture",
                   "uses a texture or surface that %s (its handle is %" PRIu64 ")",
                   handle ? "does not exist" : "was never bound", handle);
        return false;
    }
    if (texture == bound->texture)
        return true;
    const struct allocation *allocation = memory_find(memory, texture->address);
    if (!allocation || texture->address - allocation->address + texture_bytes(texture) > allocation->bytes) {
        warp_fault(warp, op, lane, "invalid-texture",
                   "uses a texture or surface whose memory has been freed");
        return false;
    }
    *bound = (struct bound_texture){texture, allocation};
    return true;
}

bool texture_read_request(struct warp *warp, const struct op *op, unsigned lane,
                          struct texture_request *request)
{
    struct lookup *lookup = &request->lookup;
    unsigned coordinates = 0, offsets = 0, elements = 0;
    for (unsigned i = 0; i < op->source_count; i++) {
        uint64_t value = source_value(warp, op, i, lane);
        enum image_role role = texture_source(op, i)->role;
        if (role == IMAGE_ROLE_HANDLE) {
            if (!texture_bind(warp, op, lane, texture_handle_behind(warp->sm->launch, value), &lookup->bound))
                return false;
            lookup->sampler = lookup->bound.texture->sampler;
        } else if (role == IMAGE_ROLE_SAMPLER) {
            lookup->sampler = sampler_from_handle(texture_handle_behind(warp->sm->launch, value));
            lookup->has_separate_sampler = true;
        } else if (role == IMAGE_ROLE_LAYER) {
            lookup->layer = (uint32_t)value;
        } else if (role == IMAGE_ROLE_COORDINATE) {
            lookup->coordinates[coordinates++] = (uint32_t)value;
        } else if (role == IMAGE_ROLE_OFFSET) {
            lookup->offsets[offsets++] = (int32_t)((uint32_t)value << 28) >> 28;
        } else if (role == IMAGE_ROLE_NONE) {
            request->data[elements++] = value;
        }
    }
    return true;
}

void texture_tally(struct warp *warp, const struct footprint *footprint)
{
    warp->sm->counters[COUNTER_TEXTURE_REQUESTS]++;
    for (uint32_t i = 0; i < footprint->line_count; i++)
        warp->sm->counters[COUNTER_TEXTURE_SECTORS] += count_bits(footprint->sectors[i]);
    tally_begin(warp, SPACE_GLOBAL, 0);
    if (!warp->sm->launch->is_timed)
        return;
    for (uint32_t i = 0; i < footprint->line_count; i++)
        ARENA_PUSH(&warp->sm->arena, &warp->trail->lines,
                   (struct trail_line){.number = footprint->lines[i], .sectors = footprint->sectors[i]});
    LIST_LAST(&warp->trail->accesses).summary.line_count = (uint16_t)footprint->line_count;
}

void texture_write_results(struct warp *warp, const struct op *op, uint32_t mask,
                           uint64_t results[WARP_SIZE][COMPONENTS])
{
    for (unsigned i = 0; i < op->dest_count; i++) {
        if (op->instruction->operands[i].type == TYPE_PRED) {
            write_predicate(warp, op->dest[i], ALL_LANES, mask);
            continue;
        }
        FOR_ACTIVE_LANES (lane, mask)
            write_lane(warp, op, i, lane, results[lane][i]);
    }
}
