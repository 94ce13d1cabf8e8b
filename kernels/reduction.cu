// Block-wise sums: each thread folds a strided slice, then the block folds its partial sums in shared memory.
// The first launch is the lecture's worked example: 2 blocks of 2 threads leave 7 and 9.
//
// simt-run --kernel reduce_sum --grid 2 --block 2 --shared 8
//     --arg in=i32:8:list=0,2,4,2,3,2,3,0 --arg out=i32:2 --arg n=8 --print out
// simt-run --kernel reduce_interleaved --grid 8 --block 256 --arg in=i32:2048:iota --arg out=i32:8 --print out
// simt-run --kernel reduce_strided_index --grid 8 --block 256 --arg in=i32:2048:iota --arg out=i32:8 --print out

__global__ void reduce_sum(const int* in, int* out, int n)
{
    extern __shared__ int partial[];
    int sum = 0;
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
        sum += in[i];
    partial[threadIdx.x] = sum;
    __syncthreads();
    for (unsigned half = blockDim.x / 2; half > 0; half >>= 1) {
        if (threadIdx.x < half)
            partial[threadIdx.x] += partial[threadIdx.x + half];
        __syncthreads();
    }
    if (threadIdx.x == 0)
        out[blockIdx.x] = partial[0];
}

// Every warp diverges at every step.
__global__ void reduce_interleaved(const int* in, int* out)
{
    __shared__ int partial[256];
    unsigned t = threadIdx.x;
    partial[t] = in[blockIdx.x * blockDim.x + t];
    __syncthreads();
    for (unsigned step = 1; step < blockDim.x; step *= 2) {
        if (t % (2 * step) == 0)
            partial[t] += partial[t + step];
        __syncthreads();
    }
    if (t == 0)
        out[blockIdx.x] = partial[0];
}

// Trades the divergence for bank conflicts.
__global__ void reduce_strided_index(const int* in, int* out)
{
    __shared__ int partial[256];
    unsigned t = threadIdx.x;
    partial[t] = in[blockIdx.x * blockDim.x + t];
    __syncthreads();
    for (unsigned step = 1; step < blockDim.x; step *= 2) {
        unsigned i = 2 * step * t;
        if (i < blockDim.x)
            partial[i] += partial[i + step];
        __syncthreads();
    }
    if (t == 0)
        out[blockIdx.x] = partial[0];
}
