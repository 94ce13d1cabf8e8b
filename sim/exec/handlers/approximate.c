/* The single-precision .approx instructions. */
#include "sim/exec/handlers/lanewise.h"
#include "sim/exec/scalar/sfu.h"

/* Defines NAME_f32 and NAME_ftz. */
#define APPROXIMATE(name)                                         \
    UNARY(name##_f32, float, float, approximate_##name(a, false)) \
    UNARY(name##_ftz, float, float, approximate_##name(a, true))

#define APPROXIMATE_FORMS(plain, flushing, opcode, flag) \
    FORM(plain, opcode, OF(F32), .flags = (flag)), FORM(flushing, opcode, OF(F32), .flags = (flag) | FLAG_FTZ)

// clang-format off
APPROXIMATE(rcp)
APPROXIMATE(sqrt)
APPROXIMATE(rsqrt)
APPROXIMATE(lg2)
APPROXIMATE(ex2)
UNARY(sin_f32, float, float, approximate_sin(a))
UNARY(cos_f32, float, float, approximate_cos(a))
UNARY(tanh_f32, float, float, sfu_tanh(a))
BINARY(div_f32, float, float, float, approximate_div(a, b, false, false))
BINARY(div_ftz, float, float, float, approximate_div(a, b, true, false))
BINARY(div_full_f32, float, float, float, approximate_div(a, b, false, true))
BINARY(div_full_ftz, float, float, float, approximate_div(a, b, true, true))

const struct vector_form IN_BUILD(approximate_forms)[] = {
    APPROXIMATE_FORMS(rcp_f32, rcp_ftz, RCP, FLAG_APPROX),
    APPROXIMATE_FORMS(sqrt_f32, sqrt_ftz, SQRT, FLAG_APPROX),
    APPROXIMATE_FORMS(rsqrt_f32, rsqrt_ftz, RSQRT, FLAG_APPROX),
    APPROXIMATE_FORMS(lg2_f32, lg2_ftz, LG2, FLAG_APPROX),
    APPROXIMATE_FORMS(ex2_f32, ex2_ftz, EX2, FLAG_APPROX),
    APPROXIMATE_FORMS(sin_f32, sin_f32, SIN, FLAG_APPROX),
    APPROXIMATE_FORMS(cos_f32, cos_f32, COS, FLAG_APPROX),
    APPROXIMATE_FORMS(div_f32, div_ftz, DIV, FLAG_APPROX),
    APPROXIMATE_FORMS(div_full_f32, div_full_ftz, DIV, FLAG_FULL),
    FORM(tanh_f32, TANH, OF(F32), .flags = FLAG_APPROX),
    {0},
};
// clang-format on
