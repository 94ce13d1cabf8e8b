// Each thread counts how many of its 16 digits, from 0 to 3, equal its first. Registers cannot be indexed by
// data, so the first kernel's array lives in local memory. The second uses only indices that the compiler knows.
//
// simt-run --kernel count_indexed --grid 16 --block 256 --arg digits=i32:16x4096:randint=0,4 --arg out=i32:4096
// simt-run --kernel count_unrolled --grid 16 --block 256 --arg digits=i32:16x4096:randint=0,4 --arg out=i32:4096

__global__ void count_indexed(const int* digits, int* out)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x, threads = gridDim.x * blockDim.x;
    int counts[4] = {};
    for (int k = 0; k < 16; k++)
        counts[digits[k * threads + i]]++;
    out[i] = counts[digits[i]];
}

__global__ void count_unrolled(const int* digits, int* out)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x, threads = gridDim.x * blockDim.x;
    int counts[4] = {}, own = 0;
    for (int k = 0; k < 16; k++)
        for (int digit = 0; digit < 4; digit++)
            counts[digit] += digits[k * threads + i] == digit;
    for (int digit = 0; digit < 4; digit++)
        own += digits[i] == digit ? counts[digit] : 0;
    out[i] = own;
}
