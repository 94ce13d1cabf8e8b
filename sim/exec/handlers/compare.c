/* The common forms of setp and selp. */
#include "sim/exec/handlers/lanewise.h"
#include "sim/exec/scalar/host_float.h"

/* Finishes a setp that has a Boolean step or a second result. */
static void write_combined(struct warp *warp, const struct op *op, uint32_t holds, uint32_t mask)
{
    uint32_t other = op->source_count > 2 ? source_predicate(warp, op, 2) : 0;
    for (unsigned i = 0; i < op->dest_count; i++, holds = ~holds)
        write_predicate(warp, op->dest[i], combine_bits(op->instruction->combiner, holds, other), mask);
}

/* `view` turns a lane into the value that is compared. */
#define SETP(name, Lane, view, test)                                                        \
    static void name(struct warp *warp, const struct op *op, uint32_t mask)                 \
    {                                                                                       \
        const Lane *first = source_lanes(warp, op, 0), *second = source_lanes(warp, op, 1); \
        LANES_WHERE(holds, test(view(first[lane]), view(second[lane])));                    \
        if (LIKELY(op->dest_count + op->source_count == 3))                                 \
            write_predicate(warp, op->dest[0], holds, mask);                                \
        else                                                                                \
            write_combined(warp, op, holds, mask);                                          \
    }

#define SELP(name, Lane, merge)                                                             \
    static void name(struct warp *warp, const struct op *op, uint32_t mask)                 \
    {                                                                                       \
        const Lane *first = source_lanes(warp, op, 0), *second = source_lanes(warp, op, 1); \
        Lane results[WARP_SIZE];                                                            \
        FOR_EACH_LANE (lane)                                                                \
            results[lane] = second[lane];                                                   \
        merge(results, first, source_predicate(warp, op, 2));                               \
        write_lanes(warp, op->dest[0], results, sizeof(Lane), mask);                        \
    }

// clang-format off
#define IS_EQ(a, b) ((a) == (b))
#define IS_NEU(a, b) ((a) != (b))
#define IS_LT(a, b) ((a) < (b))
#define IS_LE(a, b) ((a) <= (b))
#define IS_GT(a, b) ((a) > (b))
#define IS_GE(a, b) ((a) >= (b))
#define IS_NE(a, b) __builtin_islessgreater(a, b)
#define IS_EQU(a, b) (!IS_NE(a, b))
#define IS_LTU(a, b) (!IS_GE(a, b))
#define IS_LEU(a, b) (!IS_GT(a, b))
#define IS_GTU(a, b) (!IS_LE(a, b))
#define IS_GEU(a, b) (!IS_LT(a, b))
#define IS_NAN(a, b) __builtin_isunordered(a, b)
#define IS_NUM(a, b) (!IS_NAN(a, b))

#define AS_IS(value) (value)
#define AS_U16(value) ((int32_t)((value) & 0xFFFF))
#define AS_S16(value) ((int32_t)((value) << 16))

/* Each list calls X(comparison, test, ...) for the comparisons of a kind of type. */
#define EQUALITY_TESTS(X, ...) X(EQ, IS_EQ, __VA_ARGS__) X(NE, IS_NEU, __VA_ARGS__)
#define ORDER_TESTS(X, ...) \
    X(LT, IS_LT, __VA_ARGS__) X(LE, IS_LE, __VA_ARGS__) X(GT, IS_GT, __VA_ARGS__) X(GE, IS_GE, __VA_ARGS__)
#define FLOAT_TESTS(X, ...)                                                              \
    ORDER_TESTS(X, __VA_ARGS__) X(EQ, IS_EQ, __VA_ARGS__) X(NE, IS_NE, __VA_ARGS__)      \
    X(EQU, IS_EQU, __VA_ARGS__) X(NEU, IS_NEU, __VA_ARGS__) X(LTU, IS_LTU, __VA_ARGS__)  \
    X(LEU, IS_LEU, __VA_ARGS__) X(GTU, IS_GTU, __VA_ARGS__) X(GEU, IS_GEU, __VA_ARGS__)  \
    X(NUM, IS_NUM, __VA_ARGS__) X(NAN, IS_NAN, __VA_ARGS__)

#define ALL_SETP(X)                                          \
    EQUALITY_TESTS(X, b16, uint32_t, AS_U16, OF_INTEGER(16), 0) \
    EQUALITY_TESTS(X, b32, uint32_t, AS_IS, OF_INTEGER(32), 0)  \
    EQUALITY_TESTS(X, b64, uint64_t, AS_IS, OF_INTEGER(64), 0)  \
    ORDER_TESTS(X, u16, uint32_t, AS_U16, OF(U16), 0)        \
    ORDER_TESTS(X, s16, uint32_t, AS_S16, OF(S16), 0)        \
    ORDER_TESTS(X, u32, uint32_t, AS_IS, OF(U32), 0)         \
    ORDER_TESTS(X, s32, int32_t, AS_IS, OF(S32), 0)          \
    ORDER_TESTS(X, u64, uint64_t, AS_IS, OF(U64), 0)         \
    ORDER_TESTS(X, s64, int64_t, AS_IS, OF(S64), 0)          \
    FLOAT_TESTS(X, f32, float, AS_IS, OF(F32), 0)            \
    FLOAT_TESTS(X, ftz, float, flush, OF(F32), FLAG_FTZ)     \
    FLOAT_TESTS(X, f64, double, AS_IS, OF(F64), 0)

#define SETP_HANDLER(name, test, suffix, Lane, view, of, flag) SETP(setp_##name##_##suffix, Lane, view, test)
#define SETP_FORM(name, test, suffix, Lane, view, of, flag) \
    FORM(setp_##name##_##suffix, SETP, of, .flags = (flag), .comparison = COMPARE_##name),

ALL_SETP(SETP_HANDLER)
SELP(selp_32, uint32_t, merge_lanes32)
SELP(selp_64, uint64_t, merge_lanes64)

const struct vector_form IN_BUILD(compare_forms)[] = {
    FORM(selp_32, SELP, OF_UP_TO_32 | OF(F32)),
    FORM(selp_64, SELP, OF_INTEGER(64) | OF(F64)),
    ALL_SETP(SETP_FORM)
    {0},
};
// clang-format on
