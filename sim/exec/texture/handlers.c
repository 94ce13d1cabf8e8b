/* Texture reads bypass the SM's store log: as on the hardware, they are not coherent with the launch's own
 * stores. Surface accesses go through it. */
#include "sim/exec/texture/handlers.h"

#include <inttypes.h>

#include "sim/core/float_bits.h"
#include "sim/core/real.h"
#include "sim/exec/fault.h"
#include "sim/exec/lanes.h"
#include "sim/exec/tally.h"
#include "sim/exec/texture/query.h"
#include "sim/exec/texture/sample.h"

/* One lane's sources, by role. */
struct request {
    struct lookup lookup;
    uint64_t data[COMPONENTS];
};

static const struct operand *source_operand(const struct op *op, unsigned index)
{
    return &op->instruction->operands[op->dest_count + index];
}

/* A reference, whether a variable or a parameter, is the address of its handle. */
static uint64_t handle_behind(const struct launch *launch, uint64_t value)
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

/* Returns false after a fault. */
static bool find_texture(struct warp *warp, const struct op *op, unsigned lane, uint64_t handle,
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

/* `request` holds the lane before, or zeros. Levels and gradients change nothing, since there are no mipmaps.
 * Returns false after a fault. */
static bool read_request(struct warp *warp, const struct op *op, unsigned lane, struct request *request)
{
    struct lookup *lookup = &request->lookup;
    unsigned coordinates = 0, offsets = 0, elements = 0;
    for (unsigned i = 0; i < op->source_count; i++) {
        uint64_t value = source_value(warp, op, i, lane);
        enum image_role role = source_operand(op, i)->role;
        if (role == IMAGE_ROLE_HANDLE) {
            if (!find_texture(warp, op, lane, handle_behind(warp->sm->launch, value), &lookup->bound))
                return false;
            lookup->sampler = lookup->bound.texture->sampler;
        } else if (role == IMAGE_ROLE_SAMPLER) {
            lookup->sampler = sampler_from_handle(handle_behind(warp->sm->launch, value));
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

static void tally_footprint(struct warp *warp, const struct op *op, uint32_t mask,
                            const struct footprint *footprint)
{
    warp->sm->counters[COUNTER_TEXTURE_REQUESTS]++;
    for (uint32_t i = 0; i < footprint->line_count; i++)
        warp->sm->counters[COUNTER_TEXTURE_SECTORS] += count_bits(footprint->lines[i].sectors);
    tally_begin(warp, op, mask, SPACE_GLOBAL);
    if (!warp->sm->launch->is_timed)
        return;
    for (uint32_t i = 0; i < footprint->line_count; i++)
        LIST_PUSH(&warp->trail.lines, footprint->lines[i]);
    LIST_LAST(&warp->trail.accesses).line_count = (uint16_t)footprint->line_count;
}

/* A predicate result says whether the texels were resident, which they always are. */
static void write_results(struct warp *warp, const struct op *op, uint32_t mask,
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

static void convert_results(enum ptx_type type, const uint32_t *values, uint64_t *results)
{
    bool is_half = type == TYPE_F16 || type == TYPE_F16X2;
    for (unsigned i = 0; i < COMPONENTS; i++)
        results[i] = is_half ? float_from_double(TYPE_F16, f32_from_bits(values[i])) : values[i];
    if (type == TYPE_F16X2) {
        results[0] |= results[1] << 16;
        results[1] = results[2] | results[3] << 16;
    }
}

static void read_texture(struct warp *warp, const struct op *op, uint32_t mask)
{
    const struct instruction *instruction = op->instruction;
    struct request request = {.lookup.has_indices = instruction->types[1] == TYPE_S32};
    struct footprint footprint;
    footprint.line_count = 0;
    uint64_t results[WARP_SIZE][COMPONENTS];
    FOR_ACTIVE_LANES (lane, mask) {
        uint32_t values[COMPONENTS];
        if (!read_request(warp, op, lane, &request))
            return;
        if (instruction->opcode == OP_TLD4)
            sample_gather(&request.lookup, instruction->mode - MODE_RED_COMPONENT, &footprint, values);
        else
            sample_texture(&request.lookup, &footprint, values);
        convert_results(instruction->types[0], values, results[lane]);
    }
    write_results(warp, op, mask, results);
    tally_footprint(warp, op, mask, &footprint);
}

static void query(struct warp *warp, const struct op *op, uint32_t mask)
{
    const struct operand *operand = source_operand(op, 0);
    bool is_of_sampler = operand->kind == OPERAND_VARIABLE && operand->variable->type == TYPE_SAMPLERREF;
    struct bound_texture bound = {0};
    uint64_t results[WARP_SIZE][COMPONENTS];
    FOR_ACTIVE_LANES (lane, mask) {
        uint64_t handle = handle_behind(warp->sm->launch, source_value(warp, op, 0, lane));
        if (!is_of_sampler && !find_texture(warp, op, lane, handle, &bound))
            return;
        struct texture described =
            is_of_sampler ? (struct texture){.sampler = sampler_from_handle(handle)} : *bound.texture;
        results[lane][0] = texture_query(&described, op->instruction);
    }
    write_results(warp, op, mask, results);
}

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

static void pack_store(const struct instruction *instruction, const struct request *request, uint8_t *bytes)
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
                                const struct request *request, struct footprint *footprint, uint8_t *bytes)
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

static void access_surface(struct warp *warp, const struct op *op, uint32_t mask)
{
    struct request request = {0};
    struct footprint footprint;
    footprint.line_count = 0;
    uint64_t results[WARP_SIZE][COMPONENTS] = {0};
    size_t element_bytes = type_bytes(op->instruction->types[0]);
    FOR_ACTIVE_LANES (lane, mask) {
        uint8_t bytes[MAX_ACCESS_BYTES] = {0};
        if (!read_request(warp, op, lane, &request) ||
            !access_surface_lane(warp, op, lane, &request, &footprint, bytes))
            return;
        for (size_t i = 0; i < op->dest_count; i++)
            memcpy(&results[lane][i], bytes + i * element_bytes, element_bytes);
    }
    write_results(warp, op, mask, results);
    tally_footprint(warp, op, mask, &footprint);
}

op_handler *texture_handler(const struct op *op)
{
    switch (op->instruction->opcode) {
    case OP_TEX:
    case OP_TLD4:
        return source_operand(op, op->source_count - 1U)->role == IMAGE_ROLE_DEPTH_COMPARE ? NULL
                                                                                           : read_texture;
    case OP_TXQ:
    case OP_SUQ:
        return query;
    case OP_SULD:
    case OP_SUST:
        return access_surface;
    default:
        return NULL;
    }
}
