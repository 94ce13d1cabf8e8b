// Scores of queries against keys, a warp for each pair of a query and 32 keys; and 8-bit quantisation.
// case attention_scores: --kernel scores --grid 8,64,4 --block 32,4 --arg q=f32:65536:randint=-4,5 --arg k=f32:65536:randint=-4,5 --arg out=f32:262144 --arg length=256 --arg depth=64
// case quantise_rows: --kernel quantise --grid 1000 --block 32,4 --arg x=f32:2048000:randint=-500,500 --arg out=i8:2048000 --arg width=512

__global__ void scores(const float* q, const float* k, float* out, int length, int depth)
{
    int key = blockIdx.x * 32 + threadIdx.x, query = blockIdx.y * 4 + threadIdx.y, head = blockIdx.z;
    float sum = 0;
    for (int d = 0; d < depth; d++)
        sum += q[(head * length + query) * depth + d] * k[(head * depth + d) * length + key];
    out[(head * length + query) * length + key] = key <= query ? sum / 8 : -1e9f;
}

__global__ void quantise(const float* x, signed char* out, int width)
{
    int first = (blockIdx.x * blockDim.y + threadIdx.y) * width;
    float most = 1;
    for (int i = threadIdx.x; i < width; i += 32)
        most = fmaxf(most, fabsf(x[first + i]));
    for (int d = 16; d > 0; d /= 2)
        most = fmaxf(most, __shfl_xor_sync(~0u, most, d));
    float scale = 127 / most;
    for (int i = threadIdx.x; i < width; i += 32)
        out[first + i] = __float2int_rn(x[first + i] * scale);
}
