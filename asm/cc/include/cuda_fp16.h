/* Half precision. */
#include <cuda/short_floats.h>

__SIMT_SHORT_FLOAT(__half, __half2, half, ".f16", __attribute__((kind("f16"))))
typedef __half half;
typedef __half2 half2;
