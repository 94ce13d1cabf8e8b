// Learning: a logistic gradient, depthwise filters, rotary positions, dropout, Viterbi paths, and cosine similarity.
// case depthwise_filter: --kernel depthwise --grid 4,4,160 --block 14,14 --arg in=f32:538240:randint=-9,9 --arg weights=f32:1440:randint=-3,4 --arg out=f32:501760 --arg size=56
// case rotary_positions [tolerance=2e-3]: --kernel rotary --grid 1024,8 --block 64 --arg q=f32:1048576:uniform=-1,1 --arg dim=128
// case dropout_residual: --kernel dropout --grid 1536 --block 256 --arg x=f32:1572864:randint=-9,9 --arg residual=f32:1572864:randint=-9,9 --arg seed=99
// case viterbi_paths: --kernel viterbi --grid 100 --block 32 --arg moves=i32:1024:randint=1,99 --arg emits=i32:512:randint=1,99 --arg seen=u8:10000:randint=0,16 --arg costs=i32:3200 --arg steps=100
// case cosine_similarity [tolerance=1e-4]: --kernel cosine --grid 1250 --block 32,8 --arg rows=f32:2560000:uniform=0,1 --arg query=f32:256:uniform=0,1 --arg score=f32:10000 --arg dim=256

__global__ void depthwise(const float* in, const float* weights, float* out, int size)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y, c = blockIdx.z;
    float sum = 0;
    for (int j = 0; j < 3; j++)
        for (int i = 0; i < 3; i++)
            sum += weights[c * 9 + j * 3 + i] * in[(c * (size + 2) + y + j) * (size + 2) + x + i];
    out[(c * size + y) * size + x] = fminf(fmaxf(sum, 0), 6);
}

__global__ void rotary(float* q, int dim)
{
    float* pair = q + (blockIdx.x * gridDim.y + blockIdx.y) * dim + 2 * threadIdx.x;
    float angle = blockIdx.x * exp2f(-26.575f * threadIdx.x / dim), c = cosf(angle), s = sinf(angle);
    float a = pair[0], b = pair[1];
    pair[0] = a * c - b * s;
    pair[1] = a * s + b * c;
}

__global__ void dropout(float4* x, const float4* residual, unsigned seed)
{
    unsigned i = blockIdx.x * blockDim.x + threadIdx.x, h = (i ^ seed) * 0x85EBCA6Bu;
    h = (h ^ h >> 13) * 0xC2B2AE35u;
    float4 v = x[i], r = residual[i];
    x[i] = make_float4(h & 0x100 ? 2 * v.x + r.x : r.x, h & 0x2000 ? 2 * v.y + r.y : r.y,
                       h & 0x40000 ? 2 * v.z + r.z : r.z, h & 0x800000 ? 2 * v.w + r.w : r.w);
}

__global__ void viterbi(const int* moves, const int* emits, const unsigned char* seen, int* costs, int steps)
{
    __shared__ int cost[32];
    int state = threadIdx.x;
    cost[state] = 0;
    for (int t = 0; t < steps; t++) {
        __syncthreads();
        int best = 1 << 30;
        for (int from = 0; from < 32; from++)
            best = min(best, cost[from] + moves[from * 32 + state]);
        __syncthreads();
        cost[state] = best + emits[seen[blockIdx.x * steps + t] * 32 + state];
    }
    costs[blockIdx.x * 32 + state] = cost[state];
}

__global__ void cosine(const float* rows, const float* query, float* score, int dim)
{
    int row = blockIdx.x * blockDim.y + threadIdx.y;
    float dot = 0, aa = 0, bb = 0;
    for (int i = threadIdx.x; i < dim; i += 32) {
        float a = rows[row * dim + i], b = query[i];
        dot += a * b, aa += a * a, bb += b * b;
    }
    for (int d = 16; d; d >>= 1) {
        dot += __shfl_xor_sync(~0u, dot, d);
        aa += __shfl_xor_sync(~0u, aa, d);
        bb += __shfl_xor_sync(~0u, bb, d);
    }
    if (threadIdx.x == 0)
        score[row] = dot * rsqrtf(aa * bb);
}
