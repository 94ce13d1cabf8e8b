/* Slots for the operands that are not virtual registers. Equal operands share one. */
#include "sim/load/loader.h"

enum constant_kind { CONSTANT_IMMEDIATE, CONSTANT_SPECIAL, CONSTANT_PARAMETER };

struct constant_key {
    uint64_t value;
    uint32_t kind, class;
};

/* Where the operand's slot is remembered. It holds 0 if the operand is new. */
static slot *remembered(struct loader *loader, struct constant_key key)
{
    slot *where = name_table_get(&loader->constants, (const char *)&key, sizeof key);
    if (!where) {
        where = ARENA_NEW(&loader->scratch, slot);
        name_table_put(&loader->constants, &loader->scratch, arena_copy(&loader->scratch, &key, sizeof key),
                       sizeof key, where);
    }
    return where;
}

static slot new_constant(struct loader *loader, uint64_t bits, enum slot_class class)
{
    struct program *program = loader->program;
    uint32_t offset = program->constants.count, bytes = (uint32_t)round_up(slot_bytes(class), SLOT_ALIGNMENT);
    ARENA_RESERVE(loader->arena, &program->constants, bytes);
    program->constants.count += bytes;
    if (class == SLOT_PREDICATE)
        bits = bits ? ALL_LANES : 0;
    size_t lane_bytes = class == SLOT_WIDE ? sizeof(uint64_t) : sizeof(uint32_t);
    for (size_t at = 0; at < bytes; at += lane_bytes)
        memcpy(program->constants.items + offset + at, &bits, lane_bytes);
    return offset + STORAGE_CONSTANTS;
}

slot extra_register(struct loader *loader, enum slot_class class)
{
    uint32_t *used = &loader->program->frame.register_bytes;
    /* Offset 0 is skipped, so that 0 can mean "no slot yet". */
    uint32_t offset = MAX(*used, SLOT_ALIGNMENT);
    *used = offset + (uint32_t)round_up(slot_bytes(class), SLOT_ALIGNMENT);
    return offset + STORAGE_REGISTERS;
}

slot constant_slot(struct loader *loader, uint64_t bits, enum slot_class class)
{
    slot *where = remembered(loader, (struct constant_key){bits, CONSTANT_IMMEDIATE, class});
    if (!*where)
        *where = new_constant(loader, bits, class);
    return *where;
}

static bool differs_between_warps(enum special_register special)
{
    return special <= SPECIAL_TID_Z || (special >= SPECIAL_CTAID_X && special <= SPECIAL_CTAID_Z) ||
           special == SPECIAL_WARPID || special == SPECIAL_SMID;
}

slot special_slot(struct loader *loader, enum special_register special, bool is_wide)
{
    struct program *program = loader->program;
    enum slot_class class = is_wide ? SLOT_WIDE : SLOT_NARROW;
    slot *where = remembered(loader, (struct constant_key){special, CONSTANT_SPECIAL, class});
    if (*where)
        return *where;
    if (special_is_clock(special)) {
        *where = extra_register(loader, class);
    } else if (differs_between_warps(special)) {
        *where = extra_register(loader, class);
        ARENA_PUSH(loader->arena, &program->warp_specials, (struct special_slot){special, *where, is_wide});
    } else {
        *where = new_constant(loader, 0, class);
        ARENA_PUSH(loader->arena, &program->launch_specials, (struct special_slot){special, *where, is_wide});
    }
    return *where;
}

slot parameter_slot(struct loader *loader, uint32_t offset, enum ptx_type type, bool is_wide)
{
    enum slot_class class = is_wide ? SLOT_WIDE : SLOT_NARROW;
    slot *where =
        remembered(loader, (struct constant_key){(uint64_t)type << 32 | offset, CONSTANT_PARAMETER, class});
    if (!*where) {
        *where = new_constant(loader, 0, class);
        ARENA_PUSH(loader->arena, &loader->program->parameter_slots,
                   (struct parameter_slot){offset, type, *where, is_wide});
    }
    return *where;
}
