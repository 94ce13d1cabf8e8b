// Half precision and bfloat16: conversions, arithmetic, comparisons and pairs.
// case lang_half [untimed]: --kernel halves --grid 1 --block 64 --arg a=f32:64:uniform=-40,40 --arg b=f32:64:uniform=0.25,9 --arg out=f32:2048
// case lang_bfloat16 [untimed]: --kernel brain_floats --grid 1 --block 64 --arg a=f32:64:uniform=-40,40 --arg b=f32:64:uniform=0.25,9 --arg out=f32:2048
#include <cuda_bf16.h>
#include <cuda_fp16.h>

template <class H, class H2> __device__ float* common(H x, H y, H2 p, H2 q, float* o)
{
    *o++ = x + y;
    *o++ = x - y;
    *o++ = x * y;
    *o++ = -x;
    *o++ = __hfma(x, y, x);
    *o++ = __hfma_relu(x, y, y);
    *o++ = __hadd_sat(x, y);
    *o++ = __hmax(x, y);
    *o++ = __hmin(__habs(x), y);
    *o++ = (x < y) + 2 * (x >= y) + 4 * (x != y) + 8 * __hgtu(x, y) + 16 * __hisnan(x) + 32 * __hbgt2(p, q);
    *o++ = hfloor(x);
    *o++ = hrint(x);
    *o++ = __low2float(p + q);
    *o++ = __high2float(__hfma2(p, q, p));
    *o++ = __high2float(__hlt2(p, q));
    *o++ = __low2float(__lowhigh2highlow(__hmax2(p, -q)));
    x += y;
    *o++ = ++x;
    return o;
}

__global__ void halves(const float* a, const float* b, float* out)
{
    float x = a[threadIdx.x], y = b[threadIdx.x];
    half2 p = __floats2half2_rn(x, y);
    float* o = common(__float2half(x), half(y), p, __float2half2_rn(y / 2), out + 32 * threadIdx.x);
    *o++ = __half_as_ushort(__float2half_rz(x));
    *o++ = __half_as_short(__float2half_ru(x));
    *o++ = __half2float(__float2half_rd(x));
    *o++ = __half2int_rn(p.x) + 100 * __half2short_rd(p.y);
    *o++ = __int2half_rz(int(x * 1000));
    *o++ = __double2half(x / 3.0);
    *o++ = __half22float2(__shfl_xor_sync(~0u, p, 1)).y;
    *o++ = __shfl_down_sync(~0u, p.x, 3);
    __shared__ half count;
    count = 0.0f;
    __syncthreads();
    atomicAdd(&count, half(2));
    __syncthreads();
    *o++ = count;
}

__global__ void brain_floats(const float* a, const float* b, float* out)
{
    float x = a[threadIdx.x], y = b[threadIdx.x];
    nv_bfloat162 p = __floats2bfloat162_rn(x, y);
    float* o = common(__float2bfloat16(x), nv_bfloat16(y), p, __float2bfloat162_rn(y / 2), out + 32 * threadIdx.x);
    *o++ = __bfloat16_as_ushort(__float2bfloat16_rz(x));
    *o++ = __bfloat162float(__float2bfloat16_ru(x));
    *o++ = __bfloat162int_rz(p.x);
    *o++ = __int2bfloat16_rn(int(x * 1000));
    *o++ = __bfloat1622float2(__bfloat162bfloat162(p.y)).x;
}
