// Two faster sums of 256 elements a block, to compare with the last two kernels of reduction.cu.
//
// simt-run --kernel reduce_sequential --grid 8 --block 256 --arg in=i32:2048:iota --arg out=i32:8 --print out
// simt-run --kernel reduce_shuffle --grid 8 --block 256 --arg in=i32:2048:iota --arg out=i32:8 --print out

// Neighbouring threads use neighbouring words: whole warps drop out, and no banks conflict.
__global__ void reduce_sequential(const int* in, int* out)
{
    __shared__ int partial[256];
    unsigned t = threadIdx.x;
    partial[t] = in[blockIdx.x * blockDim.x + t];
    __syncthreads();
    for (unsigned half = blockDim.x / 2; half > 0; half /= 2) {
        if (t < half)
            partial[t] += partial[t + half];
        __syncthreads();
    }
    if (t == 0)
        out[blockIdx.x] = partial[0];
}

__device__ int warp_sum(int value)
{
    for (int distance = 16; distance > 0; distance /= 2)
        value += __shfl_down_sync(0xFFFFFFFF, value, distance);
    return value;
}

// Lanes pass their registers to each other, so one barrier is enough.
__global__ void reduce_shuffle(const int* in, int* out)
{
    __shared__ int partial[32];
    unsigned lane = threadIdx.x % 32, warp = threadIdx.x / 32;
    int sum = warp_sum(in[blockIdx.x * blockDim.x + threadIdx.x]);
    if (lane == 0)
        partial[warp] = sum;
    __syncthreads();
    if (warp == 0) {
        sum = warp_sum(lane < blockDim.x / 32 ? partial[lane] : 0);
        if (lane == 0)
            out[blockIdx.x] = sum;
    }
}
