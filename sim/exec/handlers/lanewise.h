/* How a common instruction form gets a handler: one expression, evaluated in all 32 lanes by a loop that the
 * compiler vectorises. Inactive lanes hold anything, so the expression must be harmless for every input. */
#pragma once

#include "sim/exec/lanes.h"
#include "sim/exec/scalar/scalar.h"

#define OF(type) (UINT64_C(1) << TYPE_##type)
#define OF_INTEGER(bits) (OF(B##bits) | OF(U##bits) | OF(S##bits))
#define OF_UNSIGNED(bits) (OF(B##bits) | OF(U##bits))
#define OF_UP_TO_32 (OF_INTEGER(16) | OF_INTEGER(32))

/* The instructions that a handler executes. Modifiers must match exactly, except that .rn counts as none, and
 * the comparisons lo, ls, hi and hs as lt, le, gt and ge. */
struct vector_form {
    op_handler *run; /* NULL ends a table */
    enum opcode opcode;
    uint64_t types;
    uint64_t source_types; /* of an instruction with two types */
    uint32_t flags;
    enum mode mode;
    enum rounding rounding;
    enum comparison comparison;
    unsigned parts;            /* of a mov that packs or unpacks */
    bool has_oversized_source; /* cvt may name a 64-bit register where its type is narrower */
};

extern const struct vector_form IN_BUILD(integer_forms)[], IN_BUILD(bit_forms)[], IN_BUILD(float_forms)[],
    IN_BUILD(compare_forms)[], IN_BUILD(convert_forms)[], IN_BUILD(approximate_forms)[],
    IN_BUILD(half_forms)[], IN_BUILD(carry_forms)[];

enum { FORM_TABLE_COUNT = 8 };
extern const struct vector_form *const IN_BUILD(form_tables)[FORM_TABLE_COUNT];

#define FORM(handler, name, ...)                                  \
    {                                                             \
        .run = handler, .opcode = OP_##name, .types = __VA_ARGS__ \
    }

ALWAYS_INLINE void write_lanes(struct warp *warp, slot where, const void *values, size_t lane_bytes,
                               uint32_t mask)
{
    if (lane_bytes == sizeof(uint64_t))
        write_lanes64(warp, where, values, mask);
    else
        write_lanes32(warp, where, values, mask);
}

/* Defines a test of whether `condition` holds for the value of an active lane. */
#define ANY_RESULT(name, Value, condition)                      \
    ALWAYS_INLINE bool name(const Value *values, uint32_t mask) \
    {                                                           \
        LANES_WHERE(lanes, condition(values[lane]));            \
        return lanes & mask;                                    \
    }

#define IS_A_NAN(value) ((value) != (value))
#define IS_SMALLEST_NORMAL(value) (__builtin_fabsf(value) == 0x1p-126F)

// clang-format off
/* Which payload a NaN carries, where double precision is involved, is left to the scalar code. */
ANY_RESULT(has_nan_f64, double, IS_A_NAN)
ANY_RESULT(has_nan_f32, float, IS_A_NAN)
/* So is a flushing instruction's smallest normal result, which may have been rounded up from below. */
ANY_RESULT(has_smallest_normal, float, IS_SMALLEST_NORMAL)
// clang-format on

/* Defines a handler whose sources `a`, `b` and `c` have the lane types A, B and C. If its results
 * `are_hard`, the scalar code executes the instruction instead. */
#define LANEWISE(name, Result, A, B, C, count, are_hard, expression)        \
    static void name(struct warp *warp, const struct op *op, uint32_t mask) \
    {                                                                       \
        const A *first = source_lanes(warp, op, 0);                         \
        const B *second = source_lanes(warp, op, (count) > 1 ? 1 : 0);      \
        const C *third = source_lanes(warp, op, (count) > 2 ? 2 : 0);       \
        _Alignas(64) Result results[WARP_SIZE];                             \
        FOR_EACH_LANE (lane) {                                              \
            A a = first[lane];                                              \
            UNUSED B b = second[lane];                                      \
            UNUSED C c = third[lane];                                       \
            results[lane] = (Result)(expression);                           \
        }                                                                   \
        if (UNLIKELY(are_hard(results, mask)))                              \
            scalar_execute(warp, op, mask);                                 \
        else                                                                \
            write_lanes(warp, op->dest[0], results, sizeof(Result), mask);  \
    }

#define NEVER(results, mask) false
#define UNARY(name, Result, A, expression) LANEWISE(name, Result, A, A, A, 1, NEVER, expression)
#define BINARY(name, Result, A, B, expression) LANEWISE(name, Result, A, B, A, 2, NEVER, expression)
#define TERNARY(name, Result, A, C, expression) LANEWISE(name, Result, A, A, C, 3, NEVER, expression)
