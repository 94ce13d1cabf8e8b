/* bfloat16: a float's upper half. */
#include <cuda/short_floats.h>

__SIMT_SHORT_FLOAT(__nv_bfloat16, __nv_bfloat162, bfloat16, ".bf16", __attribute__((kind("u16"))))
typedef __nv_bfloat16 nv_bfloat16;
typedef __nv_bfloat162 nv_bfloat162;
