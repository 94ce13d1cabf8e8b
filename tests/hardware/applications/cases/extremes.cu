// Reductions: the range of an array, a norm finished by the last block, and a count of matches.
// case range_of_many: --kernel find_range --grid 600 --block 256 --arg x=i32:3000000:randint=-100000,100000 --arg range=i32:2 --arg n=3000000
// case range_few_blocks: --kernel find_range --grid 6 --block 256 --arg x=i32:250000:randint=-100000,100000 --arg range=i32:2 --arg n=250000
// case norm_last_block: --kernel squared_norm --grid 264 --block 512 --shared 2048 --arg x=f32:2000000:randint=-2,3 --arg partial=f32:264 --arg done=u32:1 --arg result=f32:1 --arg n=2000000
// case count_matches: --kernel count_above --grid 3907 --block 256 --arg x=f32:1000000:uniform=0,1 --arg count=u32:1 --arg limit=0.9 --arg n=1000000

__global__ void find_range(const int* x, int* range, int n)
{
    __shared__ int lows[256], highs[256];
    int t = threadIdx.x, low = 0x7fffffff, high = -low;
    for (int i = blockIdx.x * blockDim.x + t; i < n; i += blockDim.x * gridDim.x) {
        low = min(low, x[i]);
        high = max(high, x[i]);
    }
    lows[t] = low;
    highs[t] = high;
    __syncthreads();
    for (int s = blockDim.x / 2; s > 0; s >>= 1) {
        if (t < s) {
            lows[t] = min(lows[t], lows[t + s]);
            highs[t] = max(highs[t], highs[t + s]);
        }
        __syncthreads();
    }
    if (t == 0) {
        atomicMin(&range[0], lows[0]);
        atomicMax(&range[1], highs[0]);
    }
}

__device__ float block_sum(float* sums, float value)
{
    sums[threadIdx.x] = value;
    __syncthreads();
    for (unsigned s = blockDim.x / 2; s > 0; s /= 2) {
        if (threadIdx.x < s)
            sums[threadIdx.x] += sums[threadIdx.x + s];
        __syncthreads();
    }
    return sums[0];
}

__global__ void squared_norm(const float* x, volatile float* partial, unsigned* done, float* result, size_t n)
{
    extern __shared__ float sums[];
    __shared__ bool is_last;
    float sum = 0;
    for (size_t i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += (size_t)blockDim.x * gridDim.x)
        sum += x[i] * x[i];
    sum = block_sum(sums, sum);
    if (threadIdx.x == 0) {
        partial[blockIdx.x] = sum;
        __threadfence();
        is_last = atomicAdd(done, 1) == gridDim.x - 1;
    }
    __syncthreads();
    if (is_last) {
        sum = block_sum(sums, threadIdx.x < gridDim.x ? partial[threadIdx.x] : 0);
        if (threadIdx.x == 0)
            *result = sum;
    }
}

__global__ void count_above(const float* x, unsigned* count, float limit, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n && x[i] > limit)
        atomicAdd(count, 1);
}
