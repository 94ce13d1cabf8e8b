// Each thread reads two words from DRAM, so that a block lasts as long as its slowest load.
// case pair_in_place_in_128: --kernel in_place --grid 12288 --block 128 --arg x=i32:3145728:none --arg y=i32:3145728:none --arg half=1572864
// case pair_in_place_in_256: --kernel in_place --grid 6144 --block 256 --arg x=i32:3145728:none --arg y=i32:3145728:none --arg half=1572864
// case pair_in_place_in_512: --kernel in_place --grid 3072 --block 512 --arg x=i32:3145728:none --arg y=i32:3145728:none --arg half=1572864
// case pair_in_place_in_1024: --kernel in_place --grid 1536 --block 1024 --arg x=i32:3145728:none --arg y=i32:3145728:none --arg half=1572864
// case pair_to_other_in_128: --kernel to_other --grid 12288 --block 128 --arg x=i32:3145728:none --arg y=i32:3145728:none --arg half=1572864
// case pair_to_other_in_256: --kernel to_other --grid 6144 --block 256 --arg x=i32:3145728:none --arg y=i32:3145728:none --arg half=1572864
// case pair_to_other_in_512: --kernel to_other --grid 3072 --block 512 --arg x=i32:3145728:none --arg y=i32:3145728:none --arg half=1572864
// case pair_to_other_in_1024: --kernel to_other --grid 1536 --block 1024 --arg x=i32:3145728:none --arg y=i32:3145728:none --arg half=1572864
// case pair_read_only_in_128: --kernel read_only --grid 12288 --block 128 --arg x=i32:3145728:none --arg y=i32:3145728:none --arg half=1572864
// case pair_read_only_in_256: --kernel read_only --grid 6144 --block 256 --arg x=i32:3145728:none --arg y=i32:3145728:none --arg half=1572864
// case pair_read_only_in_512: --kernel read_only --grid 3072 --block 512 --arg x=i32:3145728:none --arg y=i32:3145728:none --arg half=1572864
// case pair_read_only_in_1024: --kernel read_only --grid 1536 --block 1024 --arg x=i32:3145728:none --arg y=i32:3145728:none --arg half=1572864
// case pair_in_place_ragged: --kernel in_place --grid 2929 --block 512 --arg x=i32:3000000:none --arg y=i32:3000000:none --arg half=1500000
// case pair_to_other_ragged: --kernel to_other --grid 2929 --block 512 --arg x=i32:3000000:none --arg y=i32:3000000:none --arg half=1500000
// case pair_in_place_written: --kernel in_place --grid 3072 --block 512 --arg x=i32:3145728:iota --arg y=i32:32:none --arg half=1572864

#define PAIR(name, finish)                                             \
    __global__ void name(int* x, int* y, int half)                     \
    {                                                                  \
        int i = blockIdx.x * blockDim.x + threadIdx.x, j = half + i;   \
        int a = x[i], b = x[j];                                        \
        finish;                                                        \
    }

PAIR(in_place, x[i] = b; x[j] = a)
PAIR(to_other, y[i] = b; y[j] = a)
PAIR(read_only, if (a - b == 0x12345) y[i] = a)
