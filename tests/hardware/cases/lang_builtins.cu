// Less common built-ins: chosen roundings, packed integers, cache hints, scoped atomics and the C++ library.
// case lang_roundings [untimed]: --kernel roundings --grid 1 --block 64 --arg a=f32:64:uniform=-900,900 --arg b=f32:64:uniform=0.1,7 --arg out=f64:1536
// case lang_packed [untimed]: --kernel packed --grid 1 --block 64 --arg a=u32:64:randint=0,4294967296 --arg b=u32:64:randint=0,4294967296 --arg out=u32:1536
// case lang_hints [untimed]: --kernel hints --grid 1 --block 32 --arg in=i32:256:randint=-99,99 --arg out=i32:256 --arg totals=i32:3
// case lang_library [untimed]: --kernel library --grid 1 --block 32 --arg in=i32:32:randint=-99,99 --arg out=f64:256
// case lang_staged [untimed]: --kernel staged --grid 2 --block 32 --arg in=i32:256:randint=-99,99 --arg out=i32:64 --arg totals=i32:4
#include <cmath>
#include <cstdint>
#include <cuComplex.h>
#include <cuda/atomic>
#include <cuda/std/array>
#include <cuda/std/limits>
#include <cuda/std/utility>
#include <cuda_pipeline.h>
#include <type_traits>

__global__ void roundings(const float* a, const float* b, double* out)
{
    float x = a[threadIdx.x], y = b[threadIdx.x], whole;
    double* o = out + 24 * threadIdx.x;
    int exponent;
    *o++ = __fadd_rd(x, y);
    *o++ = __fmul_ru(x, y);
    *o++ = __fdiv_rz(x, y);
    *o++ = __fsqrt_rd(y);
    *o++ = __frsqrt_rn(y);
    *o++ = __fmaf_ru(x, y, y);
    *o++ = __ddiv_ru(x, y);
    *o++ = __double2float_rd(x / 3.0);
    *o++ = __float2int_ru(x) + __float2uint_rn(y) + __double2ll_rd(x);
    *o++ = __int2float_rz(__float_as_int(x));
    *o++ = __hiloint2double(__double2hiint(x), __double2loint(1.0 / y));
    *o++ = frexpf(x, &exponent);
    *o++ = exponent + 100 * ilogbf(y);
    *o++ = modff(x, &whole);
    *o++ = whole;
    *o++ = remquof(x, y, &exponent);
    *o++ = exponent % 8;
    *o++ = scalbnf(x, (int)x / 4);
    *o++ = ldexp((double)y, (int)x - 200);
    *o++ = lroundf(x) + llrint(y * 0.5);
    *o++ = nextafterf(x, y);
}

__global__ void packed(const unsigned* a, const unsigned* b, unsigned* out)
{
    unsigned x = a[threadIdx.x], y = b[threadIdx.x];
    unsigned results[] = {
        __vadd4(x, y), __vsub2(x, y), __vaddss4(x, y), __vaddus2(x, y), __vsubss2(x, y), __vsubus4(x, y),
        __vabs4(x), __vabsss4(x), __vneg2(x), __vavgs4(x, y), __vavgu2(x, y), __vhaddu4(x, y), __vabsdiffs4(x, y),
        __vmaxs2(x, y), __vminu4(x, y), __vsadu4(x, y), __vsads2(x, y), __vcmpgts4(x, y), __vsetleu2(x, y),
        __vcmpeq4(x & 0x01010101, y & 0x01010101), __dp4a(x, y, 7u), (unsigned)__dp2a_hi((int)x, (int)y, 7),
        __fns(x, 0, 1 + y % 8), __funnelshift_lc(x, y, y % 40),
    };
    memcpy(out + 24 * threadIdx.x, results, sizeof results);
}

__global__ void hints(const int* in, int* out, int* totals)
{
    int t = threadIdx.x;
    int4 quad = __ldg((const int4*)in + t);
    int2 pair = __ldcs((const int2*)in + t);
    int rest = __ldcg((const short*)in + t) + __ldca((const signed char*)in + t) + __ldcv(in + t);
    __stcs((int4*)out + t, make_int4(quad.w, quad.x + pair.y, rest, __isGlobal(in) + 2 * __isShared(in)));
    __stwt((short*)(out + 128) + t, (short)quad.y);
    __stcg((long long*)(out + 160) + t, (long long)quad.z);
    atomicAdd_block(totals, rest);
    atomicMax_system(totals + 1, rest);
    atomicSub_block(totals + 2, t);
}

template <class T> __device__ std::enable_if_t<std::is_integral<T>::value, double> span(T)
{
    return (double)cuda::std::numeric_limits<T>::max() - cuda::std::numeric_limits<T>::lowest();
}

template <class T> __device__ std::enable_if_t<std::is_floating_point_v<T>, double> span(T)
{
    return cuda::std::numeric_limits<T>::epsilon();
}

__global__ void library(const int* in, double* out)
{
    int v = in[threadIdx.x];
    double* o = out + 8 * threadIdx.x;
    *o++ = span(std::int8_t()) + span(std::uint16_t()) + span(v) + span(1.0f);
    *o++ = (std::make_unsigned_t<short>)v + sizeof(std::conditional_t<std::is_signed_v<char>, std::int64_t, char>);
    *o++ = std::sqrt(1.0 * std::abs(v)) + std::floor(v / 4.0f) + std::fmax(1.0 * v, 2.5);
    cuda::std::array<int, 3> three = {v, 2, 3};
    cuda::std::swap(three[0], three[v & 1 ? 1 : 2]);
    for (int each : three) *o++ = each;
    cuFloatComplex z = cuCmulf(make_cuFloatComplex(v, 2), cuConjf(make_cuFloatComplex(3, v)));
    *o++ = cuCrealf(z) + 1000 * cuCimagf(z);
}

__global__ void staged(const int* in, int* out, int* totals)
{
    __shared__ int4 tile[32];
    int i = blockIdx.x * 32 + threadIdx.x;
    __pipeline_memcpy_async(&tile[threadIdx.x], in + 4 * i, sizeof(int4));
    __pipeline_commit();
    __pipeline_wait_prior(0);
    __syncthreads();
    int v = out[i] = tile[31 - threadIdx.x].z;
    cuda::atomic_ref<int, cuda::thread_scope_device> sum(totals[0]), least(totals[1]), mixed(totals[2]), count(totals[3]);
    sum.fetch_add(v, cuda::memory_order_relaxed);
    least.fetch_min(v);
    count++;
    int seen = mixed.load(cuda::std::memory_order_acquire);
    while (!mixed.compare_exchange_weak(seen, seen ^ v)) {}
}
