// Hamming distances to a set of codes, a two-dimensional histogram, and a cross-entropy loss.
// case hamming_nearest: --kernel hamming --grid 160 --block 128 --arg queries=u64:20480:randint=0,9000000000000000000 --arg codes=u64:400:randint=0,9000000000000000000 --arg best=i32:20480 --arg count=400
// case joint_histogram: --kernel joint --grid 264 --block 512 --arg a=u8:2000000:randint=0,256 --arg b=u8:2000000:randint=0,256 --arg counts=u32:1024 --arg n=2000000
// case cross_entropy [tolerance=1e-4]: --kernel loss --grid 118 --block 256 --arg logits=f32:1200000:uniform=-4,4 --arg labels=i32:30000:randint=0,40 --arg out=f32:30000 --arg n=30000 --arg classes=40

__global__ void hamming(const unsigned long long* queries, const unsigned long long* codes, int* best, int count)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x, least = 65, where = 0;
    unsigned long long query = queries[i];
    for (int c = 0; c < count; c++) {
        int distance = __popcll(query ^ codes[c]);
        if (distance < least) {
            least = distance;
            where = c;
        }
    }
    best[i] = where;
}

__global__ void joint(const unsigned char* a, const unsigned char* b, unsigned* counts, int n)
{
    __shared__ unsigned bins[1024];
    for (int i = threadIdx.x; i < 1024; i += blockDim.x)
        bins[i] = 0;
    __syncthreads();
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
        atomicAdd(&bins[a[i] / 8 * 32 + b[i] / 8], 1);
    __syncthreads();
    for (int i = threadIdx.x; i < 1024; i += blockDim.x)
        atomicAdd(&counts[i], bins[i]);
}

__global__ void loss(const float* logits, const int* labels, float* out, int n, int classes)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    const float* row = logits + i * classes;
    float most = row[0], sum = 0;
    for (int c = 1; c < classes; c++)
        most = fmaxf(most, row[c]);
    for (int c = 0; c < classes; c++)
        sum += expf(row[c] - most);
    out[i] = logf(sum) + most - row[labels[i]];
}
