// Stores that share a line, hot lines, and tables that every SM reads.
// case fields_2_on_1: --kernel fields_2 --grid 1 --block 1024 --arg data=u32:1048576:none --arg mask=131071 --arg rounds=32
// case fields_2_on_132: --kernel fields_2 --grid 132 --block 1024 --arg data=u32:1048576:none --arg mask=131071 --arg rounds=8
// case fields_3_on_1: --kernel fields_3 --grid 1 --block 1024 --arg data=u32:1048576:none --arg mask=131071 --arg rounds=32
// case fields_3_on_132: --kernel fields_3 --grid 132 --block 1024 --arg data=u32:1048576:none --arg mask=131071 --arg rounds=8
// case fields_4_on_1: --kernel fields_4 --grid 1 --block 1024 --arg data=u32:1048576:none --arg mask=131071 --arg rounds=32
// case fields_4_on_132: --kernel fields_4 --grid 132 --block 1024 --arg data=u32:1048576:none --arg mask=131071 --arg rounds=8
// case fields_8_on_1: --kernel fields_8 --grid 1 --block 1024 --arg data=u32:1048576:none --arg mask=131071 --arg rounds=32
// case fields_8_on_132: --kernel fields_8 --grid 132 --block 1024 --arg data=u32:1048576:none --arg mask=131071 --arg rounds=8
// case bytes_4_on_1: --kernel bytes_4 --grid 1 --block 1024 --arg data=u8:1048576:none --arg mask=131071 --arg rounds=32
// case spaced_fields_on_1: --kernel spaced_fields --grid 1 --block 1024 --arg data=u32:1048576:none --arg mask=131071 --arg rounds=16
// case bytes_in_order_on_1: --kernel bytes_in_order --grid 1 --block 1024 --arg data=u8:4194304:none --arg rounds=128
// case bytes_4_on_132: --kernel bytes_4 --grid 132 --block 1024 --arg data=u8:1048576:none --arg mask=131071 --arg rounds=8
// case spaced_fields_on_132: --kernel spaced_fields --grid 132 --block 1024 --arg data=u32:1048576:none --arg mask=131071 --arg rounds=16
// case bytes_in_order_on_132: --kernel bytes_in_order --grid 132 --block 1024 --arg data=u8:4194304:none --arg rounds=30
// case store_3_of_7_on_1: --kernel store_3_of_7 --grid 1 --block 1024 --arg data=u32:4194304 --arg mask=131071 --arg rounds=16
// case store_3_of_7_on_132: --kernel store_3_of_7 --grid 132 --block 1024 --arg data=u32:4194304 --arg mask=131071 --arg rounds=16
// case update_3_of_7_on_1: --kernel update_3_of_7 --grid 1 --block 1024 --arg data=u32:4194304 --arg mask=131071 --arg rounds=16
// case update_3_of_7_on_132: --kernel update_3_of_7 --grid 132 --block 1024 --arg data=u32:4194304 --arg mask=131071 --arg rounds=16
// case update_1_of_7_on_1: --kernel update_1_of_7 --grid 1 --block 1024 --arg data=u32:4194304 --arg mask=131071 --arg rounds=16
// case update_1_of_7_on_132: --kernel update_1_of_7 --grid 132 --block 1024 --arg data=u32:4194304 --arg mask=131071 --arg rounds=16
// case update_1_of_32_on_1: --kernel update_1_of_32 --grid 1 --block 1024 --arg data=u32:4194304 --arg mask=131071 --arg rounds=16
// case update_1_of_32_on_132: --kernel update_1_of_32 --grid 132 --block 1024 --arg data=u32:4194304 --arg mask=131071 --arg rounds=16
// case own_store_lines_on_1: --kernel reload --grid 1 --block 1024 --arg data=u32:1048576 --arg stride=1 --arg rounds=32
// case own_store_lines_on_132: --kernel reload --grid 132 --block 1024 --arg data=u32:1048576 --arg stride=1 --arg rounds=32
// case own_store_halves_on_1: --kernel reload --grid 1 --block 1024 --arg data=u32:1048576 --arg stride=2 --arg rounds=32
// case own_store_halves_on_132: --kernel reload --grid 132 --block 1024 --arg data=u32:1048576 --arg stride=2 --arg rounds=32
// case flag_set_1_times: --kernel set_flag --grid 1056 --block 256 --arg data=u32:1 --arg zero=0 --arg rounds=1
// case flag_set_4_times: --kernel set_flag --grid 1056 --block 256 --arg data=u32:1 --arg zero=0 --arg rounds=4
// case flag_set_16_times: --kernel set_flag --grid 1056 --block 256 --arg data=u32:1 --arg zero=0 --arg rounds=16
// case random_bins_8: --kernel random_bins --grid 528 --block 256 --arg bins=u32:8 --arg mask=7 --arg rounds=2
// case random_bins_32: --kernel random_bins --grid 528 --block 256 --arg bins=u32:32 --arg mask=31 --arg rounds=2
// case random_bins_64: --kernel random_bins --grid 528 --block 256 --arg bins=u32:64 --arg mask=63 --arg rounds=2
// case random_bins_128: --kernel random_bins --grid 528 --block 256 --arg bins=u32:128 --arg mask=127 --arg rounds=2
// case random_bins_256: --kernel random_bins --grid 528 --block 256 --arg bins=u32:256 --arg mask=255 --arg rounds=2
// case random_bins_512: --kernel random_bins --grid 528 --block 256 --arg bins=u32:512 --arg mask=511 --arg rounds=2
// case random_bins_1024: --kernel random_bins --grid 528 --block 256 --arg bins=u32:1024 --arg mask=1023 --arg rounds=2
// case random_bins_4096: --kernel random_bins --grid 528 --block 256 --arg bins=u32:4096 --arg mask=4095 --arg rounds=2
// case random_bins_16384: --kernel random_bins --grid 528 --block 256 --arg bins=u32:16384 --arg mask=16383 --arg rounds=2
// case random_bins_256_of_many: --kernel random_bins --grid 528 --block 256 --arg bins=u32:524288 --arg mask=255 --arg rounds=2
// case hot_2_lines: --kernel hot_lines --grid 528 --block 256 --arg bins=u32:524288 --arg stride=32 --arg lines=2 --arg rounds=8
// case hot_4_lines: --kernel hot_lines --grid 528 --block 256 --arg bins=u32:524288 --arg stride=32 --arg lines=4 --arg rounds=8
// case hot_8_lines: --kernel hot_lines --grid 528 --block 256 --arg bins=u32:524288 --arg stride=32 --arg lines=8 --arg rounds=8
// case hot_16_lines: --kernel hot_lines --grid 528 --block 256 --arg bins=u32:524288 --arg stride=32 --arg lines=16 --arg rounds=8
// case hot_32_lines: --kernel hot_lines --grid 528 --block 256 --arg bins=u32:524288 --arg stride=32 --arg lines=32 --arg rounds=8
// case hot_pair_256_apart: --kernel hot_lines --grid 528 --block 256 --arg bins=u32:524288 --arg stride=64 --arg lines=2 --arg rounds=8
// case hot_pair_512_apart: --kernel hot_lines --grid 528 --block 256 --arg bins=u32:524288 --arg stride=128 --arg lines=2 --arg rounds=8
// case hot_pair_1024_apart: --kernel hot_lines --grid 528 --block 256 --arg bins=u32:524288 --arg stride=256 --arg lines=2 --arg rounds=8
// case hot_pair_2048_apart: --kernel hot_lines --grid 528 --block 256 --arg bins=u32:524288 --arg stride=512 --arg lines=2 --arg rounds=8
// case hot_pair_4096_apart: --kernel hot_lines --grid 528 --block 256 --arg bins=u32:524288 --arg stride=1024 --arg lines=2 --arg rounds=8
// case hot_loads_8_rounds: --kernel hot_loads --grid 528 --block 256 --arg data=u32:262144 --arg counter=u32:1 --arg mask=262143 --arg rounds=8
// case hot_loads_16_rounds: --kernel hot_loads --grid 528 --block 256 --arg data=u32:262144 --arg counter=u32:1 --arg mask=262143 --arg rounds=16
// case hot_atomics_8_rounds: --kernel hot_atomics --grid 528 --block 256 --arg data=u32:262144 --arg counter=u32:1 --arg mask=262143 --arg rounds=8
// case hot_atomics_16_rounds: --kernel hot_atomics --grid 528 --block 256 --arg data=u32:262144 --arg counter=u32:1 --arg mask=262143 --arg rounds=16
// case atomics_alone_8_rounds: --kernel atomics_alone --grid 528 --block 256 --arg data=u32:262144 --arg counter=u32:1 --arg mask=262143 --arg rounds=8
// case atomics_alone_16_rounds: --kernel atomics_alone --grid 528 --block 256 --arg data=u32:262144 --arg counter=u32:1 --arg mask=262143 --arg rounds=16
// case same_table_1_warps: --kernel same_table --grid 132 --block 32 --arg data=u32:65536:randint=1,4000000000 --arg rounds=2048
// case same_table_8_warps: --kernel same_table --grid 132 --block 256 --arg data=u32:65536:randint=1,4000000000 --arg rounds=256
// case same_table_32_warps: --kernel same_table --grid 132 --block 1024 --arg data=u32:65536:randint=1,4000000000 --arg rounds=64
// case random_words_in_l2_one_sm: --kernel random_words --grid 1 --block 1024 --arg data=u32:1048576:randint=1,4000000000 --arg mask=1048575 --arg rounds=32
// case random_words_in_l2_all_sms: --kernel random_words --grid 132 --block 1024 --arg data=u32:1048576:randint=1,4000000000 --arg mask=1048575 --arg rounds=32
// case random_words_in_l1: --kernel random_words --grid 1 --block 1024 --arg data=u32:8192:randint=1,4000000000 --arg mask=8191 --arg rounds=128

#define THREAD (blockIdx.x * blockDim.x + threadIdx.x)

#define FIELDS(name, type, count, between)                            \
    __global__ void name(type* data, unsigned mask, int rounds)       \
    {                                                                 \
        _Pragma("unroll 1")                                           \
        for (int r = 0; r < rounds; r++) {                            \
            type* p = data + count * ((THREAD + r * 5120) & mask);    \
            unsigned v = r + THREAD;                                  \
            for (int f = 0; f < count; f++) {                         \
                p[f] = v;                                             \
                for (int i = 0; i < between; i++)                     \
                    v = v * v + 1;                                    \
            }                                                         \
        }                                                             \
    }

FIELDS(fields_2, unsigned, 2, 0)
FIELDS(fields_3, unsigned, 3, 0)
FIELDS(fields_4, unsigned, 4, 0)
FIELDS(fields_8, unsigned, 8, 0)
FIELDS(bytes_4, unsigned char, 4, 0)
FIELDS(spaced_fields, unsigned, 4, 8)

#define RECORDS(name, size, count, value)                                \
    __global__ void name(unsigned* data, unsigned mask, int rounds)      \
    {                                                                    \
        _Pragma("unroll 1")                                              \
        for (int r = 0; r < rounds; r++) {                               \
            unsigned* p = data + size * ((THREAD + r * 5120) & mask);    \
            for (int f = 0; f < count; f++)                              \
                p[f] = value;                                            \
        }                                                                \
    }

RECORDS(store_3_of_7, 7, 3, r)
RECORDS(update_3_of_7, 7, 3, p[f] * r + p[f + 3])
RECORDS(update_1_of_7, 7, 1, p[f] + r)
RECORDS(update_1_of_32, 32, 1, p[f] + r)

// Each load reads what its thread has just stored.
__global__ void reload(unsigned* data, unsigned stride, int rounds)
{
    unsigned at = THREAD * stride;
#pragma unroll 1
    for (int r = 0; r < rounds; r++) {
        unsigned v = data[at];
        at += v >> 31;
        data[at] = v + 1;
        at += v >> 30;
    }
}

__global__ void bytes_in_order(unsigned char* data, int rounds)
{
    for (int r = 0; r < rounds; r++)
        data[THREAD + r * gridDim.x * blockDim.x] = r + THREAD;
}

__global__ void set_flag(unsigned* data, unsigned zero, int rounds)
{
#pragma unroll 1
    for (int r = 0; r < rounds; r++)
        data[r * zero] = 1;
}

__device__ unsigned next_random(unsigned h)
{
    h = (h + 1) * 2654435761u;
    h = (h ^ h >> 15) * 2246822519u;
    return h ^ h >> 13;
}

__global__ void random_bins(unsigned* bins, unsigned mask, int rounds)
{
    unsigned h = THREAD;
    for (int r = 0; r < rounds; r++) {
        h = next_random(h);
        atomicAdd(&bins[h & mask], 1);
    }
}

__global__ void hot_lines(unsigned* bins, unsigned stride, unsigned lines, int rounds)
{
    for (int r = 0; r < rounds; r++)
        atomicAdd(&bins[(THREAD / 32 + r) % lines * stride + threadIdx.x % 32], threadIdx.x);
}

// Scattered accesses that miss, while every warp adds to one counter.
#define BESIDE_COUNTER(name, lanes, access, counts)                                     \
    __global__ void name(unsigned* data, unsigned* counter, unsigned mask, int rounds)  \
    {                                                                                   \
        unsigned h = THREAD;                                                            \
        _Pragma("unroll 1")                                                             \
        for (int r = 0; r < rounds; r++) {                                              \
            h = next_random(h);                                                         \
            if (threadIdx.x % 32 < lanes)                                               \
                h += access;                                                            \
            if (counts && threadIdx.x % 32 == 0)                                        \
                atomicAdd(counter, h);                                                  \
        }                                                                               \
        if (h == 1)                                                                     \
            *data = h;                                                                  \
    }

BESIDE_COUNTER(hot_loads, 8, __ldcg(&data[h & mask]), true)
BESIDE_COUNTER(hot_atomics, 2, atomicMin(&data[h & mask], h), true)
BESIDE_COUNTER(atomics_alone, 2, atomicMin(&data[h & mask], h), false)

__global__ void same_table(unsigned* data, int rounds)
{
    unsigned sum = 0;
    for (int r = 0; r < rounds; r++)
        sum += data[r * blockDim.x + threadIdx.x];
    if (sum == 1)
        *data = sum;
}

__global__ void random_words(unsigned* data, unsigned mask, int rounds)
{
    unsigned h = THREAD, sum = 0;
    for (int r = 0; r < rounds; r++) {
        h = next_random(h);
        sum += data[h & mask];
    }
    if (sum == 1)
        *data = sum;
}
