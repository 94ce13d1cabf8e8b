/* What texture and surface instructions share: their operands, their handles and their accounting. */
#pragma once

#include "sim/exec/sm.h"
#include "sim/exec/texture/sample.h"

/* One lane's sources, by role. Levels and gradients are left out, since there are no mipmaps. */
struct texture_request {
    struct lookup lookup;
    uint64_t data[COMPONENTS];
};

static inline const struct operand *texture_source(const struct op *op, unsigned index)
{
    return &op->instruction->operands[op->dest_count + index];
}

/* A reference, whether a variable or a parameter, is the address of its handle. Any other value is one. */
uint64_t texture_handle_behind(const struct launch *launch, uint64_t value);
/* These return false after a fault. `bound` and `request` hold what the lane before left, or zeros. */
bool texture_bind(struct warp *warp, const struct op *op, unsigned lane, uint64_t handle,
                  struct bound_texture *bound);
bool texture_read_request(struct warp *warp, const struct op *op, unsigned lane,
                          struct texture_request *request);

/* A predicate result says whether the texels were resident, which they always are. */
void texture_write_results(struct warp *warp, const struct op *op, uint32_t mask,
                           uint64_t results[WARP_SIZE][COMPONENTS]);
/* Counts the access, and adds it to the trail. */
void texture_tally(struct warp *warp, const struct footprint *footprint);
