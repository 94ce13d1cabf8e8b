// Global and shared atomics. `same` lanes share a word, and the words lie `stride` apart.
// case global_add_one_word: --kernel global_add --grid 132 --block 1024 --arg data=u32:524288 --arg same=32 --arg stride=0 --arg warp_step=0 --arg mask=524287 --arg rounds=1
// case global_add_one_line: --kernel global_add --grid 132 --block 1024 --arg data=u32:524288 --arg same=1 --arg stride=1 --arg warp_step=0 --arg mask=524287 --arg rounds=4
// case global_add_one_sector: --kernel global_add --grid 132 --block 1024 --arg data=u32:524288 --arg same=4 --arg stride=1 --arg warp_step=0 --arg mask=524287 --arg rounds=2
// case global_add_two_lines: --kernel global_add --grid 132 --block 1024 --arg data=u32:524288 --arg same=1 --arg stride=2 --arg warp_step=0 --arg mask=524287 --arg rounds=4
// case global_add_eight_lines: --kernel global_add --grid 132 --block 1024 --arg data=u32:524288 --arg same=1 --arg stride=8 --arg warp_step=0 --arg mask=524287 --arg rounds=2
// case global_add_32_lines: --kernel global_add --grid 132 --block 1024 --arg data=u32:524288 --arg same=1 --arg stride=32 --arg warp_step=0 --arg mask=524287 --arg rounds=2
// case global_add_32_far_lines: --kernel global_add --grid 132 --block 1024 --arg data=u32:524288 --arg same=1 --arg stride=1056 --arg warp_step=0 --arg mask=524287 --arg rounds=2
// case global_add_word_per_warp: --kernel global_add --grid 132 --block 1024 --arg data=u32:524288 --arg same=32 --arg stride=0 --arg warp_step=1 --arg mask=524287 --arg rounds=1
// case global_add_line_per_warp: --kernel global_add --grid 132 --block 1024 --arg data=u32:524288 --arg same=1 --arg stride=1 --arg warp_step=32 --arg mask=524287 --arg rounds=32
// case global_add_scattered: --kernel global_add --grid 132 --block 1024 --arg data=u32:524288 --arg same=1 --arg stride=33 --arg warp_step=1056 --arg mask=524287 --arg rounds=8
// case global_float_one_word: --kernel global_float --grid 132 --block 1024 --arg data=u32:524288 --arg same=32 --arg stride=0 --arg warp_step=0 --arg mask=524287 --arg rounds=1
// case global_fetch_one_word: --kernel global_fetch --grid 132 --block 1024 --arg data=u32:524288 --arg same=32 --arg stride=0 --arg warp_step=0 --arg mask=524287 --arg rounds=1
// case global_float_one_line: --kernel global_float --grid 132 --block 1024 --arg data=u32:524288 --arg same=1 --arg stride=1 --arg warp_step=0 --arg mask=524287 --arg rounds=4
// case global_fetch_one_line: --kernel global_fetch --grid 132 --block 1024 --arg data=u32:524288 --arg same=1 --arg stride=1 --arg warp_step=0 --arg mask=524287 --arg rounds=4
// case global_float_line_per_warp: --kernel global_float --grid 132 --block 1024 --arg data=u32:524288 --arg same=1 --arg stride=1 --arg warp_step=32 --arg mask=524287 --arg rounds=32
// case global_fetch_line_per_warp: --kernel global_fetch --grid 132 --block 1024 --arg data=u32:524288 --arg same=1 --arg stride=1 --arg warp_step=32 --arg mask=524287 --arg rounds=32
// case global_add_one_lane: --kernel global_add --grid 2048 --block 1 --arg data=u32:524288 --arg same=1 --arg stride=0 --arg warp_step=0 --arg mask=524287 --arg rounds=16
// case global_float_one_lane: --kernel global_float --grid 2048 --block 1 --arg data=u32:524288 --arg same=1 --arg stride=0 --arg warp_step=0 --arg mask=0 --arg rounds=16
// case global_float_one_lane_one_sector: --kernel one_lane_floats --grid 2048 --block 1 --arg data=f32:64 --arg mask=7 --arg rounds=16
// case global_float_one_lane_one_line: --kernel one_lane_floats --grid 2048 --block 1 --arg data=f32:64 --arg mask=31 --arg rounds=16
// case global_float_one_lane_two_lines: --kernel one_lane_floats --grid 2048 --block 1 --arg data=f32:64 --arg mask=63 --arg rounds=16
// case global_fetch_one_lane: --kernel global_fetch --grid 1024 --block 1 --arg data=u32:524288 --arg same=1 --arg stride=0 --arg warp_step=0 --arg mask=524287 --arg rounds=16
// case global_fetch_latency: --kernel global_fetch --grid 1 --block 1 --arg data=u32:524288 --arg same=1 --arg stride=0 --arg warp_step=0 --arg mask=524287 --arg rounds=200
// case global_add_lines_one_sm: --kernel global_add --grid 1 --block 1024 --arg data=u32:524288 --arg same=1 --arg stride=1 --arg warp_step=1056 --arg mask=524287 --arg rounds=32
// case global_add_scattered_one_sm: --kernel global_add --grid 1 --block 1024 --arg data=u32:524288 --arg same=1 --arg stride=33 --arg warp_step=1056 --arg mask=524287 --arg rounds=32
// case global_add_one_word_one_sm: --kernel global_add --grid 1 --block 1024 --arg data=u32:524288 --arg same=32 --arg stride=0 --arg warp_step=1056 --arg mask=524287 --arg rounds=32
// case shared_add_apart_32_warps: --kernel shared_add --grid 1 --block 1024 --arg data=u32:4096 --arg same=1 --arg stride=1 --arg warp_step=128 --arg mask=4095 --arg rounds=128
// case shared_add_four_on_a_word_32_warps: --kernel shared_add --grid 1 --block 1024 --arg data=u32:4096 --arg same=4 --arg stride=1 --arg warp_step=128 --arg mask=4095 --arg rounds=128
// case shared_add_one_word_32_warps: --kernel shared_add --grid 1 --block 1024 --arg data=u32:4096 --arg same=32 --arg stride=0 --arg warp_step=128 --arg mask=4095 --arg rounds=128
// case shared_add_four_on_a_bank_32_warps: --kernel shared_add --grid 1 --block 1024 --arg data=u32:4096 --arg same=1 --arg stride=4 --arg warp_step=128 --arg mask=4095 --arg rounds=128
// case shared_count_apart_32_warps: --kernel shared_count --grid 1 --block 1024 --arg data=u32:4096 --arg same=1 --arg stride=1 --arg warp_step=128 --arg mask=4095 --arg rounds=128
// case shared_count_four_on_a_word_32_warps: --kernel shared_count --grid 1 --block 1024 --arg data=u32:4096 --arg same=4 --arg stride=1 --arg warp_step=128 --arg mask=4095 --arg rounds=128
// case shared_count_one_word_32_warps: --kernel shared_count --grid 1 --block 1024 --arg data=u32:4096 --arg same=32 --arg stride=0 --arg warp_step=128 --arg mask=4095 --arg rounds=128
// case shared_count_four_on_a_bank_32_warps: --kernel shared_count --grid 1 --block 1024 --arg data=u32:4096 --arg same=1 --arg stride=4 --arg warp_step=128 --arg mask=4095 --arg rounds=128
// case shared_fetch_apart_1_warps: --kernel shared_fetch --grid 1 --block 32 --arg data=u32:4096 --arg same=1 --arg stride=1 --arg warp_step=128 --arg mask=4095 --arg rounds=128
// case shared_fetch_apart_32_warps: --kernel shared_fetch --grid 1 --block 1024 --arg data=u32:4096 --arg same=1 --arg stride=1 --arg warp_step=128 --arg mask=4095 --arg rounds=128
// case shared_fetch_four_on_a_word_1_warps: --kernel shared_fetch --grid 1 --block 32 --arg data=u32:4096 --arg same=4 --arg stride=1 --arg warp_step=128 --arg mask=4095 --arg rounds=128
// case shared_fetch_four_on_a_word_32_warps: --kernel shared_fetch --grid 1 --block 1024 --arg data=u32:4096 --arg same=4 --arg stride=1 --arg warp_step=128 --arg mask=4095 --arg rounds=128
// case shared_fetch_one_word_1_warps: --kernel shared_fetch --grid 1 --block 32 --arg data=u32:4096 --arg same=32 --arg stride=0 --arg warp_step=128 --arg mask=4095 --arg rounds=128
// case shared_fetch_one_word_32_warps: --kernel shared_fetch --grid 1 --block 1024 --arg data=u32:4096 --arg same=32 --arg stride=0 --arg warp_step=128 --arg mask=4095 --arg rounds=128
// case shared_fetch_four_on_a_bank_1_warps: --kernel shared_fetch --grid 1 --block 32 --arg data=u32:4096 --arg same=1 --arg stride=4 --arg warp_step=128 --arg mask=4095 --arg rounds=128
// case shared_fetch_four_on_a_bank_32_warps: --kernel shared_fetch --grid 1 --block 1024 --arg data=u32:4096 --arg same=1 --arg stride=4 --arg warp_step=128 --arg mask=4095 --arg rounds=128
// case shared_float_apart_1_warps: --kernel shared_float --grid 1 --block 32 --arg data=u32:4096 --arg same=1 --arg stride=1 --arg warp_step=128 --arg mask=4095 --arg rounds=32
// case shared_float_apart_32_warps: --kernel shared_float --grid 1 --block 1024 --arg data=u32:4096 --arg same=1 --arg stride=1 --arg warp_step=128 --arg mask=4095 --arg rounds=32
// case shared_float_four_on_a_word_1_warps: --kernel shared_float --grid 1 --block 32 --arg data=u32:4096 --arg same=4 --arg stride=1 --arg warp_step=128 --arg mask=4095 --arg rounds=32
// case shared_float_four_on_a_word_32_warps: --kernel shared_float --grid 1 --block 1024 --arg data=u32:4096 --arg same=4 --arg stride=1 --arg warp_step=128 --arg mask=4095 --arg rounds=32
// case shared_float_one_word_1_warps: --kernel shared_float --grid 1 --block 32 --arg data=u32:4096 --arg same=32 --arg stride=0 --arg warp_step=128 --arg mask=4095 --arg rounds=32
// case shared_float_one_word_32_warps: --kernel shared_float --grid 1 --block 1024 --arg data=u32:4096 --arg same=32 --arg stride=0 --arg warp_step=128 --arg mask=4095 --arg rounds=32
// case shared_float_four_on_a_bank_1_warps: --kernel shared_float --grid 1 --block 32 --arg data=u32:4096 --arg same=1 --arg stride=4 --arg warp_step=128 --arg mask=4095 --arg rounds=32
// case shared_float_four_on_a_bank_32_warps: --kernel shared_float --grid 1 --block 1024 --arg data=u32:4096 --arg same=1 --arg stride=4 --arg warp_step=128 --arg mask=4095 --arg rounds=32
// case shared_float_contended: --kernel shared_float --grid 1 --block 1024 --arg data=u32:4096 --arg same=1 --arg stride=1 --arg warp_step=0 --arg mask=4095 --arg rounds=32

#define ATOMICS(name, words, before, body, after)                                                            \
    __global__ void name(unsigned* data, unsigned same, unsigned stride, unsigned warp_step, unsigned mask,  \
                         int rounds)                                                                         \
    {                                                                                                        \
        unsigned lane = threadIdx.x % 32, warp = (blockIdx.x * blockDim.x + threadIdx.x) / 32, old = 0;      \
        before;                                                                                              \
        unsigned* p = words + ((warp * warp_step + lane / same * stride) & mask);                            \
        _Pragma("unroll 4")                                                                                  \
        for (int r = 0; r < rounds; r++)                                                                     \
            body;                                                                                            \
        after;                                                                                               \
        if (old == ~0u)                                                                                      \
            *data = old;                                                                                     \
    }

#define GLOBAL(name, body) ATOMICS(name, data, , body, )
#define SHARED(name, body)                                                                                   \
    ATOMICS(name, bins, __shared__ unsigned bins[4096];                                                      \
            for (int i = threadIdx.x; i < min(4096, 4 * blockDim.x); i += blockDim.x) bins[i] = 0; __syncthreads(), \
            body, __syncthreads(); data[threadIdx.x] = bins[threadIdx.x])

GLOBAL(global_add, atomicAdd(p, lane + 1))
GLOBAL(global_float, atomicAdd((float*)p, 1.0f))
GLOBAL(global_fetch, old = atomicAdd(p, 1 + (old >> 31)))
SHARED(shared_add, atomicAdd(p, lane + 1))
SHARED(shared_count, atomicAdd(p, 1))
SHARED(shared_fetch, old = atomicAdd(p, 1 + (old >> 31)))
SHARED(shared_float, atomicAdd((float*)p, 1.0f))

// Each addition goes to another word than the last one.
__global__ void one_lane_floats(float* data, unsigned mask, int rounds)
{
#pragma unroll 4
    for (int r = 0; r < rounds; r++)
        atomicAdd(&data[(blockIdx.x * 5 + r * 11) & mask], 1.0f);
}
