/* Types. They are never changed once made, and are compared by structure. */
#pragma once

#include "asm/cc/preprocess/token.h"

struct front;

enum type_kind {
    TYPE_VOID,
    /* The integers, by rank. From TYPE_SCHAR on, each signed type is followed by its unsigned twin. */
    TYPE_BOOL,
    TYPE_CHAR,
    TYPE_SCHAR,
    TYPE_UCHAR,
    TYPE_SHORT,
    TYPE_USHORT,
    TYPE_INT,
    TYPE_UINT,
    TYPE_LONG,
    TYPE_ULONG,
    TYPE_LLONG,
    TYPE_ULLONG,
    TYPE_FLOAT,
    TYPE_DOUBLE,
    TYPE_NULLPTR,
    TYPE_AUTO,
    TYPE_DEPENDENT, /* in a pattern: something that nothing can be deduced from */
    TYPE_ENUM,
    TYPE_POINTER,
    TYPE_REFERENCE,
    TYPE_RVALUE_REFERENCE,
    TYPE_ARRAY,
    TYPE_VECTOR, /* of OpenCL */
    TYPE_FUNCTION,
    TYPE_RECORD,
    TYPE_PARAMETER,   /* in a pattern: T */
    TYPE_TEMPLATE_ID, /* in a pattern: Name<T> */
};

enum qualifier {
    QUALIFIER_CONST = 1,
    QUALIFIER_VOLATILE = 2,
    QUALIFIER_RESTRICT = 4,
    QUALIFIER_GLOBAL = 8,
    QUALIFIER_LOCAL = 16,
    QUALIFIER_CONSTANT = 32,
    QUALIFIER_PRIVATE = 64,
    QUALIFIERS_CV = QUALIFIER_CONST | QUALIFIER_VOLATILE,
    QUALIFIERS_SPACE = QUALIFIER_GLOBAL | QUALIFIER_LOCAL | QUALIFIER_CONSTANT | QUALIFIER_PRIVATE,
};

enum argument_kind {
    ARGUMENT_NONE, /* not deduced yet */
    ARGUMENT_TYPE,
    ARGUMENT_VALUE,
    ARGUMENT_TEMPLATE,
    ARGUMENT_PACK,
    ARGUMENT_PARAMETER, /* in a pattern: N */
    ARGUMENT_DEPENDENT, /* in a pattern: N + 1 */
};

typedef LIST(const struct type *) type_list;
typedef LIST(struct template_argument) argument_list;

struct template_argument {
    enum argument_kind kind;
    bool is_expansion;       /* in a pattern: followed by '...' */
    const struct type *type; /* the type itself, or a value's */
    uint64_t value;
    struct function *function; /* a value that is a function's address */
    struct template *template;
    const struct template_parameter *parameter;
    argument_list pack;
};

#define UNKNOWN_COUNT UINT64_MAX

struct type {
    enum type_kind kind;
    uint8_t qualifiers; /* an array has those of its elements */
    bool is_dependent;  /* mentions a template parameter or `auto` */
    bool is_variadic;
    bool is_expansion; /* in a pattern: a function parameter followed by '...' */
    uint32_t depth;
    uint32_t align;          /* set by an attribute, or 0 */
    const struct type *base; /* what is pointed at, held or returned */
    uint64_t count;
    const struct template_parameter *parameter; /* TYPE_PARAMETER, or the count in a pattern */
    union {
        struct record *record;
        struct enumeration *enumeration;
        struct template *template;
    };
    union {
        type_list parameters;
        argument_list arguments;
    };
    const char *alias;      /* the typedef that it was written as */
    const char *annotation; /* its KIND in docs/annotations.md, if an attribute gave one */
};

const struct type *type_basic(enum type_kind kind);
const struct type *type_integer(uint64_t bytes, bool is_signed);
struct type *type_copy(struct front *f, const struct type *type);
struct type *type_derive(struct front *f, enum type_kind kind, const struct type *base);
const struct type *type_pointer(struct front *f, const struct type *base);
/* References to references collapse. */
const struct type *type_reference(struct front *f, const struct type *base, enum type_kind kind);
struct type *type_sequence(struct front *f, enum type_kind kind, const struct type *element, uint64_t count);
const struct type *type_with_qualifiers(struct front *f, const struct type *type, unsigned qualifiers);
const struct type *type_qualify(struct front *f, const struct type *type, unsigned more);
const struct type *type_unqualified(struct front *f, const struct type *type);
/* As a value: arrays and functions become pointers, and qualifiers go. */
const struct type *type_decay(struct front *f, const struct type *type);
const struct type *type_promote(const struct type *type);
/* The usual arithmetic conversions. */
const struct type *type_common(const struct type *a, const struct type *b);

bool type_same(const struct type *a, const struct type *b);
bool type_same_unqualified(const struct type *a, const struct type *b);
bool type_same_parameters(const struct type *a, const struct type *b);
bool arguments_same(const argument_list *a, const argument_list *b);
bool argument_same(const struct template_argument *a, const struct template_argument *b);
bool argument_is_dependent(const struct template_argument *argument);

/* Of a complete type. */
uint64_t type_size(const struct type *type);
uint32_t type_align(const struct type *type);
/* An enumeration's underlying type; otherwise the type itself. */
const struct type *type_underlying(const struct type *type);
/* The element of a possibly nested array; otherwise the type itself. */
const struct type *type_innermost(const struct type *type);
/* NULL if the type is not a class, or an array of one. */
struct record *type_innermost_record(const struct type *type);
bool type_is_signed(const struct type *type);
/* Integers and unscoped enumerations. */
bool type_is_integer(const struct type *type);

static inline bool type_is_floating(const struct type *type)
{
    return type->kind == TYPE_FLOAT || type->kind == TYPE_DOUBLE;
}

static inline bool type_is_arithmetic(const struct type *type)
{
    return type_is_integer(type) || type_is_floating(type);
}

static inline bool type_is_reference(const struct type *type)
{
    return type->kind == TYPE_REFERENCE || type->kind == TYPE_RVALUE_REFERENCE;
}

static inline const struct type *type_referred(const struct type *type)
{
    return type_is_reference(type) ? type->base : type;
}

/* Values of these types live in memory. */
static inline bool type_is_aggregate(const struct type *type)
{
    return type->kind == TYPE_ARRAY || type->kind == TYPE_VECTOR || type->kind == TYPE_RECORD;
}

static inline bool type_is_scalar(const struct type *type)
{
    return (type->kind >= TYPE_BOOL && type->kind <= TYPE_NULLPTR) || type->kind == TYPE_ENUM ||
           type->kind == TYPE_POINTER;
}
