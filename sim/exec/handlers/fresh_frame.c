/* This is among the handlers so that it stores whole vectors: a warp's first ops would stall on lanes that
 * were stored in smaller pieces. */
#include "sim/exec/handlers/fresh_frame.h"

#include "sim/exec/lanes.h"
#include "sim/exec/sm.h"

static void fill_special(struct warp *warp, const struct special_slot *special)
{
    void *lanes = slot_lanes(warp, special->where);
    if (special->special > SPECIAL_TID_Z) {
        uint32_t value = special->special == SPECIAL_WARPID ? warp->index_in_sm
                         : special->special == SPECIAL_SMID
                             ? warp->sm->index
                             : warp->block->position[special->special - SPECIAL_CTAID_X];
        fill_lanes(lanes, value, special->is_wide);
        return;
    }
    const uint32_t *ids =
        warp->sm->launch->thread_ids[warp->index_in_block][special->special - SPECIAL_TID_X];
    if (special->is_wide)
        FOR_EACH_LANE (lane)
            ((uint64_t *)lanes)[lane] = ids[lane];
    else
        write_lanes32(warp, special->where, ids, ALL_LANES);
}

void IN_BUILD(prepare_frame)(struct warp *warp, size_t used_bytes)
{
    enum { LINE_WORDS = HOST_LINE_BYTES / sizeof(uint64_t) };
    uint64_t *words = (uint64_t *)warp->storage[STORAGE_REGISTERS];
    for (size_t line = 0; line < divide_up(used_bytes, HOST_LINE_BYTES); line++)
        for (size_t i = 0; i < LINE_WORDS; i++)
            words[line * LINE_WORDS + i] = 0;
    LIST_FOR_EACH (special, &warp->sm->launch->program->warp_specials)
        fill_special(warp, special);
}
