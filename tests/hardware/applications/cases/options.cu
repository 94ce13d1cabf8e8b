// Prices options on a binomial tree, a block for each.
// case binomial_tree [tolerance=1e-3]: --kernel binomial --grid 264 --block 128 --arg spot=f32:264:uniform=80,120 --arg price=f32:264 --arg steps=255 --arg strike=100

__global__ void binomial(const float* spot, float* price, int steps, float strike)
{
    __shared__ float values[2][256];
    for (int i = threadIdx.x; i <= steps; i += blockDim.x)
        values[steps & 1][i] = fmaxf(spot[blockIdx.x] * __expf(0.01f * (2 * i - steps)) - strike, 0);
    for (int step = steps; step > 0; step--) {
        __syncthreads();
        for (int i = threadIdx.x; i < step; i += blockDim.x)
            values[~step & 1][i] = 0.499f * values[step & 1][i] + 0.5f * values[step & 1][i + 1];
    }
    if (threadIdx.x == 0)
        price[blockIdx.x] = values[0][0];
}
