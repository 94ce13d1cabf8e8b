/* PTX's fundamental types and state spaces. */
#pragma once

#include "isa/util.h"

enum type_class {
    CLASS_NONE,
    CLASS_PREDICATE,
    CLASS_BITS,
    CLASS_UNSIGNED,
    CLASS_SIGNED,
    CLASS_FLOAT,
    CLASS_OPAQUE
};

// clang-format off
/*    id          spelling      bits class */
#define PTX_TYPES(X)                                   \
    X(NONE,       "",           0,   CLASS_NONE)       \
    X(PRED,       "pred",       1,   CLASS_PREDICATE)  \
    X(B8,         "b8",         8,   CLASS_BITS)       \
    X(B16,        "b16",        16,  CLASS_BITS)       \
    X(B32,        "b32",        32,  CLASS_BITS)       \
    X(B64,        "b64",        64,  CLASS_BITS)       \
    X(U2,         "u2",         2,   CLASS_UNSIGNED)   \
    X(U4,         "u4",         4,   CLASS_UNSIGNED)   \
    X(U8,         "u8",         8,   CLASS_UNSIGNED)   \
    X(U16,        "u16",        16,  CLASS_UNSIGNED)   \
    X(U32,        "u32",        32,  CLASS_UNSIGNED)   \
    X(U64,        "u64",        64,  CLASS_UNSIGNED)   \
    X(U16X2,      "u16x2",      32,  CLASS_UNSIGNED)   \
    X(S2,         "s2",         2,   CLASS_SIGNED)     \
    X(S4,         "s4",         4,   CLASS_SIGNED)     \
    X(S8,         "s8",         8,   CLASS_SIGNED)     \
    X(S16,        "s16",        16,  CLASS_SIGNED)     \
    X(S32,        "s32",        32,  CLASS_SIGNED)     \
    X(S64,        "s64",        64,  CLASS_SIGNED)     \
    X(S16X2,      "s16x2",      32,  CLASS_SIGNED)     \
    X(F16,        "f16",        16,  CLASS_FLOAT)      \
    X(F16X2,      "f16x2",      32,  CLASS_FLOAT)      \
    X(BF16,       "bf16",       16,  CLASS_FLOAT)      \
    X(BF16X2,     "bf16x2",     32,  CLASS_FLOAT)      \
    X(TF32,       "tf32",       32,  CLASS_FLOAT)      \
    X(F32,        "f32",        32,  CLASS_FLOAT)      \
    X(F64,        "f64",        64,  CLASS_FLOAT)      \
    X(E4M3X2,     "e4m3x2",     16,  CLASS_FLOAT)      \
    X(E5M2X2,     "e5m2x2",     16,  CLASS_FLOAT)      \
    X(TEXREF,     "texref",     64,  CLASS_OPAQUE)     \
    X(SAMPLERREF, "samplerref", 64,  CLASS_OPAQUE)     \
    X(SURFREF,    "surfref",    64,  CLASS_OPAQUE)     \
    X(B128,       "b128",       128, CLASS_BITS)
// clang-format on

enum ptx_type {
#define X(id, spelling, bits, class) TYPE_##id,
    PTX_TYPES(X)
#undef X
        TYPE_COUNT
};

struct type_info {
    const char *spelling;
    unsigned bits;
    enum type_class class;
};

extern const struct type_info type_infos[TYPE_COUNT];

static inline unsigned type_bytes(enum ptx_type type)
{
    return type_infos[type].bits / 8;
}

static inline bool type_is_signed(enum ptx_type type)
{
    return type_infos[type].class == CLASS_SIGNED;
}

static inline bool type_is_float(enum ptx_type type)
{
    return type_infos[type].class == CLASS_FLOAT;
}

enum space { SPACE_GENERIC, SPACE_GLOBAL, SPACE_SHARED, SPACE_LOCAL, SPACE_CONST, SPACE_PARAM, SPACE_COUNT };

extern const char *const space_names[SPACE_COUNT];
