// Normalises each row to zero mean and unit variance.
// case layer_norm_rows [tolerance=1e-4]: --kernel layer_norm --grid 1500 --block 128 --arg x=f32:1152000:uniform=-2,2 --arg gain=f32:768:uniform=0,2 --arg y=f32:1152000 --arg width=768

__device__ float block_sum(float v)
{
    __shared__ float partial[32];
    for (int d = 16; d > 0; d /= 2)
        v += __shfl_xor_sync(~0u, v, d);
    __syncthreads();
    if (threadIdx.x % 32 == 0)
        partial[threadIdx.x / 32] = v;
    __syncthreads();
    v = 0;
    for (int w = 0; w < blockDim.x / 32; w++)
        v += partial[w];
    return v;
}

__global__ void layer_norm(const float* x, const float* gain, float* y, int width)
{
    const float* row = x + blockIdx.x * width;
    float sum = 0, squares = 0;
    for (int i = threadIdx.x; i < width; i += blockDim.x)
        sum += row[i];
    float mean = block_sum(sum) / width;
    for (int i = threadIdx.x; i < width; i += blockDim.x)
        squares += (row[i] - mean) * (row[i] - mean);
    float scale = rsqrtf(block_sum(squares) / width + 1e-5f);
    for (int i = threadIdx.x; i < width; i += blockDim.x)
        y[blockIdx.x * width + i] = (row[i] - mean) * scale * gain[i];
}
