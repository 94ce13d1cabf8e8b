// Latency (one warp) and rate (a full SM) of the units that the reference cases leave out.
// case wide_latency: --kernel chain_wide --grid 1 --block 32 --arg x=u32:1024:randint=1,9 --arg k=1 --arg rounds=128
// case wide_rate: --kernel chain_wide --grid 1 --block 1024 --arg x=u32:1024:randint=1,9 --arg k=1 --arg rounds=128
// case high_latency: --kernel chain_high --grid 1 --block 32 --arg x=u32:1024:randint=1,9 --arg k=1 --arg rounds=128
// case high_rate: --kernel chain_high --grid 1 --block 1024 --arg x=u32:1024:randint=1,9 --arg k=1 --arg rounds=128
// case half2_latency: --kernel chain_half2 --grid 1 --block 32 --arg x=u32:1024:randint=1,9 --arg k=1 --arg rounds=128
// case half2_rate: --kernel chain_half2 --grid 1 --block 1024 --arg x=u32:1024:randint=1,9 --arg k=1 --arg rounds=128
// case popcount_latency: --kernel chain_popcount --grid 1 --block 32 --arg x=u32:1024:randint=1,9 --arg k=1 --arg rounds=128
// case popcount_rate: --kernel chain_popcount --grid 1 --block 1024 --arg x=u32:1024:randint=1,9 --arg k=1 --arg rounds=128
// case convert_latency: --kernel chain_convert --grid 1 --block 32 --arg x=u32:1024:randint=1,9 --arg k=1 --arg rounds=128
// case convert_rate: --kernel chain_convert --grid 1 --block 1024 --arg x=u32:1024:randint=1,9 --arg k=1 --arg rounds=128
// case convert64_latency: --kernel chain_convert64 --grid 1 --block 32 --arg x=u32:1024:randint=1,9 --arg k=1 --arg rounds=128
// case convert64_rate: --kernel chain_convert64 --grid 1 --block 1024 --arg x=u32:1024:randint=1,9 --arg k=1 --arg rounds=128
// case vote_latency: --kernel chain_vote --grid 1 --block 32 --arg x=u32:1024:randint=1,9 --arg k=1 --arg rounds=128
// case vote_rate: --kernel chain_vote --grid 1 --block 1024 --arg x=u32:1024:randint=1,9 --arg k=1 --arg rounds=128
// case reduce_latency: --kernel chain_reduce --grid 1 --block 32 --arg x=u32:1024:randint=1,9 --arg k=1 --arg rounds=128
// case reduce_rate: --kernel chain_reduce --grid 1 --block 1024 --arg x=u32:1024:randint=1,9 --arg k=1 --arg rounds=128
// case match_latency: --kernel chain_match --grid 1 --block 32 --arg x=u32:1024:randint=1,9 --arg k=1 --arg rounds=128
// case match_rate: --kernel chain_match --grid 1 --block 1024 --arg x=u32:1024:randint=1,9 --arg k=1 --arg rounds=128
// case constant_latency: --kernel chain_constant --grid 1 --block 32 --arg x=u32:1024:randint=1,9 --arg k=1 --arg rounds=128
// case constant_rate: --kernel chain_constant --grid 1 --block 1024 --arg x=u32:1024:randint=1,9 --arg k=1 --arg rounds=128
// case mixed_latency: --kernel chain_mixed --grid 1 --block 32 --arg x=u32:1024:randint=1,9 --arg k=1 --arg rounds=128
// case mixed_rate: --kernel chain_mixed --grid 1 --block 1024 --arg x=u32:1024:randint=1,9 --arg k=1 --arg rounds=128
// case select_latency: --kernel chain_select --grid 1 --block 32 --arg x=u32:1024:randint=1,9 --arg k=1 --arg rounds=128
// case select_rate: --kernel chain_select --grid 1 --block 1024 --arg x=u32:1024:randint=1,9 --arg k=1 --arg rounds=128
// case three_operands_latency: --kernel chain_three_operands --grid 1 --block 32 --arg x=u32:1024:randint=1,9 --arg k=1 --arg rounds=128
// case three_operands_rate: --kernel chain_three_operands --grid 1 --block 1024 --arg x=u32:1024:randint=1,9 --arg k=1 --arg rounds=128

#include <cuda_fp16.h>

#define CHAIN(name, type, start, step, result)                         \
    __global__ void chain_##name(unsigned* x, unsigned k, int rounds)  \
    {                                                                  \
        unsigned u = x[threadIdx.x], w = u + k;                        \
        type v = start;                                                \
        _Pragma("unroll 1")                                            \
        for (int r = 0; r < rounds; r++) {                             \
            step; step; step; step; step; step; step; step;            \
            step; step; step; step; step; step; step; step;            \
        }                                                              \
        x[threadIdx.x] = (result) + u + w;                             \
    }

__constant__ unsigned zeros[64];

CHAIN(wide, unsigned long long, u, v += (unsigned long long)(unsigned)v * w, v >> 20)
CHAIN(high, unsigned, u, v = __umulhi(v, w), v)
CHAIN(half2, __half2, __float2half2_rn(u), v = __hfma2(v, v, v), __low2float(v) > 1)
CHAIN(popcount, unsigned, u, v = __popc(v) + w, v)
CHAIN(convert, int, u, v = __float2int_rn(__int2float_rd(v)), v)
CHAIN(convert64, float, u, v = (float)((double)v + 0.1), v > 1)
CHAIN(vote, unsigned, u, v = __ballot_sync(~0u, v > w), v)
CHAIN(reduce, unsigned, u, v = __reduce_add_sync(~0u, v + w), v)
CHAIN(match, unsigned, u, v = __match_any_sync(~0u, v + w), v)
CHAIN(constant, unsigned, u >> 8, v = zeros[v], v)
CHAIN(mixed, float, u, (v = fmaf(v, v, 1), u = u * u + k), v > 1)
CHAIN(select, float, u, v = v > 3.5f ? v * 0.25f : v + 1, v > 1)
CHAIN(three_operands, float3, make_float3(u, w, u * w),
      (v.x = fmaf(v.y, v.z, v.x), v.y = fmaf(v.z, v.x, v.y), v.z = fmaf(v.x, v.y, v.z)), v.z > 1)
