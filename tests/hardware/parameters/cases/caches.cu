// The shapes of the caches. Where a cyclic walk starts to miss, and how abruptly, shows capacity and associativity.
// Lines that are used again survive a stream under LRU and not under FIFO.
// case l1_cycle_192k: --kernel cycle --grid 1 --block 32 --arg data=u32:49152 --arg lines=1536 --arg stride=32 --arg rounds=4
// case l1_cycle_208k: --kernel cycle --grid 1 --block 32 --arg data=u32:53248 --arg lines=1664 --arg stride=32 --arg rounds=4
// case l1_cycle_216k: --kernel cycle --grid 1 --block 32 --arg data=u32:55296 --arg lines=1728 --arg stride=32 --arg rounds=4
// case l1_cycle_224k: --kernel cycle --grid 1 --block 32 --arg data=u32:57344 --arg lines=1792 --arg stride=32 --arg rounds=4
// case l1_cycle_232k: --kernel cycle --grid 1 --block 32 --arg data=u32:59392 --arg lines=1856 --arg stride=32 --arg rounds=4
// case l1_cycle_240k: --kernel cycle --grid 1 --block 32 --arg data=u32:61440 --arg lines=1920 --arg stride=32 --arg rounds=4
// case l1_cycle_248k: --kernel cycle --grid 1 --block 32 --arg data=u32:63488 --arg lines=1984 --arg stride=32 --arg rounds=4
// case l1_cycle_256k: --kernel cycle --grid 1 --block 32 --arg data=u32:65536 --arg lines=2048 --arg stride=32 --arg rounds=4
// case l1_cycle_272k: --kernel cycle --grid 1 --block 32 --arg data=u32:69632 --arg lines=2176 --arg stride=32 --arg rounds=4
// case l1_cycle_288k: --kernel cycle --grid 1 --block 32 --arg data=u32:73728 --arg lines=2304 --arg stride=32 --arg rounds=4
// case l1_cycle_320k: --kernel cycle --grid 1 --block 32 --arg data=u32:81920 --arg lines=2560 --arg stride=32 --arg rounds=4
// case l1_cycle_64_lines_4k_apart: --kernel cycle --grid 1 --block 32 --arg data=u32:65536 --arg lines=64 --arg stride=1024 --arg rounds=4
// case l1_cycle_512_lines_4k_apart: --kernel cycle --grid 1 --block 32 --arg data=u32:524288 --arg lines=512 --arg stride=1024 --arg rounds=4
// case l1_cycle_1024_lines_4k_apart: --kernel cycle --grid 1 --block 32 --arg data=u32:1048576 --arg lines=1024 --arg stride=1024 --arg rounds=4
// case l1_cycle_512_lines_32k_apart: --kernel cycle --grid 1 --block 32 --arg data=u32:4194304 --arg lines=512 --arg stride=8192 --arg rounds=4
// case l1_keeps_32_hot_lines: --kernel hot_and_cold --grid 1 --block 32 --arg data=u32:263168 --arg hot=32 --arg cold=8192
// case l1_keeps_512_hot_lines: --kernel hot_and_cold --grid 1 --block 32 --arg data=u32:278528 --arg hot=512 --arg cold=8192
// case l2_cycle_20m: --kernel cycle_l2 --grid 132 --block 1024 --arg data=u32:5242880:none --arg lines=163840 --arg rounds=4
// case l2_cycle_24m: --kernel cycle_l2 --grid 132 --block 1024 --arg data=u32:6291456:none --arg lines=196608 --arg rounds=4
// case l2_cycle_28m: --kernel cycle_l2 --grid 132 --block 1024 --arg data=u32:7340032:none --arg lines=229376 --arg rounds=4
// case l2_cycle_32m: --kernel cycle_l2 --grid 132 --block 1024 --arg data=u32:8388608:none --arg lines=262144 --arg rounds=4
// case l2_cycle_40m: --kernel cycle_l2 --grid 132 --block 1024 --arg data=u32:10485760:none --arg lines=327680 --arg rounds=4
// case l2_cycle_48m: --kernel cycle_l2 --grid 132 --block 1024 --arg data=u32:12582912:none --arg lines=393216 --arg rounds=4
// case l2_cycle_56m: --kernel cycle_l2 --grid 132 --block 1024 --arg data=u32:14680064:none --arg lines=458752 --arg rounds=4
// case constant_cycle_2k: --kernel cycle_constants --grid 1 --block 32 --arg data=u32:32 --arg words=512 --arg steps=4096
// case constant_cycle_4k: --kernel cycle_constants --grid 1 --block 32 --arg data=u32:32 --arg words=1024 --arg steps=4096
// case constant_cycle_16k: --kernel cycle_constants --grid 1 --block 32 --arg data=u32:32 --arg words=4096 --arg steps=4096
// case constant_cycle_32k: --kernel cycle_constants --grid 1 --block 32 --arg data=u32:32 --arg words=8192 --arg steps=4096
// case constant_cycle_48k: --kernel cycle_constants --grid 1 --block 32 --arg data=u32:32 --arg words=12288 --arg steps=4096
// case constant_cycle_64k: --kernel cycle_constants --grid 1 --block 32 --arg data=u32:32 --arg words=16384 --arg steps=4096
// case in_flight_lines_4_warps: --kernel in_flight --grid 1 --block 128 --arg data=u32:4194304:none --arg stride=1 --arg rounds=256
// case in_flight_lines_8_warps: --kernel in_flight --grid 1 --block 256 --arg data=u32:4194304:none --arg stride=1 --arg rounds=128
// case in_flight_lines_16_warps: --kernel in_flight --grid 1 --block 512 --arg data=u32:4194304:none --arg stride=1 --arg rounds=64
// case in_flight_lines_32_warps: --kernel in_flight --grid 1 --block 1024 --arg data=u32:4194304:none --arg stride=1 --arg rounds=32
// case in_flight_sectors_1_warps: --kernel in_flight --grid 1 --block 32 --arg data=u32:4194304:none --arg stride=32 --arg rounds=64
// case in_flight_sectors_4_warps: --kernel in_flight --grid 1 --block 128 --arg data=u32:4194304:none --arg stride=32 --arg rounds=16
// case l2_hits_beside_0_missing_warps: --kernel hits_beside_dram --grid 1 --block 32 --arg data=u32:8388608 --arg rounds=512
// case l2_hits_beside_1_missing_warps: --kernel hits_beside_dram --grid 1 --block 64 --arg data=u32:8388608 --arg rounds=512
// case l2_hits_beside_7_missing_warps: --kernel hits_beside_dram --grid 1 --block 256 --arg data=u32:8388608 --arg rounds=512

__global__ void cycle(unsigned* data, int lines, int stride, int rounds)
{
    unsigned sum = 0;
    for (int r = 0; r < rounds; r++)
#pragma unroll 8
        for (int line = 0; line < lines; line++)
            sum += data[line * stride + threadIdx.x];
    data[threadIdx.x] = sum;
}

__global__ void hot_and_cold(unsigned* data, unsigned hot, int cold)
{
    unsigned sum = 0;
#pragma unroll 4
    for (int line = 0; line < cold; line++)
        sum += data[(line & (hot - 1)) * 32 + threadIdx.x] + data[(hot + line) * 32 + threadIdx.x];
    data[threadIdx.x] = sum;
}

// A line is always read by the same SM.
__global__ void cycle_l2(uint4* data, int lines, int rounds)
{
    unsigned sum = 0;
    for (int r = 0; r < rounds; r++)
        for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < lines * 8; i += gridDim.x * blockDim.x) {
            uint4 v = __ldcg(data + i);
            sum += v.x + v.y + v.z + v.w;
        }
    if (sum == 0x12345)
        data->x = sum;
}

__constant__ unsigned zeros[16384];

__global__ void cycle_constants(unsigned* data, unsigned words, int steps)
{
    unsigned at = threadIdx.x / 32;
#pragma unroll 1
    for (int s = 0; s < steps; s++) {
        at += 16 + zeros[at];
        at = at < words ? at : 0;
    }
    data[threadIdx.x] = at;
}

// Each warp has 16 loads under way, all from DRAM.
__global__ void in_flight(const unsigned* data, int stride, int rounds)
{
    const unsigned* p = data + threadIdx.x * stride;
    unsigned sum = 0;
#pragma unroll 1
    for (int r = 0; r < rounds / 2; r++) {
        for (int i = 0; i < 16; i++)
            sum += __ldcg(p + (r * 16 + i) * blockDim.x * stride);
    }
    if (sum == 0x12345)
        *(unsigned*)data = sum;
}

// The first warp hits in L2 while the others wait for DRAM. If answers came out of order, it would not notice.
__global__ void hits_beside_dram(unsigned* data, int rounds)
{
    __shared__ volatile int is_done;
    unsigned warp = threadIdx.x / 32, at = warp << 20;
    is_done = 0;
    __syncthreads();
    if (warp == 0) {
#pragma unroll 1
        for (int r = 0; r < rounds; r++)
            at = __ldcg(data + at + r % 8 * 1056);
        is_done = 1;
    }
    while (warp > 0 && !is_done)
        at += data[at] + 288;
    if (at == 1)
        *data = at;
}
