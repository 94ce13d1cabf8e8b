// How fast one scheduler issues memory operations, and loops that outgrow the smallest instruction cache.
// case issue_shared_loads_one_warp: --kernel shared_loads --grid 1 --block 32 --arg x=u32:8192 --arg idle=0 --arg rounds=512
// case issue_shared_loads_one_scheduler: --kernel shared_loads --grid 1 --block 1024 --arg x=u32:8192 --arg idle=3 --arg rounds=64
// case issue_shared_loads_all_schedulers: --kernel shared_loads --grid 1 --block 1024 --arg x=u32:8192 --arg idle=0 --arg rounds=64
// case issue_shared_stores_one_warp: --kernel shared_stores --grid 1 --block 32 --arg x=u32:8192 --arg idle=0 --arg rounds=512
// case issue_shared_stores_one_scheduler: --kernel shared_stores --grid 1 --block 1024 --arg x=u32:8192 --arg idle=3 --arg rounds=64
// case issue_shared_stores_all_schedulers: --kernel shared_stores --grid 1 --block 1024 --arg x=u32:8192 --arg idle=0 --arg rounds=64
// case issue_shared_loads_16_one_warp: --kernel shared_loads_16 --grid 1 --block 32 --arg x=u32:8192 --arg idle=0 --arg rounds=512
// case issue_shared_loads_16_one_scheduler: --kernel shared_loads_16 --grid 1 --block 1024 --arg x=u32:8192 --arg idle=3 --arg rounds=64
// case issue_shared_loads_16_all_schedulers: --kernel shared_loads_16 --grid 1 --block 1024 --arg x=u32:8192 --arg idle=0 --arg rounds=64
// case issue_shuffles_one_warp: --kernel shuffles --grid 1 --block 32 --arg x=u32:8192 --arg idle=0 --arg rounds=512
// case issue_shuffles_one_scheduler: --kernel shuffles --grid 1 --block 1024 --arg x=u32:8192 --arg idle=3 --arg rounds=64
// case issue_shuffles_all_schedulers: --kernel shuffles --grid 1 --block 1024 --arg x=u32:8192 --arg idle=0 --arg rounds=64
// case issue_global_loads_one_warp: --kernel global_loads --grid 1 --block 32 --arg x=u32:8192 --arg idle=0 --arg rounds=512
// case issue_global_loads_one_scheduler: --kernel global_loads --grid 1 --block 1024 --arg x=u32:8192 --arg idle=3 --arg rounds=64
// case issue_global_loads_all_schedulers: --kernel global_loads --grid 1 --block 1024 --arg x=u32:8192 --arg idle=0 --arg rounds=64
// case issue_global_loads_16_one_warp: --kernel global_loads_16 --grid 1 --block 32 --arg x=u32:8192 --arg idle=0 --arg rounds=512
// case issue_global_loads_16_one_scheduler: --kernel global_loads_16 --grid 1 --block 1024 --arg x=u32:8192 --arg idle=3 --arg rounds=64
// case issue_global_loads_16_all_schedulers: --kernel global_loads_16 --grid 1 --block 1024 --arg x=u32:8192 --arg idle=0 --arg rounds=64
// case loop_of_96_in_4_warps: --kernel loop_of_96 --grid 1 --block 128 --arg x=f32:1024 --arg rounds=1024
// case loop_of_96_in_32_warps: --kernel loop_of_96 --grid 1 --block 1024 --arg x=f32:1024 --arg rounds=128
// case loop_of_192_in_4_warps: --kernel loop_of_192 --grid 1 --block 128 --arg x=f32:1024 --arg rounds=512
// case loop_of_192_in_32_warps: --kernel loop_of_192 --grid 1 --block 1024 --arg x=f32:1024 --arg rounds=64
// case loop_of_384_in_4_warps: --kernel loop_of_384 --grid 1 --block 128 --arg x=f32:1024 --arg rounds=256
// case loop_of_384_in_32_warps: --kernel loop_of_384 --grid 1 --block 1024 --arg x=f32:1024 --arg rounds=32
// case loop_of_768_in_4_warps: --kernel loop_of_768 --grid 1 --block 128 --arg x=f32:1024 --arg rounds=128
// case loop_of_768_in_32_warps: --kernel loop_of_768 --grid 1 --block 1024 --arg x=f32:1024 --arg rounds=16
// case loop_of_1536_in_4_warps: --kernel loop_of_1536 --grid 1 --block 128 --arg x=f32:1024 --arg rounds=64
// case loop_of_1536_in_32_warps: --kernel loop_of_1536 --grid 1 --block 1024 --arg x=f32:1024 --arg rounds=8
// case loop_of_3072_in_4_warps: --kernel loop_of_3072 --grid 1 --block 128 --arg x=f32:1024 --arg rounds=32
// case loop_of_3072_in_32_warps: --kernel loop_of_3072 --grid 1 --block 1024 --arg x=f32:1024 --arg rounds=4
// case conflicts_loads_4_way_1_warps: --kernel conflicting_loads --grid 1 --block 32 --arg x=u32:1024 --arg stride=4 --arg rounds=1028
// case conflicts_loads_4_way_2_warps: --kernel conflicting_loads --grid 1 --block 64 --arg x=u32:1024 --arg stride=4 --arg rounds=516
// case conflicts_loads_4_way_8_warps: --kernel conflicting_loads --grid 1 --block 256 --arg x=u32:1024 --arg stride=4 --arg rounds=132
// case conflicts_loads_32_way_1_warps: --kernel conflicting_loads --grid 1 --block 32 --arg x=u32:1024 --arg stride=32 --arg rounds=132
// case conflicts_loads_32_way_2_warps: --kernel conflicting_loads --grid 1 --block 64 --arg x=u32:1024 --arg stride=32 --arg rounds=68
// case conflicts_loads_32_way_8_warps: --kernel conflicting_loads --grid 1 --block 256 --arg x=u32:1024 --arg stride=32 --arg rounds=20
// case conflicts_stores_4_way_1_warps: --kernel conflicting_stores --grid 1 --block 32 --arg x=u32:1024 --arg stride=4 --arg rounds=1028
// case conflicts_stores_4_way_2_warps: --kernel conflicting_stores --grid 1 --block 64 --arg x=u32:1024 --arg stride=4 --arg rounds=516
// case conflicts_stores_4_way_8_warps: --kernel conflicting_stores --grid 1 --block 256 --arg x=u32:1024 --arg stride=4 --arg rounds=132
// case conflicts_stores_32_way_1_warps: --kernel conflicting_stores --grid 1 --block 32 --arg x=u32:1024 --arg stride=32 --arg rounds=132
// case conflicts_stores_32_way_2_warps: --kernel conflicting_stores --grid 1 --block 64 --arg x=u32:1024 --arg stride=32 --arg rounds=68
// case conflicts_stores_32_way_8_warps: --kernel conflicting_stores --grid 1 --block 256 --arg x=u32:1024 --arg stride=32 --arg rounds=20

// Warps go to the schedulers in turn, so `idle` = 3 leaves only the first scheduler with work.
#define STREAM(name, body)                                                   \
    __global__ void name(unsigned* x, unsigned idle, int rounds)             \
    {                                                                        \
        __shared__ __align__(16) unsigned words[4096];                       \
        unsigned lane = threadIdx.x % 32, sum = lane;                        \
        words[threadIdx.x] = 0;                                              \
        if (threadIdx.x / 32 & idle)                                         \
            return;                                                          \
        _Pragma("unroll 1") for (int r = 0; r < rounds; r++) {               \
            unsigned at = lane + r % 2 * 32;                                 \
            _Pragma("unroll") for (int i = 0; i < 16; i++) { body; }         \
        }                                                                    \
        x[4096 + threadIdx.x] = sum + words[lane ^ 1] == 0x12345;            \
    }

__device__ unsigned total(uint4 v) { return v.x + v.y + v.z + v.w; }

STREAM(shared_loads, sum += words[at + 64 * i])
STREAM(shared_stores, words[at + 64 * i] = r)
STREAM(shared_loads_16, sum += total(((uint4*)words)[at / 32 + 64 * i]))
STREAM(shuffles, sum += __shfl_xor_sync(~0u, at, i + 1))
STREAM(global_loads, sum += x[at + 64 * i])
STREAM(global_loads_16, sum += total(((uint4*)x)[at / 32 + 64 * i]))

// The warps of a scheduler start at different times, so that they are at different places in the loop.
#define LOOP(count)                                                          \
    __global__ void loop_of_##count(float* x, int rounds)                    \
    {                                                                        \
        float a = threadIdx.x, b = a + 1, c = a + 2, d = a + 3;              \
        _Pragma("unroll 1") for (int r = threadIdx.x / 128 * 3; r > 0; r--)  \
            a = fmaf(a, a, 1);                                               \
        _Pragma("unroll 1") for (int r = 0; r < rounds; r++) {               \
            _Pragma("unroll") for (int i = 0; i < count / 4; i++)            \
                a = fmaf(a, a, 1), b = fmaf(b, b, 2), c = fmaf(c, c, 3), d = fmaf(d, d, 4); \
        }                                                                    \
        x[threadIdx.x] = a + b + c + d > 1;                                  \
    }

LOOP(96)
LOOP(192)
LOOP(384)
LOOP(768)
LOOP(1536)
LOOP(3072)

#define CONFLICTS(name, body)                                                \
    __global__ void name(unsigned* x, unsigned stride, int rounds)           \
    {                                                                        \
        __shared__ unsigned words[2048];                                     \
        unsigned sum = 0;                                                    \
        words[threadIdx.x] = 0;                                              \
        _Pragma("unroll 1") for (int r = 0; r < rounds; r++) {               \
            unsigned at = threadIdx.x % 32 * stride + r % 2;                 \
            _Pragma("unroll") for (int i = 0; i < 8; i++) body;              \
        }                                                                    \
        x[threadIdx.x] = sum + words[threadIdx.x ^ 1] == 0x12345;            \
    }

CONFLICTS(conflicting_loads, sum += words[at + 2 * i])
CONFLICTS(conflicting_stores, words[at + 2 * i] = r)
