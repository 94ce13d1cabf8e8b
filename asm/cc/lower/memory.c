/* Reads, writes, copies and destroys objects. */
#include "asm/cc/lower/state.h"

enum ir_type lower_type(const struct type *type)
{
    switch (type_underlying(type)->kind) {
    case TYPE_VOID:
        return IR_VOID;
    case TYPE_BOOL:
        return IR_BOOL;
    case TYPE_FLOAT:
        return IR_F32;
    case TYPE_DOUBLE:
        return IR_F64;
    default:
        return type_is_integer(type_underlying(type)) ? ir_integer_type((unsigned)type_size(type)) : IR_PTR;
    }
}

struct place place_new(struct lowering *l, const struct type *type)
{
    return (struct place){ir_slot(&l->b, type_size(type), type_align(type), NULL), type_align(type), 0, NULL};
}

struct place place_at(struct lowering *l, struct place whole, uint64_t offset, const struct field *field)
{
    return (struct place){offset ? ir_offset(&l->b, whole.address, (int64_t)offset) : whole.address,
                          1U << lowest_bit(whole.align | offset), whole.flags,
                          field && field->is_bit_field ? field : NULL};
}

static enum ir_type unit_type(const struct field *bit_field)
{
    return ir_integer_type((unsigned)type_size(bit_field->type));
}

struct ir_value *place_load(struct lowering *l, struct place place, const struct type *type)
{
    struct ir_builder *b = &l->b;
    const struct field *field = place.bit_field;
    if (!field)
        return ir_load(b, lower_type(type), place.address, place.align, place.flags);
    enum ir_type unit = unit_type(field);
    struct ir_value *bits = ir_load(b, unit, place.address, place.align, place.flags);
    unsigned unused = ir_type_bits(unit) - field->bit_width;
    bits = ir_binary(b, IR_SHL, bits, ir_int(b, IR_I32, unused - field->bit_offset), 0);
    bits = ir_binary(b, type_is_signed(field->type) ? IR_ASHR : IR_LSHR, bits, ir_int(b, IR_I32, unused), 0);
    return ir_convert(b, bits, type_is_signed(field->type), lower_type(type), type_is_signed(type));
}

void place_store(struct lowering *l, struct place place, struct ir_value *value)
{
    struct ir_builder *b = &l->b;
    const struct field *field = place.bit_field;
    if (field) {
        enum ir_type unit = unit_type(field);
        uint64_t mask = UINT64_MAX >> (64 - field->bit_width) << field->bit_offset;
        struct ir_value *kept = ir_load(b, unit, place.address, place.align, place.flags | IR_COPIED);
        value = ir_binary(b, IR_SHL, ir_convert(b, value, false, unit, false),
                          ir_int(b, IR_I32, field->bit_offset), 0);
        value = ir_binary(b, IR_OR, ir_binary(b, IR_AND, kept, ir_int(b, unit, (int64_t)~mask), 0),
                          ir_binary(b, IR_AND, value, ir_int(b, unit, (int64_t)mask), 0), 0);
    }
    ir_store(b, place.address, value, place.align, place.flags);
}

struct shape_builder {
    struct ir_field fields[IR_MOST_FIELDS];
    uint32_t count;
    bool is_opaque; /* too many scalars, or ones that overlap */
};

static void add_scalars(struct shape_builder *shape, const struct type *type, uint64_t offset)
{
    if (type->kind == TYPE_RECORD) {
        shape->is_opaque |= type->record->is_union;
        for (uint32_t i = 0; i < type->record->fields.count && !shape->is_opaque; i++) {
            const struct field *field = type->record->fields.items[i];
            shape->is_opaque |= field->is_bit_field;
            add_scalars(shape, field->type, offset + field->offset);
        }
    } else if (type_is_aggregate(type)) {
        uint64_t stride = type_size(type->base),
                 count = type->kind == TYPE_VECTOR ? type_size(type) / stride : type->count;
        shape->is_opaque |= count > IR_MOST_FIELDS;
        for (uint64_t i = 0; i < count && !shape->is_opaque; i++)
            add_scalars(shape, type->base, offset + i * stride);
    } else if (shape->count == IR_MOST_FIELDS) {
        shape->is_opaque = true;
    } else {
        shape->fields[shape->count++] = (struct ir_field){(uint32_t)offset, lower_type(type)};
    }
}

/* Its size is 0 if there is nothing to move. */
static struct ir_shape shape_of(struct lowering *l, const struct type *type)
{
    struct shape_builder shape;
    shape.count = 0;
    shape.is_opaque = type_size(type) > IR_MOST_FIELDS * sizeof(uint64_t);
    add_scalars(&shape, type, 0);
    if (shape.is_opaque)
        return (struct ir_shape){.bytes = type_size(type)};
    return (struct ir_shape){shape.count ? type_size(type) : 0,
                             arena_copy(l->f->arena, shape.fields, shape.count * sizeof *shape.fields),
                             shape.count};
}

void place_copy(struct lowering *l, struct place to, struct place from, const struct type *type)
{
    struct ir_shape shape = shape_of(l, type);
    if (shape.bytes)
        ir_copy(&l->b, to.address, from.address, &shape, MIN(to.align, from.align), to.flags | from.flags);
}

void place_zero(struct lowering *l, struct place place, const struct type *type)
{
    struct ir_shape shape = shape_of(l, type);
    if (shape.bytes)
        ir_zero(&l->b, place.address, &shape, place.align);
}

struct element_loop element_loop_begin(struct lowering *l, struct place first, const struct type *element,
                                       uint64_t count, bool goes_backwards)
{
    struct ir_builder *b = &l->b;
    const struct type *counter = type_basic(TYPE_LONG);
    struct element_loop loop = {
        .counter = place_new(l, counter), .head = lower_new_block(l), .exit = lower_new_block(l)};
    place_store(l, loop.counter, ir_int(b, IR_I64, 0));
    lower_continue_in(l, loop.head);
    struct ir_value *index = place_load(l, loop.counter, counter);
    struct ir_block *body = lower_new_block(l);
    ir_branch(b, ir_compare(b, IR_LT, index, ir_int(b, IR_I64, (int64_t)count)), body, loop.exit);
    b->block = body;
    if (goes_backwards)
        index = ir_binary(b, IR_SUB, ir_int(b, IR_I64, (int64_t)count - 1), index, IR_NO_WRAP);
    loop.element = (struct place){ir_element(b, first.address, index, true, (int64_t)type_size(element)),
                                  MIN(first.align, type_align(element)), first.flags, NULL};
    return loop;
}

void element_loop_end(struct lowering *l, const struct element_loop *loop)
{
    struct ir_builder *b = &l->b;
    struct ir_value *index = place_load(l, loop->counter, type_basic(TYPE_LONG));
    place_store(l, loop->counter, ir_binary(b, IR_ADD, index, ir_int(b, IR_I64, 1), IR_NO_WRAP));
    ir_jump(b, loop->head);
    b->block = loop->exit;
}

void place_destroy(struct lowering *l, struct place place, const struct type *type)
{
    const struct record *record = type_innermost_record(type);
    if (!record || !record->needs_destruction)
        return;
    check_limits(l->f, l->b.loc);
    if (type->kind == TYPE_ARRAY) {
        struct element_loop loop = element_loop_begin(l, place, type->base, type->count, true);
        place_destroy(l, loop.element, type->base);
        element_loop_end(l, &loop);
        return;
    }
    if (record->destructor)
        ir_call(&l->b, lower_function_address(l, record->destructor, l->b.loc), IR_VOID, &place.address, 1);
    for (uint32_t i = record->is_union ? 0 : record->fields.count; i--;) {
        const struct field *field = record->fields.items[i];
        place_destroy(l, place_at(l, place, field->offset, NULL), field->type);
    }
}
