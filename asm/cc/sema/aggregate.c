/* Braced lists for arrays, vectors and classes without constructors, with omitted braces and designators. */
#include "asm/cc/sema/sema.h"

struct cursor {
    struct expr **next, **end;
};

/* One aggregate being filled. */
struct filling {
    const struct type *type;
    struct expr *result;
    uint64_t position, limit;
    uint64_t high_water; /* one past the last member given */
    uint64_t given;
};

static struct expr *fill(struct front *f, const struct type *type, struct cursor *cursor, bool is_braced,
                         struct source_loc loc);

struct expr *initialise_from_string(struct front *f, const struct type *type, struct expr *expr)
{
    if (!expr_is_string(expr) || type->base->kind < TYPE_CHAR || type->base->kind > TYPE_UCHAR)
        return NULL;
    uint64_t length = expr->type->count;
    if (type->count == UNKNOWN_COUNT)
        type = type_sequence(f, TYPE_ARRAY, type->base, length);
    if (length - 1 > type->count)
        fail_at(f, expr->loc, "the string is too long for '%s'", type_name(f, type));
    struct expr *array = expr_new(f, EXPR_AGGREGATE, type, expr->loc);
    array->zeroes_first = length < type->count;
    for (uint64_t i = 0; i < MIN(length, type->count); i++)
        aggregate_add(f, array, i, NULL,
                      expr_integer(f, type->base, expr->variable->initial->bytes[i], expr->loc));
    return array;
}

static bool is_padding(const struct field *field)
{
    return field->is_bit_field && !field->name;
}

static const struct field *field_at(const struct filling *filling, uint64_t position)
{
    return filling->type->kind == TYPE_RECORD ? filling->type->record->fields.items[position] : NULL;
}

/* Whether the item initialises the whole member, rather than the first scalar inside it. */
static bool fills_whole(struct front *f, const struct type *member, struct expr *item)
{
    if (item->kind == EXPR_DESIGNATED)
        return false;
    if (item->kind == EXPR_BRACES || !type_is_aggregate(member))
        return true;
    if (member->kind == TYPE_ARRAY)
        return !member->count || initialise_from_string(f, member, item);
    return member->kind == TYPE_VECTOR || member->record->has_constructors || !member->record->fields.count ||
           implicit_conversion(f, item, member, true).rank != RANK_NONE;
}

/* Moves to the member that a designator names. Returns what is left of the item. */
static struct expr *follow_designator(struct front *f, struct filling *filling, struct expr *item)
{
    const struct type *type = filling->type;
    if (!item->designator) {
        if (type->kind != TYPE_ARRAY || item->offset >= MIN(type->count, UINT32_MAX))
            fail_at(f, item->loc, "the index is outside '%s'", type_name(f, type));
        filling->position = item->offset;
        return item->a;
    }
    if (type->kind != TYPE_RECORD)
        fail_at(f, item->loc, "'%s' has no members", type_name(f, type));
    for (filling->position = 0; filling->position < type->record->fields.count; filling->position++) {
        const struct field *field = field_at(filling, filling->position);
        if (field->name == item->designator)
            return item->a;
        if (!field->name && field->type->kind == TYPE_RECORD &&
            lookup_member(field->type->record->members, item->designator))
            return item;
    }
    fail_undeclared(f, type->record->members, item->designator, item->loc, false);
}

static struct aggregate_part *part_at(const struct expr *aggregate, uint64_t offset,
                                      const struct field *field)
{
    LIST_FOR_EACH (part, &aggregate->parts)
        if (part->offset == offset && part->field == field)
            return part;
    return NULL;
}

/* `.a.x = 1, .a.y = 2` comes back to a member, which keeps what it has. */
static void add_member(struct front *f, struct filling *filling, struct expr *value, bool adds_to_member)
{
    const struct field *field = field_at(filling, filling->position);
    uint64_t offset = field ? field->offset : filling->position * type_size(filling->type->base);
    bool is_revisited = filling->position < filling->high_water && part_at(filling->result, offset, field);
    if (is_revisited && adds_to_member && value->kind == EXPR_AGGREGATE)
        value->zeroes_first = false;
    aggregate_add(f, filling->result, offset, field, value);
    filling->given += !is_revisited;
    filling->position++;
    filling->high_water = MAX(filling->high_water, filling->position);
}

static void fill_member(struct front *f, struct filling *filling, struct cursor *cursor)
{
    struct expr *item = *cursor->next;
    bool is_designated = item->kind == EXPR_DESIGNATED;
    if (is_designated)
        item = follow_designator(f, filling, item);
    const struct field *field = field_at(filling, filling->position);
    const struct type *member = field ? field->type : filling->type->base;
    if (fills_whole(f, member, item)) {
        cursor->next++;
        add_member(f, filling, initialise_from(f, member, item), false);
    } else if (is_designated) {
        cursor->next++;
        struct cursor inner = {&item, &item + 1};
        if (!type_is_aggregate(member))
            fail_at(f, item->loc, "'%s' has no members", type_name(f, member));
        add_member(f, filling, fill(f, member, &inner, true, item->loc), true);
    } else {
        add_member(f, filling, fill(f, member, cursor, false, item->loc), false);
    }
}

static bool needs_more_than_zeros(const struct type *type)
{
    const struct record *record = type_innermost_record(type);
    return type_is_reference(type) || (record && record->needs_construction);
}

static void fill_rest_of_record(struct front *f, struct filling *filling)
{
    struct record *record = filling->type->record;
    struct expr *result = filling->result;
    result->zeroes_first = record->is_union;
    if (record->is_union && result->parts.count)
        return;
    LIST_FOR_EACH (each, &record->fields) {
        const struct field *field = *each;
        result->zeroes_first |= field->is_bit_field;
        if (filling->given == record->fields.count || part_at(result, field->offset, field))
            continue;
        if (field->initialiser)
            aggregate_add(f, result, 0, NULL, initialise_one_member(f, record, *each, result->loc));
        else if (!record->is_union && needs_more_than_zeros(field->type))
            aggregate_add(f, result, field->offset, field, initialise_to_zero(f, field->type, result->loc));
        else
            result->zeroes_first = true;
    }
}

static void fill_rest_of_sequence(struct front *f, struct filling *filling)
{
    struct expr *result = filling->result;
    const struct type *element = filling->type->base;
    if (filling->type->count == UNKNOWN_COUNT)
        result->type = type_sequence(f, TYPE_ARRAY, element, filling->high_water);
    uint64_t rest = result->type->count - filling->high_water;
    result->zeroes_first = filling->given < result->type->count;
    if (rest && needs_more_than_zeros(element))
        PUSH(f, &result->parts,
             (struct aggregate_part){filling->high_water * type_size(element), rest, NULL,
                                     initialise_to_zero(f, element, result->loc)});
}

static struct expr *fill(struct front *f, const struct type *type, struct cursor *cursor, bool is_braced,
                         struct source_loc loc)
{
    check_limits(f, loc);
    type = type_unqualified(f, type);
    type_require_complete(f, type->kind == TYPE_ARRAY ? type->base : type, loc);
    struct filling filling = {.type = type, .result = expr_new(f, EXPR_AGGREGATE, type, loc)};
    filling.limit = type->kind != TYPE_RECORD
                        ? type->count
                        : MIN(type->record->fields.count, type->record->is_union ? 1 : UINT32_MAX);
    while (cursor->next < cursor->end) {
        while (filling.position < filling.limit && type->kind == TYPE_RECORD &&
               is_padding(field_at(&filling, filling.position)))
            filling.position++;
        if ((*cursor->next)->kind == EXPR_DESIGNATED ? !is_braced : filling.position >= filling.limit)
            break;
        fill_member(f, &filling, cursor);
    }
    if (cursor->next < cursor->end && (is_braced || !filling.given))
        fail_at(f, (*cursor->next)->loc, "too many initialisers for '%s'", type_name(f, type));
    if (type->kind == TYPE_RECORD)
        fill_rest_of_record(f, &filling);
    else
        fill_rest_of_sequence(f, &filling);
    return filling.result;
}

struct expr *initialise_aggregate(struct front *f, const struct type *type, struct expr *braces)
{
    const expr_list *items = &braces->operands;
    if (type->kind == TYPE_VECTOR)
        LIST_FOR_EACH (item, items)
            if ((*item)->type->kind == TYPE_VECTOR)
                return vector_literal(f, type, items, braces->loc);
    struct cursor cursor = {items->items, items->count ? items->items + items->count : items->items};
    return fill(f, type, &cursor, true, braces->loc);
}
