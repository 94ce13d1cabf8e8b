/* Memory at compile time: little-endian bytes, with the pointers among them listed apart. Callers check
 * bounds. */
#include "asm/cc/sema/sema.h"

struct object *object_new(struct arena *arena, uint64_t size)
{
    struct object *object = ARENA_NEW(arena, struct object);
    *object = (struct object){.bytes = arena_alloc(arena, size), .size = size, .is_writable = true};
    return object;
}

struct value object_read(const struct object *object, uint64_t offset, const struct type *type)
{
    LIST_FOR_EACH (pointer, &object->pointers)
        if (pointer->offset == offset)
            return pointer->value;
    struct value value = {0};
    float single;
    if (type->kind == TYPE_FLOAT) {
        memcpy(&single, object->bytes + offset, sizeof single);
        value.real = single;
    } else if (type->kind == TYPE_DOUBLE) {
        memcpy(&value.real, object->bytes + offset, sizeof value.real);
    } else {
        memcpy(&value.integer, object->bytes + offset, type_size(type));
        value.integer = fold_wrap(type, value.integer);
    }
    return value;
}

static void forget_pointers(struct object *object, uint64_t offset, uint64_t size)
{
    for (uint32_t i = object->pointers.count; i--;)
        if (object->pointers.items[i].offset - offset < size)
            object->pointers.items[i] = LIST_POP(&object->pointers);
}

void object_write(struct arena *arena, struct object *object, uint64_t offset, const struct type *type,
                  struct value value)
{
    forget_pointers(object, offset, type_size(type));
    if (value.object || value.function) {
        ARENA_PUSH(arena, &object->pointers, (struct stored_pointer){offset, value});
        value.integer = 0;
    }
    float single = (float)value.real;
    const void *bits = type->kind == TYPE_FLOAT    ? (void *)&single
                       : type->kind == TYPE_DOUBLE ? (void *)&value.real
                                                   : &value.integer;
    memcpy(object->bytes + offset, bits, type_size(type));
}

void object_copy(struct arena *arena, struct object *to, uint64_t to_offset, const struct object *from,
                 uint64_t from_offset, uint64_t size)
{
    if (to == from && to_offset == from_offset)
        return;
    forget_pointers(to, to_offset, size);
    if (!from) {
        memset(to->bytes + to_offset, 0, size);
        return;
    }
    memmove(to->bytes + to_offset, from->bytes + from_offset, size);
    for (uint32_t i = from->pointers.count; i--;) {
        struct stored_pointer pointer = from->pointers.items[i];
        if (pointer.offset - from_offset < size)
            ARENA_PUSH(arena, &to->pointers,
                       (struct stored_pointer){pointer.offset - from_offset + to_offset, pointer.value});
    }
}
