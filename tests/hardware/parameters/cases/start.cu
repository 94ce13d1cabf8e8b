// Cold code and constants, the first accesses of a launch, and the turnover of blocks.
// case code_64_on_1_times_1: --kernel straight_64 --grid 1 --block 32 --arg x=f32:32 --arg rounds=1
// case code_64_on_1_times_5: --kernel straight_64 --grid 1 --block 32 --arg x=f32:32 --arg rounds=5
// case code_64_on_132_times_1: --kernel straight_64 --grid 132 --block 32 --arg x=f32:32 --arg rounds=1
// case code_256_on_1_times_1: --kernel straight_256 --grid 1 --block 32 --arg x=f32:32 --arg rounds=1
// case code_256_on_1_times_5: --kernel straight_256 --grid 1 --block 32 --arg x=f32:32 --arg rounds=5
// case code_256_on_132_times_1: --kernel straight_256 --grid 132 --block 32 --arg x=f32:32 --arg rounds=1
// case code_1024_on_1_times_1: --kernel straight_1024 --grid 1 --block 32 --arg x=f32:32 --arg rounds=1
// case code_1024_on_1_times_5: --kernel straight_1024 --grid 1 --block 32 --arg x=f32:32 --arg rounds=5
// case code_1024_on_132_times_1: --kernel straight_1024 --grid 132 --block 32 --arg x=f32:32 --arg rounds=1
// case code_4096_on_1_times_1: --kernel straight_4096 --grid 1 --block 32 --arg x=f32:32 --arg rounds=1
// case code_4096_on_1_times_5: --kernel straight_4096 --grid 1 --block 32 --arg x=f32:32 --arg rounds=5
// case code_4096_on_132_times_1: --kernel straight_4096 --grid 132 --block 32 --arg x=f32:32 --arg rounds=1
// case code_skipped_on_1_times_1: --kernel skipping --grid 1 --block 32 --arg x=f32:32 --arg taken=0 --arg rounds=1
// case code_skipped_on_1_times_5: --kernel skipping --grid 1 --block 32 --arg x=f32:32 --arg taken=0 --arg rounds=5
// case code_skipped_on_132_times_1: --kernel skipping --grid 132 --block 32 --arg x=f32:32 --arg taken=0 --arg rounds=1
// case only_store_on_1: --kernel only_store --grid 1 --block 32 --arg x=u32:8192
// case load_store_on_1: --kernel load_store --grid 1 --block 32 --arg x=u32:8192
// case two_loads_on_1: --kernel two_loads --grid 1 --block 32 --arg x=u32:8192 --arg y=u32:8192
// case constant_misses_16_on_1: --kernel constant_misses --grid 1 --block 32 --arg x=u32:32 --arg stride=16 --arg rounds=32
// case constant_misses_64_on_1: --kernel constant_misses --grid 1 --block 32 --arg x=u32:32 --arg stride=64 --arg rounds=32
// case only_store_on_132: --kernel only_store --grid 132 --block 32 --arg x=u32:8192
// case load_store_on_132: --kernel load_store --grid 132 --block 32 --arg x=u32:8192
// case two_loads_on_132: --kernel two_loads --grid 132 --block 32 --arg x=u32:8192 --arg y=u32:8192
// case constant_misses_16_on_132: --kernel constant_misses --grid 132 --block 32 --arg x=u32:32 --arg stride=16 --arg rounds=32
// case constant_misses_64_on_132: --kernel constant_misses --grid 132 --block 32 --arg x=u32:32 --arg stride=64 --arg rounds=32
// case constant_16k_again: --kernel constant_misses --grid 1 --block 32 --arg x=u32:32 --arg stride=16 --arg rounds=1024
// case empty_blocks_of_128: --kernel nothing --grid 8192 --block 128
// case empty_blocks_of_512: --kernel nothing --grid 8192 --block 512
// case empty_blocks_of_1024: --kernel nothing --grid 8192 --block 1024
// case lone_blocks_of_32: --kernel nothing --grid 4224 --block 32 --shared 200000
// case lone_blocks_of_256: --kernel nothing --grid 4224 --block 256 --shared 200000
// case lone_blocks_of_1024: --kernel nothing --grid 4224 --block 1024 --shared 200000
// case lone_stores_of_32: --kernel only_store --grid 4224 --block 32 --shared 200000 --arg x=u32:135168:none
// case lone_stores_of_256: --kernel only_store --grid 4224 --block 256 --shared 200000 --arg x=u32:1081344:none
// case lone_stores_of_1024: --kernel only_store --grid 4224 --block 1024 --shared 200000 --arg x=u32:4325376:none
// case stores_of_1024: --kernel only_store --grid 2112 --block 1024 --arg x=u32:2162688:none

#define FOUR(code) code code code code
#define STEP a = fmaf(a, a, 1); b = fmaf(b, b, 2); c = fmaf(c, c, 3); d = fmaf(d, d, 4);
#define STEPS_64 FOUR(FOUR(STEP))

#define REPEAT(body)                                             \
    float a = threadIdx.x, b = a + 1, c = a + 2, d = a + 3;      \
    _Pragma("unroll 1")                                          \
    for (int r = 0; r < rounds; r++) {                           \
        body                                                     \
    }                                                            \
    x[threadIdx.x] = a + b + c + d > 1;

__global__ void straight_64(float* x, int rounds) { REPEAT(STEPS_64) }
__global__ void straight_256(float* x, int rounds) { REPEAT(FOUR(STEPS_64)) }
__global__ void straight_1024(float* x, int rounds) { REPEAT(FOUR(FOUR(STEPS_64))) }
__global__ void straight_4096(float* x, int rounds) { REPEAT(FOUR(FOUR(FOUR(STEPS_64)))) }
__global__ void skipping(float* x, float taken, int rounds) { REPEAT(FOUR(FOUR(a += 1; if (a < taken) { STEPS_64 STEPS_64 }))) }

__global__ void nothing() {}

__global__ void only_store(unsigned* x)
{
    x[blockIdx.x * blockDim.x + threadIdx.x] = 1;
}

__global__ void load_store(unsigned* x)
{
    x[blockIdx.x * blockDim.x + threadIdx.x] += 1;
}

__global__ void two_loads(unsigned* x, const unsigned* y)
{
    unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    x[i] = y[i + x[i]];
}

__constant__ unsigned zeros[4096];

__global__ void constant_misses(unsigned* x, unsigned stride, int rounds)
{
    unsigned at = threadIdx.x / 32;
#pragma unroll 1
    for (int r = 0; r < rounds; r++)
        at = (at + stride + zeros[at]) % 4096;
    x[threadIdx.x] = at;
}
