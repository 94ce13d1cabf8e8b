// An example submission: right, with shuffles.
__global__ void block_sum(const int* values, int* sums)
{
    __shared__ int of_warp[8];
    int sum = values[blockIdx.x * 256 + threadIdx.x];
    for (int step = 16; step > 0; step /= 2)
        sum += __shfl_down_sync(0xFFFFFFFF, sum, step);
    if (threadIdx.x % 32 == 0)
        of_warp[threadIdx.x / 32] = sum;
    __syncthreads();
    if (threadIdx.x == 0) {
        for (int warp = 1; warp < 8; warp++)
            sum += of_warp[warp];
        sums[blockIdx.x] = sum;
    }
}
