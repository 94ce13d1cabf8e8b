// Sums by key in shared memory, distances between all pairs of points, and letters counted in groups.
// case cluster_sums: --kernel cluster_sums --grid 264 --block 256 --arg x=f32:300000:randint=0,16 --arg y=f32:300000:randint=0,16 --arg label=i32:300000:randint=0,16 --arg totals=f32:48 --arg n=300000
// case weighted_bins: --kernel weighted_bins --grid 100 --block 512 --arg key=i32:600000:randint=0,512 --arg weight=f32:600000:randint=0,9 --arg bins=f32:512 --arg n=600000
// case pair_distances: --kernel pair_distances --grid 12 --block 128 --arg points=f32:3072:randint=0,64 --arg bins=u32:128 --arg n=1536
// case letter_groups: --kernel letter_groups --grid 64 --block 256 --arg text=u8:400000:randint=32,127 --arg groups=u32:7 --arg n=400000

__global__ void cluster_sums(const float* x, const float* y, const int* label, float* totals, int n)
{
    __shared__ float sums[48];
    if (threadIdx.x < 48)
        sums[threadIdx.x] = 0;
    __syncthreads();
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) {
        int c = label[i];
        atomicAdd(&sums[c], x[i]);
        atomicAdd(&sums[16 + c], y[i]);
        atomicAdd(&sums[32 + c], 1.0f);
    }
    __syncthreads();
    if (threadIdx.x < 48)
        atomicAdd(&totals[threadIdx.x], sums[threadIdx.x]);
}

__global__ void weighted_bins(const int* key, const float* weight, float* bins, int n)
{
    __shared__ float own[512];
    own[threadIdx.x] = 0;
    __syncthreads();
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
        atomicAdd(&own[key[i]], weight[i]);
    __syncthreads();
    atomicAdd(&bins[threadIdx.x], own[threadIdx.x]);
}

__global__ void pair_distances(const float2* points, unsigned* bins, int n)
{
    __shared__ unsigned own[128];
    own[threadIdx.x] = 0;
    __syncthreads();
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float2 p = points[i];
    for (int j = i + 1; j < n; j++) {
        float dx = p.x - points[j].x, dy = p.y - points[j].y;
        atomicAdd(&own[(int)sqrtf(dx * dx + dy * dy)], 1);
    }
    __syncthreads();
    atomicAdd(&bins[threadIdx.x], own[threadIdx.x]);
}

// Each thread takes a section of the text.
__global__ void letter_groups(const unsigned char* text, unsigned* groups, int n)
{
    __shared__ unsigned own[7];
    if (threadIdx.x < 7)
        own[threadIdx.x] = 0;
    __syncthreads();
    int section = (n - 1) / (blockDim.x * gridDim.x) + 1, start = (blockIdx.x * blockDim.x + threadIdx.x) * section;
    for (int i = start; i < min(start + section, n); i++) {
        int letter = text[i] - 'a';
        if (letter >= 0 && letter < 26)
            atomicAdd(&own[letter / 4], 1);
    }
    __syncthreads();
    if (threadIdx.x < 7)
        atomicAdd(&groups[threadIdx.x], own[threadIdx.x]);
}
