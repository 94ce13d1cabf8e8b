/* The common forms of cvt. */
#include "sim/exec/handlers/lanewise.h"
#include "sim/exec/scalar/host_float.h"

/* Conversions to integers saturate. A NaN gives the sign bit if either side has 64 bits, and otherwise 0. */
ALWAYS_INLINE int32_t s32_from_f32(float a)
{
    float inside = __builtin_fabsf(a) < 0x1p31F ? a : 0;
    int32_t limit = a > 0 ? INT32_MAX : INT32_MIN;
    return __builtin_fabsf(a) >= 0x1p31F ? limit : (int32_t)inside;
}

ALWAYS_INLINE uint32_t u32_from_f32(float a)
{
    float inside = ((a > 0) & (a < 0x1p32F)) ? a : 0;
    return (uint32_t)inside | -(uint32_t)(a >= 0x1p32F);
}

ALWAYS_INLINE int32_t s32_from_f64(double a)
{
    double above = a > INT32_MIN ? a : INT32_MIN;
    return (int32_t)(above < INT32_MAX ? above : INT32_MAX);
}

ALWAYS_INLINE int64_t s64_from_f64(double a)
{
    return a >= 0x1p63 ? INT64_MAX : a > -0x1p63 ? (int64_t)a : INT64_MIN;
}

#define ROUND_F32(name, function) UNARY(name, float, float, canonical(function(a)))
#define ROUND_F64(name, function) LANEWISE(name, double, double, double, double, 1, has_nan_f64, function(a))

// clang-format off
UNARY(copy_32, uint32_t, uint32_t, a)
UNARY(from_u8, uint32_t, uint32_t, a & 0xFF)
UNARY(from_s8, int32_t, uint32_t, (int32_t)(a << 24) >> 24)
UNARY(from_u16, uint32_t, uint32_t, a & 0xFFFF)
UNARY(from_s16, int32_t, uint32_t, (int32_t)(a << 16) >> 16)
UNARY(widen_u16, uint64_t, uint32_t, a & 0xFFFF)
UNARY(widen_u32, uint64_t, uint32_t, a)
UNARY(widen_s32, int64_t, int32_t, a)
UNARY(widen_s16, int64_t, int32_t, (int16_t)a)
UNARY(extend_s8, int64_t, uint64_t, ((a & 0xFF) ^ 0x80) - 0x80)
UNARY(extend_s16, int64_t, uint64_t, ((a & 0xFFFF) ^ 0x8000) - 0x8000)
UNARY(extend_s32, int64_t, uint64_t, ((a & 0xFFFFFFFF) ^ 0x80000000) - 0x80000000)
UNARY(narrow_32, uint32_t, uint64_t, a)
UNARY(narrow_u16, uint32_t, uint64_t, a & 0xFFFF)

UNARY(u16_to_f32, float, int32_t, a & 0xFFFF)
UNARY(s16_to_f32, float, int32_t, (int16_t)a)
UNARY(u32_to_f32, float, uint32_t, a)
UNARY(s32_to_f32, float, int32_t, a)
UNARY(u64_to_f32, float, uint64_t, a)
UNARY(s64_to_f32, float, int64_t, a)
UNARY(u32_to_f64, double, uint32_t, a)
UNARY(s32_to_f64, double, int32_t, a)
UNARY(u64_to_f64, double, uint64_t, a)
UNARY(s64_to_f64, double, int64_t, a)

UNARY(f32_to_s32, int32_t, float, s32_from_f32(a))
UNARY(f32_to_u32, uint32_t, float, u32_from_f32(a))
UNARY(f32_to_nearest_s32, int32_t, float, s32_from_f32(__builtin_rintf(a)))
UNARY(f32_to_floor_s32, int32_t, float, s32_from_f32(__builtin_floorf(a)))
UNARY(f32_to_ceiling_s32, int32_t, float, s32_from_f32(__builtin_ceilf(a)))
UNARY(f32_to_s64, int64_t, float, s64_from_f64(a))
UNARY(f64_to_s64, int64_t, double, s64_from_f64(a))
UNARY(f64_to_s32, int32_t, double, s32_from_f64(a))
UNARY(f64_to_nearest_s32, int32_t, double, s32_from_f64(__builtin_rint(a)))

LANEWISE(f32_to_f64, double, float, float, float, 1, has_nan_f64, a)
LANEWISE(f64_to_f32, float, double, double, double, 1, has_nan_f32, a)
UNARY(saturate_f32, float, float, saturate(a))
UNARY(saturate_ftz, float, float, saturate(flush(a)))
ROUND_F32(nearest_f32, __builtin_rintf)
ROUND_F32(truncate_f32, __builtin_truncf)
ROUND_F32(floor_f32, __builtin_floorf)
ROUND_F32(ceiling_f32, __builtin_ceilf)
ROUND_F64(nearest_f64, __builtin_rint)
ROUND_F64(truncate_f64, __builtin_trunc)
ROUND_F64(floor_f64, __builtin_floor)
ROUND_F64(ceiling_f64, __builtin_ceil)

#define INTEGRAL(direction) .flags = FLAG_INTEGER_ROUNDING, .rounding = ROUND_##direction
#define INTEGRAL_FTZ(direction) .flags = FLAG_INTEGER_ROUNDING | FLAG_FTZ, .rounding = ROUND_##direction

const struct vector_form IN_BUILD(convert_forms)[] = {
    FORM(copy_32, CVT, OF_INTEGER(32), OF_INTEGER(32)),
    FORM(from_u8, CVT, OF_UP_TO_32, OF(U8)),
    FORM(from_u8, CVT, OF(U8), OF_UP_TO_32),
    FORM(from_s8, CVT, OF(S16) | OF_INTEGER(32), OF(S8)),
    FORM(from_s8, CVT, OF(S8), OF_UP_TO_32),
    FORM(from_u16, CVT, OF_INTEGER(32), OF(U16)),
    FORM(from_u16, CVT, OF(U16), OF_UP_TO_32),
    FORM(from_s16, CVT, OF_INTEGER(32), OF(S16)),
    FORM(from_s16, CVT, OF(S16), OF_UP_TO_32),
    FORM(widen_u16, CVT, OF_INTEGER(64), OF(U16)),
    FORM(widen_u32, CVT, OF_INTEGER(64), OF(U32)),
    FORM(widen_s32, CVT, OF_INTEGER(64), OF(S32)),
    FORM(widen_s16, CVT, OF_INTEGER(64), OF(S16)),
    FORM(extend_s8, CVT, OF_INTEGER(64), OF(S8), .has_oversized_source = true),
    FORM(extend_s16, CVT, OF_INTEGER(64), OF(S16), .has_oversized_source = true),
    FORM(extend_s32, CVT, OF_INTEGER(64), OF(S32), .has_oversized_source = true),
    FORM(narrow_32, CVT, OF_INTEGER(32), OF_INTEGER(64)),
    FORM(narrow_u16, CVT, OF(U16), OF_INTEGER(64)),
    FORM(u16_to_f32, CVT, OF(F32), OF(U16)),
    FORM(s16_to_f32, CVT, OF(F32), OF(S16)),
    FORM(u32_to_f32, CVT, OF(F32), OF(U32)),
    FORM(s32_to_f32, CVT, OF(F32), OF(S32)),
    FORM(u64_to_f32, CVT, OF(F32), OF(U64)),
    FORM(s64_to_f32, CVT, OF(F32), OF(S64)),
    FORM(u32_to_f64, CVT, OF(F64), OF(U32)),
    FORM(s32_to_f64, CVT, OF(F64), OF(S32)),
    FORM(u64_to_f64, CVT, OF(F64), OF(U64)),
    FORM(s64_to_f64, CVT, OF(F64), OF(S64)),
    FORM(f32_to_s32, CVT, OF(S32), OF(F32), INTEGRAL(RZ)),
    FORM(f32_to_s32, CVT, OF(S32), OF(F32), INTEGRAL_FTZ(RZ)),
    FORM(f32_to_u32, CVT, OF(U32), OF(F32), INTEGRAL(RZ)),
    FORM(f32_to_u32, CVT, OF(U32), OF(F32), INTEGRAL_FTZ(RZ)),
    FORM(f32_to_nearest_s32, CVT, OF(S32), OF(F32), INTEGRAL(NONE)),
    FORM(f32_to_nearest_s32, CVT, OF(S32), OF(F32), INTEGRAL_FTZ(NONE)),
    FORM(f32_to_floor_s32, CVT, OF(S32), OF(F32), INTEGRAL(RM)),
    FORM(f32_to_ceiling_s32, CVT, OF(S32), OF(F32), INTEGRAL(RP)),
    FORM(f32_to_s64, CVT, OF(S64), OF(F32), INTEGRAL(RZ)),
    FORM(f64_to_s64, CVT, OF(S64), OF(F64), INTEGRAL(RZ)),
    FORM(f64_to_s32, CVT, OF(S32), OF(F64), INTEGRAL(RZ)),
    FORM(f64_to_nearest_s32, CVT, OF(S32), OF(F64), INTEGRAL(NONE)),
    FORM(f32_to_f64, CVT, OF(F64), OF(F32)),
    FORM(f64_to_f32, CVT, OF(F32), OF(F64)),
    FORM(saturate_f32, CVT, OF(F32), OF(F32), .flags = FLAG_SAT),
    FORM(saturate_ftz, CVT, OF(F32), OF(F32), .flags = FLAG_SAT | FLAG_FTZ),
    FORM(nearest_f32, CVT, OF(F32), OF(F32), INTEGRAL(NONE)),
    FORM(truncate_f32, CVT, OF(F32), OF(F32), INTEGRAL(RZ)),
    FORM(floor_f32, CVT, OF(F32), OF(F32), INTEGRAL(RM)),
    FORM(ceiling_f32, CVT, OF(F32), OF(F32), INTEGRAL(RP)),
    FORM(nearest_f64, CVT, OF(F64), OF(F64), INTEGRAL(NONE)),
    FORM(truncate_f64, CVT, OF(F64), OF(F64), INTEGRAL(RZ)),
    FORM(floor_f64, CVT, OF(F64), OF(F64), INTEGRAL(RM)),
    FORM(ceiling_f64, CVT, OF(F64), OF(F64), INTEGRAL(RP)),
    {0},
};
// clang-format on
