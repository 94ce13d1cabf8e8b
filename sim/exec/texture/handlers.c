/* tex, tld4 and the queries. Texture reads bypass the SM's store log: as on the hardware, they are not
 * coherent with the launch's own stores. */
#include "sim/exec/texture/handlers.h"

#include "sim/core/float_bits.h"
#include "sim/core/real.h"
#include "sim/exec/lanes.h"
#include "sim/exec/texture/query.h"
#include "sim/exec/texture/request.h"
#include "sim/exec/texture/surface.h"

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
    struct texture_request request = {.lookup.has_indices = instruction->types[1] == TYPE_S32};
    struct footprint footprint;
    footprint.line_count = 0;
    uint64_t results[WARP_SIZE][COMPONENTS];
    FOR_ACTIVE_LANES (lane, mask) {
        uint32_t values[COMPONENTS];
        if (!texture_read_request(warp, op, lane, &request))
            return;
        if (instruction->opcode == OP_TLD4)
            sample_gather(&request.lookup, instruction->mode - MODE_RED_COMPONENT, &footprint, values);
        else
            sample_texture(&request.lookup, &footprint, values);
        convert_results(instruction->types[0], values, results[lane]);
    }
    texture_write_results(warp, op, mask, results);
    texture_tally(warp, &footprint);
}

static void query(struct warp *warp, const struct op *op, uint32_t mask)
{
    const struct operand *operand = texture_source(op, 0);
    bool is_of_sampler = operand->kind == OPERAND_VARIABLE && operand->variable->type == TYPE_SAMPLERREF;
    struct bound_texture bound = {0};
    uint64_t results[WARP_SIZE][COMPONENTS];
    FOR_ACTIVE_LANES (lane, mask) {
        uint64_t handle = texture_handle_behind(warp->sm->launch, source_value(warp, op, 0, lane));
        if (!is_of_sampler && !texture_bind(warp, op, lane, handle, &bound))
            return;
        struct texture described =
            is_of_sampler ? (struct texture){.sampler = sampler_from_handle(handle)} : *bound.texture;
        results[lane][0] = texture_query(&described, op->instruction);
    }
    texture_write_results(warp, op, mask, results);
}

op_handler *texture_handler(const struct op *op)
{
    switch (op->instruction->opcode) {
    case OP_TEX:
    case OP_TLD4:
        return texture_source(op, op->source_count - 1U)->role == IMAGE_ROLE_DEPTH_COMPARE ? NULL
                                                                                           : read_texture;
    case OP_TXQ:
    case OP_SUQ:
        return query;
    case OP_SULD:
    case OP_SUST:
        return surface_access;
    default:
        return NULL;
    }
}
