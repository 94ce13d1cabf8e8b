/* Textures, surfaces and samplers as the values of --arg and --symbol (docs/textures.md). Failures print a
 * message. */
#pragma once

#include "tools/launch/buffers.h"

bool is_texture_value(const char *value);
/* The ordinary buffer that follows a texture's options; any other value as it is. */
const char *texture_texels(const char *value);
/* Makes what the binding describes, with the buffer of its texels. Returns the handle, or 0. */
uint64_t textures_add(struct buffers *buffers, const struct binding *binding);
/* Does the same for a --symbol, and stores the handle in that variable. */
bool textures_bind_symbol(struct buffers *buffers, const struct binding *binding);
