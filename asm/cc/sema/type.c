/* Makes, compares and measures types. Sizes are those of 64-bit Linux, as nvcc has them. */
#include "asm/cc/sema/sema.h"

enum { TYPE_DEPTH_LIMIT = 256 };

#define BASIC(id) [id] = {.kind = (id), .is_dependent = (id) >= TYPE_AUTO}
static const struct type basic_types[] = {
    BASIC(TYPE_VOID),    BASIC(TYPE_BOOL),   BASIC(TYPE_CHAR),      BASIC(TYPE_SCHAR), BASIC(TYPE_UCHAR),
    BASIC(TYPE_SHORT),   BASIC(TYPE_USHORT), BASIC(TYPE_INT),       BASIC(TYPE_UINT),  BASIC(TYPE_LONG),
    BASIC(TYPE_ULONG),   BASIC(TYPE_LLONG),  BASIC(TYPE_ULLONG),    BASIC(TYPE_FLOAT), BASIC(TYPE_DOUBLE),
    BASIC(TYPE_NULLPTR), BASIC(TYPE_AUTO),   BASIC(TYPE_DEPENDENT),
};

const struct type *type_basic(enum type_kind kind)
{
    return &basic_types[kind];
}

const struct type *type_integer(uint64_t bytes, bool is_signed)
{
    return &basic_types[TYPE_SCHAR + 2 * lowest_bit(bytes) + !is_signed];
}

struct type *type_copy(struct front *f, const struct type *type)
{
    return arena_copy(f->arena, type, sizeof *type);
}

struct type *type_derive(struct front *f, enum type_kind kind, const struct type *base)
{
    if (base->depth >= TYPE_DEPTH_LIMIT)
        fail_at(f, f->context.at ? f->context.at->loc : NO_LOC, "the type is nested too deeply");
    struct type *type = NEW(f, struct type);
    *type = (struct type){
        .kind = kind, .base = base, .depth = base->depth + 1, .is_dependent = base->is_dependent};
    return type;
}

const struct type *type_pointer(struct front *f, const struct type *base)
{
    return type_derive(f, TYPE_POINTER, base);
}

const struct type *type_reference(struct front *f, const struct type *base, enum type_kind kind)
{
    return type_derive(f, base->kind == TYPE_REFERENCE ? TYPE_REFERENCE : kind, type_referred(base));
}

struct type *type_sequence(struct front *f, enum type_kind kind, const struct type *element, uint64_t count)
{
    struct type *type = type_derive(f, kind, element);
    type->qualifiers = element->qualifiers;
    type->count = count;
    return type;
}

const struct type *type_with_qualifiers(struct front *f, const struct type *type, unsigned qualifiers)
{
    if (type->qualifiers == qualifiers || type_is_reference(type) || type->kind == TYPE_FUNCTION)
        return type;
    if (!qualifiers && type->kind < COUNT_OF(basic_types) && !type->alias)
        return type_basic(type->kind);
    struct type *copy = type_copy(f, type);
    copy->qualifiers = (uint8_t)qualifiers;
    if (type->kind == TYPE_ARRAY)
        copy->base = type_with_qualifiers(f, type->base, qualifiers);
    return copy;
}

const struct type *type_qualify(struct front *f, const struct type *type, unsigned more)
{
    return type_with_qualifiers(f, type, type->qualifiers | more);
}

const struct type *type_unqualified(struct front *f, const struct type *type)
{
    return type_with_qualifiers(f, type, 0);
}

const struct type *type_decay(struct front *f, const struct type *type)
{
    if (type->kind == TYPE_ARRAY)
        return type_pointer(f, type->base);
    return type->kind == TYPE_FUNCTION ? type_pointer(f, type) : type_unqualified(f, type);
}

const struct type *type_underlying(const struct type *type)
{
    return type->kind == TYPE_ENUM ? type->enumeration->underlying : type;
}

const struct type *type_promote(const struct type *type)
{
    return type_basic(MAX(type_underlying(type)->kind, TYPE_INT));
}

const struct type *type_common(const struct type *a, const struct type *b)
{
    a = type_promote(a);
    b = type_promote(b);
    const struct type *high = a->kind > b->kind ? a : b, *low = a->kind > b->kind ? b : a;
    return high->kind == TYPE_LLONG && low->kind == TYPE_ULONG ? type_basic(TYPE_ULLONG) : high;
}

static bool same_parameter(const struct template_parameter *a, const struct template_parameter *b)
{
    return a && b ? a->index == b->index : a == b;
}

bool type_same_parameters(const struct type *a, const struct type *b)
{
    if (a->parameters.count != b->parameters.count || a->is_variadic != b->is_variadic)
        return false;
    for (uint32_t i = 0; i < a->parameters.count; i++) {
        const struct type *x = a->parameters.items[i], *y = b->parameters.items[i];
        if (!type_same(x, y) || x->is_expansion != y->is_expansion)
            return false;
    }
    return true;
}

bool type_same_unqualified(const struct type *a, const struct type *b)
{
    if (a == b)
        return true;
    if (a->kind != b->kind)
        return false;
    switch (a->kind) {
    case TYPE_ENUM:
        return a->enumeration == b->enumeration;
    case TYPE_RECORD:
        return a->record == b->record;
    case TYPE_POINTER:
    case TYPE_REFERENCE:
    case TYPE_RVALUE_REFERENCE:
        return type_same(a->base, b->base);
    case TYPE_ARRAY:
    case TYPE_VECTOR:
        return a->count == b->count && same_parameter(a->parameter, b->parameter) &&
               type_same_unqualified(a->base, b->base);
    case TYPE_FUNCTION:
        return type_same(a->base, b->base) && type_same_parameters(a, b);
    case TYPE_PARAMETER:
        return same_parameter(a->parameter, b->parameter);
    case TYPE_TEMPLATE_ID:
        return a->template == b->template && arguments_same(&a->arguments, &b->arguments);
    default:
        return true;
    }
}

bool type_same(const struct type *a, const struct type *b)
{
    return !((a->qualifiers ^ b->qualifiers) & ~(QUALIFIER_RESTRICT | QUALIFIER_PRIVATE)) &&
           type_same_unqualified(a, b);
}

bool argument_same(const struct template_argument *a, const struct template_argument *b)
{
    if (a->kind != b->kind)
        return false;
    switch (a->kind) {
    case ARGUMENT_TYPE:
        return type_same(a->type, b->type);
    case ARGUMENT_VALUE:
        return a->value == b->value && a->function == b->function;
    case ARGUMENT_TEMPLATE:
        return a->template == b->template;
    case ARGUMENT_PACK:
        return arguments_same(&a->pack, &b->pack);
    case ARGUMENT_PARAMETER:
        return same_parameter(a->parameter, b->parameter);
    default:
        return true;
    }
}

bool arguments_same(const argument_list *a, const argument_list *b)
{
    if (a->count != b->count)
        return false;
    for (uint32_t i = 0; i < a->count; i++)
        if (!argument_same(&a->items[i], &b->items[i]))
            return false;
    return true;
}

bool argument_is_dependent(const struct template_argument *argument)
{
    LIST_FOR_EACH (element, &argument->pack)
        if (argument_is_dependent(element))
            return true;
    return argument->kind >= ARGUMENT_PARAMETER ||
           (argument->kind == ARGUMENT_TYPE && argument->type->is_dependent);
}

uint64_t type_size(const struct type *type)
{
    switch (type->kind) {
    case TYPE_VOID:
    case TYPE_BOOL:
    case TYPE_CHAR:
    case TYPE_SCHAR:
    case TYPE_UCHAR:
        return 1;
    case TYPE_SHORT:
    case TYPE_USHORT:
        return 2;
    case TYPE_INT:
    case TYPE_UINT:
    case TYPE_FLOAT:
        return 4;
    case TYPE_ENUM:
        return type_size(type->enumeration->underlying);
    case TYPE_ARRAY:
        return type->count == UNKNOWN_COUNT ? 0 : type->count * type_size(type->base);
    case TYPE_VECTOR:
        return (type->count == 3 ? 4 : type->count) * type_size(type->base);
    case TYPE_RECORD:
        return type->record->size;
    default:
        return 8;
    }
}

uint32_t type_align(const struct type *type)
{
    if (type->align)
        return type->align;
    if (type->kind == TYPE_ARRAY)
        return type_align(type->base);
    return type->kind == TYPE_RECORD ? MAX(type->record->align, 1) : (uint32_t)type_size(type);
}

const struct type *type_innermost(const struct type *type)
{
    while (type->kind == TYPE_ARRAY)
        type = type->base;
    return type;
}

struct record *type_innermost_record(const struct type *type)
{
    type = type_innermost(type);
    return type->kind == TYPE_RECORD ? type->record : NULL;
}

bool type_is_signed(const struct type *type)
{
    enum type_kind kind = type_underlying(type)->kind;
    return kind == TYPE_CHAR || (kind >= TYPE_SCHAR && kind <= TYPE_ULLONG && (kind - TYPE_SCHAR) % 2 == 0);
}

bool type_is_integer(const struct type *type)
{
    return type->kind == TYPE_ENUM ? !type->enumeration->is_scoped
                                   : type->kind >= TYPE_BOOL && type->kind <= TYPE_ULLONG;
}
