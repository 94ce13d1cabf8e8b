// Parts of neural networks: a dense layer, one in bytes, statistics of channels, a recurrent cell, and half-precision rows.
// case dense_relu: --kernel dense --grid 4,64 --block 128 --arg x=f32:16384:randint=-4,4 --arg w=f32:131072:randint=-4,4 --arg bias=f32:512:randint=-4,4 --arg y=f32:32768 --arg inputs=256 --arg outputs=512
// case dense_bytes: --kernel dense_bytes --grid 1024 --block 128 --arg w=i32:2097152:randint=-2000000000,2000000000 --arg x=i32:512:randint=-2000000000,2000000000 --arg y=i32:4096 --arg words=512
// case channel_moments: --kernel moments --grid 64 --block 256 --arg x=f32:1605632:randint=-4,5 --arg sums=f32:128 --arg batch=32 --arg area=784
// case lstm_cell [tolerance=1e-4]: --kernel lstm --grid 1024 --block 256 --arg gates=f32:1048576:uniform=-3,3 --arg cell=f32:262144:uniform=-1,1 --arg hidden=f32:262144 --arg size=1024
// case rms_norm_halves [tolerance=4e-3]: --kernel rms_norm --grid 1024 --block 128 --arg x=f16:1572864:uniform=-2,2 --arg gain=f16:1536:uniform=0,2 --arg cols=1536

#include <cuda_fp16.h>

__global__ void dense(const float* x, const float* w, const float* bias, float* y, int inputs, int outputs)
{
    int o = blockIdx.x * blockDim.x + threadIdx.x, sample = blockIdx.y;
    float sum = bias[o];
    for (int i = 0; i < inputs; i++)
        sum += w[o * inputs + i] * x[sample * inputs + i];
    y[sample * outputs + o] = fmaxf(sum, 0);
}

__global__ void dense_bytes(const int* w, const int* x, int* y, int words)
{
    int row = blockIdx.x * 4 + threadIdx.x / 32, sum = 0;
    for (int i = threadIdx.x % 32; i < words; i += 32)
        sum = __dp4a(w[row * words + i], x[i], sum);
    for (int d = 16; d; d /= 2)
        sum += __shfl_xor_sync(~0u, sum, d);
    if (threadIdx.x % 32 == 0)
        y[row] = sum;
}

__device__ float warp_sum(float v)
{
    for (int d = 16; d; d /= 2)
        v += __shfl_xor_sync(~0u, v, d);
    return v;
}

__global__ void moments(const float* x, float* sums, int batch, int area)
{
    float sum = 0, squares = 0;
    for (int b = 0; b < batch; b++)
        for (int i = threadIdx.x; i < area; i += blockDim.x) {
            float v = x[(b * gridDim.x + blockIdx.x) * area + i];
            sum += v;
            squares += v * v;
        }
    sum = warp_sum(sum);
    squares = warp_sum(squares);
    if (threadIdx.x % 32 == 0) {
        atomicAdd(&sums[2 * blockIdx.x], sum);
        atomicAdd(&sums[2 * blockIdx.x + 1], squares);
    }
}

__device__ float sigmoid(float x) { return 1 / (1 + expf(-x)); }

__global__ void lstm(const float* gates, float* cell, float* hidden, int size)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    const float* g = gates + i / size * 4 * size + i % size;
    cell[i] = sigmoid(g[size]) * cell[i] + sigmoid(g[0]) * tanhf(g[2 * size]);
    hidden[i] = sigmoid(g[3 * size]) * tanhf(cell[i]);
}

__global__ void rms_norm(__half* x, const __half* gain, int cols)
{
    __shared__ float partial[4];
    __half* row = x + blockIdx.x * cols;
    float sum = 0;
    for (int c = threadIdx.x; c < cols; c += 128)
        sum += __half2float(row[c]) * __half2float(row[c]);
    sum = warp_sum(sum);
    if (threadIdx.x % 32 == 0)
        partial[threadIdx.x / 32] = sum;
    __syncthreads();
    float scale = rsqrtf((partial[0] + partial[1] + partial[2] + partial[3]) / cols + 1e-5f);
    for (int c = threadIdx.x; c < cols; c += 128)
        row[c] = __float2half(__half2float(row[c]) * scale * __half2float(gain[c]));
}
