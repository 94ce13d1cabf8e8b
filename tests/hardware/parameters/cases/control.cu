// Barriers, branches, fences and sleep.
// case exchange_1_warps: --kernel exchange --grid 1 --block 32 --arg x=u32:1024 --arg rounds=300
// case exchange_2_warps: --kernel exchange --grid 1 --block 64 --arg x=u32:1024 --arg rounds=300
// case exchange_8_warps: --kernel exchange --grid 1 --block 256 --arg x=u32:1024 --arg rounds=300
// case exchange_32_warps: --kernel exchange --grid 1 --block 1024 --arg x=u32:1024 --arg rounds=300
// case exchange_8_blocks: --kernel exchange --grid 1056 --block 256 --arg x=u32:1024 --arg rounds=60
// case barrier_only_8_blocks: --kernel barrier_then_0 --grid 1056 --block 256 --arg x=f32:1024 --arg rounds=100
// case barrier_then_0_in_2_warps: --kernel barrier_then_0 --grid 1 --block 64 --arg x=f32:1024 --arg rounds=300
// case barrier_then_0_in_8_warps: --kernel barrier_then_0 --grid 1 --block 256 --arg x=f32:1024 --arg rounds=300
// case barrier_then_0_in_32_warps: --kernel barrier_then_0 --grid 1 --block 1024 --arg x=f32:1024 --arg rounds=300
// case barrier_then_4_in_2_warps: --kernel barrier_then_4 --grid 1 --block 64 --arg x=f32:1024 --arg rounds=300
// case barrier_then_4_in_8_warps: --kernel barrier_then_4 --grid 1 --block 256 --arg x=f32:1024 --arg rounds=300
// case barrier_then_4_in_32_warps: --kernel barrier_then_4 --grid 1 --block 1024 --arg x=f32:1024 --arg rounds=300
// case barrier_then_16_in_2_warps: --kernel barrier_then_16 --grid 1 --block 64 --arg x=f32:1024 --arg rounds=300
// case barrier_then_16_in_8_warps: --kernel barrier_then_16 --grid 1 --block 256 --arg x=f32:1024 --arg rounds=300
// case barrier_then_16_in_32_warps: --kernel barrier_then_16 --grid 1 --block 1024 --arg x=f32:1024 --arg rounds=300
// case branch_never_1_warps: --kernel branches --grid 1 --block 32 --arg x=u32:1024:iota --arg mask=0 --arg rounds=300
// case branch_never_32_warps: --kernel branches --grid 1 --block 1024 --arg x=u32:1024:iota --arg mask=0 --arg rounds=300
// case branch_always_1_warps: --kernel branches --grid 1 --block 32 --arg x=u32:1024:iota --arg mask=63 --arg rounds=300
// case branch_always_32_warps: --kernel branches --grid 1 --block 1024 --arg x=u32:1024:iota --arg mask=63 --arg rounds=300
// case branch_divergent_1_warps: --kernel branches --grid 1 --block 32 --arg x=u32:1024:iota --arg mask=1 --arg rounds=300
// case branch_divergent_32_warps: --kernel branches --grid 1 --block 1024 --arg x=u32:1024:iota --arg mask=1 --arg rounds=300
// case guarded_never_1_warps: --kernel guarded --grid 1 --block 32 --arg x=u32:1024:iota --arg mask=0 --arg rounds=300
// case guarded_never_32_warps: --kernel guarded --grid 1 --block 1024 --arg x=u32:1024:iota --arg mask=0 --arg rounds=300
// case guarded_always_1_warps: --kernel guarded --grid 1 --block 32 --arg x=u32:1024:iota --arg mask=63 --arg rounds=300
// case guarded_always_32_warps: --kernel guarded --grid 1 --block 1024 --arg x=u32:1024:iota --arg mask=63 --arg rounds=300
// case guarded_divergent_1_warps: --kernel guarded --grid 1 --block 32 --arg x=u32:1024:iota --arg mask=1 --arg rounds=300
// case guarded_divergent_32_warps: --kernel guarded --grid 1 --block 1024 --arg x=u32:1024:iota --arg mask=1 --arg rounds=300
// case trips_even_1_warps: --kernel trips --grid 1 --block 32 --arg x=u32:1024:iota --arg mask=0 --arg rounds=100
// case trips_even_32_warps: --kernel trips --grid 1 --block 1024 --arg x=u32:1024:iota --arg mask=0 --arg rounds=100
// case trips_ragged_1_warps: --kernel trips --grid 1 --block 32 --arg x=u32:1024:iota --arg mask=7 --arg rounds=100
// case trips_ragged_32_warps: --kernel trips --grid 1 --block 1024 --arg x=u32:1024:iota --arg mask=7 --arg rounds=100
// case publish_1_warps: --kernel publish --grid 1 --block 32 --arg x=u32:1024 --arg rounds=300
// case publish_8_warps: --kernel publish --grid 1 --block 256 --arg x=u32:1024 --arg rounds=300
// case short_loop_1_warps: --kernel short_loop --grid 1 --block 32 --arg x=u32:1024 --arg rounds=1000
// case short_loop_32_warps: --kernel short_loop --grid 1 --block 1024 --arg x=u32:1024 --arg rounds=1000
// case fence_block_1_warps: --kernel fence_block --grid 1 --block 32 --arg x=u32:1024 --arg rounds=100
// case fence_block_32_warps: --kernel fence_block --grid 1 --block 1024 --arg x=u32:1024 --arg rounds=100
// case fence_device_1_warps: --kernel fence_device --grid 1 --block 32 --arg x=u32:1024 --arg rounds=100
// case fence_device_32_warps: --kernel fence_device --grid 1 --block 1024 --arg x=u32:1024 --arg rounds=100
// case sleep_100: --kernel sleeper --grid 1 --block 32 --arg nanoseconds=100 --arg rounds=50
// case sleep_1000: --kernel sleeper --grid 1 --block 32 --arg nanoseconds=1000 --arg rounds=50

__global__ void exchange(unsigned* x, int rounds)
{
    __shared__ unsigned words[1024];
    unsigned v = threadIdx.x;
#pragma unroll 1
    for (int r = 0; r < rounds; r++) {
        words[threadIdx.x] = v;
        __syncthreads();
        v += words[threadIdx.x ^ 1];
        __syncthreads();
    }
    x[threadIdx.x] = v;
}

#define BARRIER_THEN(count)                                       \
    __global__ void barrier_then_##count(float* x, int rounds)    \
    {                                                             \
        float v = threadIdx.x;                                    \
        _Pragma("unroll 4")                                       \
        for (int r = 0; r < rounds; r++) {                        \
            __syncthreads();                                      \
            for (int i = 0; i < count; i++)                       \
                v = fmaf(v, v, 1);                                \
        }                                                         \
        x[threadIdx.x] = v > 1;                                   \
    }

BARRIER_THEN(0)
BARRIER_THEN(4)
BARRIER_THEN(16)

__global__ void branches(unsigned* x, unsigned mask, int rounds)
{
    unsigned v = x[threadIdx.x];
#pragma unroll 1
    for (int r = 0; r < rounds; r++) {
        if ((threadIdx.x % 32 + 32 + r % 2 * 64) & mask) {
            for (int i = 0; i < 12; i++)
                v = v * v + 1;
        } else {
            for (int i = 0; i < 6; i++)
                v ^= v >> 3;
        }
        v += r;
    }
    x[threadIdx.x] = v;
}

__global__ void guarded(unsigned* x, unsigned mask, int rounds)
{
    unsigned v = x[threadIdx.x];
#pragma unroll 1
    for (int r = 0; r < rounds; r++) {
        if ((threadIdx.x % 32 + 32 + r % 2 * 64) & mask)
            for (int i = 0; i < 16; i++)
                v = v * v + 1;
        v += r;
    }
    x[threadIdx.x] = v;
}

__global__ void trips(unsigned* x, unsigned mask, int rounds)
{
    unsigned v = x[threadIdx.x];
#pragma unroll 1
    for (int r = 0; r < rounds; r++) {
#pragma unroll 1
        for (unsigned i = threadIdx.x & mask; i < 8; i++)
            v = v * v + 1;
        v += r;
    }
    x[threadIdx.x] = v;
}

__global__ void publish(unsigned* x, int rounds)
{
    __shared__ unsigned words[1024];
#pragma unroll 8
    for (int r = 0; r < rounds; r++) {
        words[threadIdx.x] = r;
        __syncthreads();
    }
    x[threadIdx.x] = words[threadIdx.x ^ 1];
}

__global__ void short_loop(unsigned* x, int rounds)
{
    unsigned v = x[threadIdx.x];
#pragma unroll 1
    for (int r = 0; r < rounds; r++)
        v = v * v + 1;
    x[threadIdx.x] = v;
}

#define FENCE(name, fence)                             \
    __global__ void name(unsigned* x, int rounds)      \
    {                                                  \
        _Pragma("unroll 1")                            \
        for (int r = 0; r < rounds; r++) {             \
            x[threadIdx.x] = r;                        \
            fence();                                   \
        }                                              \
    }

FENCE(fence_block, __threadfence_block)
FENCE(fence_device, __threadfence)

__global__ void sleeper(unsigned nanoseconds, int rounds)
{
#pragma unroll 1
    for (int r = 0; r < rounds; r++)
        __nanosleep(nanoseconds);
}
