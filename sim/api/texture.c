/* Textures, surfaces and samplers. */
#include <inttypes.h>

#include "sim/api/objects.h"

_Static_assert((int)SIMT_CHANNEL_FLOAT == CHANNEL_FLOAT && (int)SIMT_ADDRESS_MIRROR == ADDRESS_MIRROR &&
                   (int)SIMT_TEXTURE_BUFFER == TEXTURE_BUFFER,
               "the public enumerations are cast to the private ones");

static struct sampler describe_sampler(const struct simt_sampler *given)
{
    struct sampler sampler = {.is_linear = given->linear, .is_normalized = given->normalized};
    for (unsigned axis = 0; axis < 3; axis++)
        sampler.address_modes[axis] = (enum address_mode)given->address_modes[axis];
    return sampler;
}

static struct texture describe_texture(const struct simt_texture_options *given)
{
    struct texture texture = {
        .address = given->address,
        .storage = (enum texture_storage)given->storage,
        .dimensions = given->depth    ? 3
                      : given->height ? 2
                                      : 1,
        .size = {given->width, MAX(given->height, 1), MAX(given->depth, 1)},
        .layers = given->layers,
        .is_cube = given->cube,
        .kind = (enum channel_kind)given->channel_kind,
        .channels = given->channels,
        .channel_bytes = given->channel_bytes,
        .reads_unit_range = given->unit_range,
        .sampler = describe_sampler(&given->sampler),
    };
    texture.row_bytes =
        given->pitch_bytes ? given->pitch_bytes : (uint64_t)given->width * texel_bytes(&texture);
    const char *components = given->components ? given->components : "rgba";
    memcpy(texture.components, components, strnlen(components, COMPONENTS));
    memcpy(texture.sampler.border, given->border, sizeof texture.sampler.border);
    return texture;
}

uint64_t simt_texture_create(struct simt_device *device, const struct simt_texture_options *options,
                             struct simt_log *log)
{
    struct simt_texture_options given = {0};
    COPY_OPTIONS(&given, options);
    struct texture texture = describe_texture(&given);
    const char *problem = texture_problem(&texture);
    if (problem) {
        log_error(log, "cannot make the texture: %s", problem);
        return 0;
    }
    if (!simt_map(device, (struct simt_span){texture.address, texture_bytes(&texture)}, SIMT_READ, log))
        return 0;
    return texture_table_add(&device->engine->memory.textures, &texture);
}

bool simt_texture_destroy(struct simt_device *device, uint64_t handle, struct simt_log *log)
{
    struct texture *texture = texture_table_find(&device->engine->memory.textures, handle);
    if (!texture) {
        log_error(log, "%" PRIu64 " is not the handle of a texture", handle);
        return false;
    }
    texture->address = 0;
    return true;
}

uint64_t simt_sampler_handle(const struct simt_sampler *sampler)
{
    struct sampler described = describe_sampler(sampler);
    for (unsigned axis = 0; axis < 3; axis++)
        if (described.address_modes[axis] > ADDRESS_MIRROR)
            return 0;
    return sampler_handle(&described);
}
