/* The math functions of half and bfloat16, and of their pairs, through float. */
#define __SIMT_SHORT_MATH(name, formula) \
    template <class H> H h##name(H h) { float a = h; return formula; } \
    template <class H2> H2 h2##name(H2 a) { return H2(h##name(a.x), h##name(a.y)); }

__SIMT_SHORT_MATH(rcp, 1 / a)
__SIMT_SHORT_MATH(sqrt, sqrtf(a))
__SIMT_SHORT_MATH(rsqrt, rsqrtf(a))
__SIMT_SHORT_MATH(exp, expf(a))
__SIMT_SHORT_MATH(exp2, exp2f(a))
__SIMT_SHORT_MATH(exp10, exp10f(a))
__SIMT_SHORT_MATH(log, logf(a))
__SIMT_SHORT_MATH(log2, log2f(a))
__SIMT_SHORT_MATH(log10, log10f(a))
__SIMT_SHORT_MATH(sin, sinf(a))
__SIMT_SHORT_MATH(cos, cosf(a))
__SIMT_SHORT_MATH(tanh, tanhf(a))
__SIMT_SHORT_MATH(floor, floorf(a))
__SIMT_SHORT_MATH(ceil, ceilf(a))
__SIMT_SHORT_MATH(trunc, truncf(a))
__SIMT_SHORT_MATH(rint, rintf(a))
