/* Classes: their layout, by the Itanium C++ ABI so that the host agrees, and which of their operations are
 * trivial. */
#include "asm/cc/sema/sema.h"

#define SIZE_LIMIT_BYTES (1ULL << 40)

struct record *record_new(struct front *f, struct name *name, struct source_loc loc, struct scope *parent)
{
    struct record *record = NEW(f, struct record);
    struct type *type = NEW(f, struct type);
    *type = (struct type){.kind = TYPE_RECORD, .record = record};
    *record = (struct record){.name = name,
                              .loc = loc,
                              .type = type,
                              .local_to = f->context.function,
                              .members = scope_new(f, SCOPE_RECORD, parent),
                              .number = f->unique_number++};
    record->members->record = record;
    return record;
}

struct field *record_add_field(struct front *f, struct record *record, struct name *name,
                               const struct type *type, struct source_loc loc)
{
    bool is_flexible = type->kind == TYPE_ARRAY && type->count == UNKNOWN_COUNT;
    type_require_complete(f, is_flexible ? type->base : type, loc);
    struct field *field = NEW(f, struct field);
    *field = (struct field){.name = name, .loc = loc, .type = type};
    if (name)
        scope_declare(f, record->members, SYMBOL_FIELD, name, loc)->field = field;
    PUSH(f, &record->fields, field);
    return field;
}

static uint32_t field_align(const struct record *record, const struct field *field)
{
    uint32_t align =
        MAX(record->attributes.is_packed || field->is_packed ? 1 : type_align(field->type), field->align);
    return record->packing ? MIN(align, record->packing) : align;
}

/* A bit-field is read and written through a unit of its own type. Returns the next free bit. */
static uint64_t place_bit_field(struct front *f, const struct record *record, struct field *field,
                                uint64_t bit)
{
    uint64_t unit_bits = 8 * type_size(field->type), align_bits = 8ULL * field_align(record, field);
    bool is_packed = align_bits < unit_bits;
    if (!field->bit_width || (!is_packed && bit % unit_bits + field->bit_width > unit_bits))
        bit = round_up(bit, unit_bits);
    field->offset = bit / align_bits * align_bits / 8;
    field->bit_offset = (uint8_t)(bit % align_bits);
    if (field->bit_offset + field->bit_width > unit_bits)
        fail_unsupported(f, field->loc, "a packed bit-field that straddles its type");
    return bit + field->bit_width;
}

/* Two subobjects of one empty class may not share an address. */
static bool clashes_with_base(const struct record *record, const struct field *field)
{
    const struct record *inner = type_innermost_record(field->type);
    for (struct field **base = record->fields.items; inner && (*base)->is_base && *base != field; base++)
        if ((*base)->type->record->is_empty && record_base_distance(inner, (*base)->type->record, NULL) >= 0)
            return true;
    return false;
}

static void lay_out(struct front *f, struct record *record)
{
    uint64_t next_bit = 0, end_bit = 0;
    record->align = MAX(record->attributes.align, 1);
    LIST_FOR_EACH (each, &record->fields) {
        struct field *field = *each;
        uint32_t align = field_align(record, field);
        if (record->is_union)
            next_bit = 0;
        if (field->is_bit_field) {
            next_bit = place_bit_field(f, record, field, next_bit);
        } else if (!field->is_base || !field->type->record->is_empty) {
            uint64_t free_byte = next_bit ? divide_up(next_bit, 8) : clashes_with_base(record, field);
            field->offset = round_up(free_byte, align);
            next_bit = 8 * (field->offset +
                            (field->is_base ? field->type->record->data_size : type_size(field->type)));
        }
        if (next_bit / 8 > SIZE_LIMIT_BYTES)
            fail_at(f, field->loc, "the structure is too large");
        end_bit = MAX(end_bit, next_bit);
        if (field->name || !field->is_bit_field)
            record->align = MAX(record->align, align);
    }
    record->is_empty = !end_bit;
    record->size = round_up(MAX(divide_up(end_bit, 8), 1), record->align);
    bool is_plain = !record->has_constructors && !record->has_private_fields && !record->needs_construction &&
                    !record->needs_destruction && !record->has_copy_assignment &&
                    !record->members->used.count;
    record->data_size = is_plain ? record->size : divide_up(end_bit, 8);
}

static void inherit_traits(struct record *record, const struct field *field)
{
    const struct record *inner = record->is_union ? NULL : type_innermost_record(field->type);
    record->needs_construction |= field->initialiser || (inner && inner->needs_construction);
    if (!inner)
        return;
    record->needs_destruction |= inner->needs_destruction;
    record->copies_by_member |= inner->copies_by_member || inner->has_copy_constructor;
    record->assigns_by_member |= inner->assigns_by_member || inner->has_copy_assignment;
}

/* The members of an anonymous struct or union are named as if they were the enclosing class's. */
static void adopt_members(struct front *f, struct record *record, const struct record *inner, uint64_t offset)
{
    LIST_FOR_EACH (each, &inner->fields) {
        struct field *field = arena_copy(f->arena, *each, sizeof **each);
        field->offset += offset;
        if (field->name)
            scope_declare(f, record->members, SYMBOL_FIELD, field->name, field->loc)->field = field;
        else if (field->type->kind == TYPE_RECORD)
            adopt_members(f, record, field->type->record, field->offset);
    }
}

void record_finish(struct front *f, struct record *record)
{
    record->needs_construction = record->has_constructors;
    record->has_constructors |= record->inherits_constructors;
    record->needs_destruction = record->destructor != NULL;
    LIST_FOR_EACH (field, &record->fields)
        inherit_traits(record, *field);
    lay_out(f, record);
    LIST_FOR_EACH (field, &record->fields)
        if (!(*field)->name && !(*field)->is_base && (*field)->type->kind == TYPE_RECORD)
            adopt_members(f, record, (*field)->type->record, (*field)->offset);
    record->state = RECORD_COMPLETE;
}

void record_mark_broken(struct front *f, struct record *record)
{
    if (!record->problem)
        record->problem = arena_copy(f->arena, &f->muted, sizeof f->muted);
}

int record_base_distance(const struct record *derived, const struct record *base, uint64_t *offset)
{
    if (derived == base)
        return 0;
    for (uint32_t i = 0; i < derived->fields.count && derived->fields.items[i]->is_base; i++) {
        const struct field *field = derived->fields.items[i];
        int distance = record_base_distance(field->type->record, base, offset);
        if (distance < 0)
            continue;
        if (offset)
            *offset += field->offset;
        return distance + 1;
    }
    return -1;
}

bool type_complete(struct front *f, const struct type *type, struct source_loc loc)
{
    if (type->kind == TYPE_ARRAY)
        return type_complete(f, type->base, loc) && type->count != UNKNOWN_COUNT;
    if (type->kind != TYPE_RECORD)
        return type->kind != TYPE_VOID && type->kind != TYPE_FUNCTION &&
               (!type->is_dependent || type_is_reference(type));
    struct record *record = type->record;
    if (record->state == RECORD_DECLARED && record->template && !record->problem)
        template_complete_record(f, record, loc);
    return record->state == RECORD_COMPLETE && !record->problem;
}

void type_require_complete(struct front *f, const struct type *type, struct source_loc loc)
{
    if (!type_complete(f, type, loc)) {
        struct record *record = type_innermost_record(type);
        if (record && record->problem)
            fail_with_problem(f, record->problem, loc, type_name(f, record->type));
        fail_at(f, loc, "the size of type '%s' is not known here", type_name(f, type));
    }
    for (uint64_t bytes = type_size(type_innermost(type)); type->kind == TYPE_ARRAY; type = type->base)
        if (__builtin_mul_overflow(bytes, type->count, &bytes) || bytes > SIZE_LIMIT_BYTES)
            fail_at(f, loc, "the array is too large");
}
