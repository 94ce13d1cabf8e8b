// Running sums and sorts inside a block, and a knapsack.
// case warp_scans: --kernel warp_scan --grid 977 --block 1024 --arg x=i32:1000448:randint=0,9
// case row_prefix_sums: --kernel row_prefixes --grid 16 --block 64 --arg image=u8:524288:randint=0,256 --arg sums=u32:524288 --arg width=512
// case column_prefix_sums: --kernel column_prefixes --grid 8 --block 128 --arg sums=u32:204800:randint=0,256 --arg width=1024 --arg height=200
// case odd_even_sort: --kernel odd_even --grid 150 --block 128 --arg keys=i32:38400:randint=0,100000
// case knapsack_blocks: --kernel knapsack --grid 50 --block 512 --arg weight=i32:5000:randint=1,60 --arg value=i32:5000:randint=1,100 --arg best=i32:50 --arg items=100
// case moving_average: --kernel moving_average --grid 782 --block 256 --arg x=f32:200032:randint=0,100 --arg mean=f32:200000 --arg window=32 --arg n=200000

__device__ int scan_lanes(int v)
{
    for (int d = 1; d < 32; d *= 2) {
        int other = __shfl_up_sync(0xffffffff, v, d);
        if (threadIdx.x % 32 >= d)
            v += other;
    }
    return v;
}

__global__ void warp_scan(int* x)
{
    __shared__ int totals[32];
    int i = blockIdx.x * blockDim.x + threadIdx.x, warp = threadIdx.x / 32, v = scan_lanes(x[i]);
    if (threadIdx.x % 32 == 31)
        totals[warp] = v;
    __syncthreads();
    if (warp == 0)
        totals[threadIdx.x] = scan_lanes(totals[threadIdx.x]);
    __syncthreads();
    x[i] = warp ? v + totals[warp - 1] : v;
}

__global__ void row_prefixes(const unsigned char* image, unsigned* sums, int width)
{
    int y = blockIdx.x * blockDim.x + threadIdx.x;
    unsigned sum = 0;
    for (int x = 0; x < width; x++) {
        sum += image[y * width + x];
        sums[y * width + x] = sum;
    }
}

__global__ void column_prefixes(unsigned* sums, int width, int height)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    for (int y = 1; y < height; y++)
        sums[y * width + x] += sums[(y - 1) * width + x];
}

__global__ void odd_even(int* keys)
{
    __shared__ int s[256];
    int t = threadIdx.x, *own = keys + 256 * blockIdx.x;
    s[t] = own[t];
    s[t + 128] = own[t + 128];
    __syncthreads();
    for (int phase = 0; phase < 256; phase++) {
        int i = 2 * t + (phase & 1);
        if (i + 1 < 256 && s[i] > s[i + 1]) {
            int kept = s[i];
            s[i] = s[i + 1];
            s[i + 1] = kept;
        }
        __syncthreads();
    }
    own[t] = s[t];
    own[t + 128] = s[t + 128];
}

__global__ void knapsack(const int* weight, const int* value, int* best, int items)
{
    __shared__ int table[512];
    int room = threadIdx.x;
    table[room] = 0;
    __syncthreads();
    for (int i = blockIdx.x * items; i < (blockIdx.x + 1) * items; i++) {
        int with = room >= weight[i] ? table[room - weight[i]] + value[i] : 0;
        __syncthreads();
        if (with > table[room])
            table[room] = with;
        __syncthreads();
    }
    if (room == 511)
        best[blockIdx.x] = table[room];
}

__global__ void moving_average(const float* x, float* mean, int window, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) {
        float sum = 0;
        for (int k = 0; k < window; k++)
            sum += x[i + k];
        mean[i] = sum / window;
    }
}
