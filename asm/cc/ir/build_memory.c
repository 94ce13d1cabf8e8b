/* The builder's addresses and memory accesses. Structures are moved scalar by scalar, so that one mechanism
 * promotes them to registers, and another joins neighbouring accesses into vectors. */
#include "asm/cc/ir/edit.h"

enum { WIDEST_ACCESS_BYTES = 16 };

struct ir_value *ir_slot(struct ir_builder *b, uint64_t bytes, uint32_t align,
                         const struct ir_description *description)
{
    struct ir_variable *slot = ir_add_slot(b->function, bytes, align);
    slot->loc = b->loc;
    if (description && !b->function->is_built_in)
        slot->description = *description;
    return slot->address;
}

struct ir_value *ir_offset(struct ir_builder *b, struct ir_value *pointer, int64_t bytes)
{
    return bytes ? ir_emit(b, IR_OFFSET, IR_PTR, pointer, ir_int(b, IR_I64, bytes), NULL) : pointer;
}

struct ir_value *ir_element(struct ir_builder *b, struct ir_value *pointer, struct ir_value *index,
                            bool index_signed, int64_t element_bytes)
{
    struct ir_value *bytes = ir_convert(b, index, index_signed, IR_I64, true);
    if (element_bytes != 1)
        bytes = ir_binary(b, IR_MUL, bytes, ir_int(b, IR_I64, element_bytes), 0);
    return ir_emit(b, IR_OFFSET, IR_PTR, pointer, bytes, NULL);
}

static uint32_t align_at(uint32_t align, uint64_t offset)
{
    return 1U << lowest_bit(align | offset | WIDEST_ACCESS_BYTES);
}

struct ir_value *ir_load(struct ir_builder *b, enum ir_type type, struct ir_value *address, uint32_t align,
                         uint32_t flags)
{
    unsigned bytes = ir_type_bytes(type);
    align = align_at(align, 0);
    if (align >= bytes) {
        struct ir_value *load = ir_emit(b, IR_LOAD, type, address, NULL, NULL);
        load->align = (uint16_t)align;
        load->flags = flags;
        return load;
    }
    enum ir_type whole_type = ir_integer_type(bytes);
    struct ir_value *whole = ir_int(b, whole_type, 0);
    for (unsigned at = 0; at < bytes; at += align) {
        struct ir_value *piece = ir_load(b, ir_integer_type(align), ir_offset(b, address, at), align, flags);
        piece = ir_convert(b, piece, false, whole_type, false);
        whole = ir_binary(b, IR_OR, whole, ir_binary(b, IR_SHL, piece, ir_int(b, IR_I32, 8L * at), 0), 0);
    }
    return ir_bitcast(b, whole, type);
}

void ir_store(struct ir_builder *b, struct ir_value *address, struct ir_value *value, uint32_t align,
              uint32_t flags)
{
    unsigned bytes = ir_type_bytes(value->type);
    align = align_at(align, 0);
    if (align >= bytes) {
        struct ir_value *store = ir_emit(b, IR_STORE, IR_VOID, address, value, NULL);
        store->align = (uint16_t)align;
        store->flags = flags;
        return;
    }
    struct ir_value *whole = ir_bitcast(b, value, ir_integer_type(bytes));
    for (unsigned at = 0; at < bytes; at += align) {
        struct ir_value *piece = ir_binary(b, IR_LSHR, whole, ir_int(b, IR_I32, 8L * at), 0);
        piece = ir_convert(b, piece, false, ir_integer_type(align), false);
        ir_store(b, ir_offset(b, address, at), piece, align, flags);
    }
}

/* With `from` NULL, zeros are stored. */
struct transfer {
    struct ir_value *to, *from;
    uint32_t align, flags;
};

/* All loads come before all stores, since each kind can then be joined whatever the two addresses are. */
static void move_fields(struct ir_builder *b, struct transfer move, const struct ir_field *fields,
                        uint32_t count)
{
    struct ir_value *values[IR_MOST_FIELDS];
    uint32_t load_flags = move.flags | (count > 1 ? IR_COPIED : 0);
    for (uint32_t i = 0; i < count; i++)
        values[i] = move.from ? ir_load(b, fields[i].type, ir_offset(b, move.from, fields[i].offset),
                                        align_at(move.align, fields[i].offset), load_flags)
                              : ir_int(b, fields[i].type, 0);
    for (uint32_t i = 0; i < count; i++)
        ir_store(b, ir_offset(b, move.to, fields[i].offset), values[i],
                 align_at(move.align, fields[i].offset), move.flags);
}

static void move_in_loop(struct ir_builder *b, struct transfer move, enum ir_type type, uint64_t count)
{
    struct ir_value *counter = ir_slot(b, 8, 8, NULL);
    struct ir_block *body = ir_add_block(b->function), *done = ir_add_block(b->function);
    unsigned bytes = ir_type_bytes(type);
    ir_store(b, counter, ir_int(b, IR_I64, 0), 8, 0);
    ir_jump(b, body);
    b->block = body;
    struct ir_value *index = ir_load(b, IR_I64, counter, 8, 0);
    struct ir_value *value = move.from ? ir_load(b, type, ir_element(b, move.from, index, false, bytes),
                                                 bytes, move.flags | IR_COPIED)
                                       : ir_int(b, type, 0);
    ir_store(b, ir_element(b, move.to, index, false, bytes), value, bytes, move.flags);
    index = ir_binary(b, IR_ADD, index, ir_int(b, IR_I64, 1), IR_NO_WRAP);
    ir_store(b, counter, index, 8, 0);
    ir_branch(b, ir_compare(b, IR_LT, index, ir_int(b, IR_I64, (int64_t)count)), body, done);
    b->block = done;
}

static void move_shape(struct ir_builder *b, struct transfer move, const struct ir_shape *shape)
{
    if (shape->field_count && shape->field_count <= IR_MOST_FIELDS) {
        move_fields(b, move, shape->fields, shape->field_count);
        return;
    }
    unsigned unit = align_at(move.align, shape->bytes | 4);
    uint64_t count = shape->bytes / unit;
    if (count > IR_MOST_FIELDS) {
        move_in_loop(b, move, ir_integer_type(unit), count);
        return;
    }
    struct ir_field fields[IR_MOST_FIELDS];
    for (uint32_t i = 0; i < count; i++)
        fields[i] = (struct ir_field){i * unit, ir_integer_type(unit)};
    move_fields(b, move, fields, (uint32_t)count);
}

void ir_copy(struct ir_builder *b, struct ir_value *to, struct ir_value *from, const struct ir_shape *shape,
             uint32_t align, uint32_t flags)
{
    move_shape(b, (struct transfer){to, from, align, flags}, shape);
}

void ir_zero(struct ir_builder *b, struct ir_value *to, const struct ir_shape *shape, uint32_t align)
{
    move_shape(b, (struct transfer){to, NULL, align, 0}, shape);
}
