// Databases and text: a filtered sum, a Bloom filter, runs, packed bits, edit distances, words, and Morton codes.
// case filtered_revenue: --kernel revenue --grid 480 --block 256 --arg day=i32:1200000:randint=0,2500 --arg quantity=i32:1200000:randint=1,51 --arg price=i32:1200000:randint=100,9999 --arg total=u64:1 --arg n=1200000
// case bloom_queries: --kernel bloom --grid 1172 --block 256 --arg bits=u32:262144:randint=0,4294967295 --arg keys=u64:300000:randint=0,9000000000000 --arg found=u8:300000 --arg n=300000
// case expand_runs: --kernel expand --grid 391 --block 128 --arg length=i32:50000:randint=1,17 --arg value=i32:50000:randint=1,999 --arg out=i32:800000 --arg n=50000
// case unpack_bits: --kernel unpack --grid 5860 --block 256 --arg packed=u32:515630:randint=0,4294967295 --arg out=u32:1500000 --arg width=11 --arg n=1500000
// case edit_distances: --kernel edits --grid 79 --block 128 --arg words=u8:160000:randint=97,101 --arg query=u8:16:randint=97,101 --arg distance=i32:10000 --arg length=16 --arg n=10000
// case count_words: --kernel words --grid 330 --block 512 --arg text=u8:3000000:randint=28,64 --arg count=i32:1 --arg n=3000000
// case morton_codes: --kernel morton --grid 2735 --block 256 --arg points=f32:2100000:randint=0,1024 --arg codes=u32:700000 --arg n=700000

__global__ void revenue(const int* day, const int* quantity, const int* price, unsigned long long* total, int n)
{
    unsigned long long sum = 0;
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
        if (day[i] >= 730 && day[i] < 1095 && quantity[i] < 24)
            sum += (unsigned long long)price[i] * quantity[i];
    for (int d = 16; d > 0; d >>= 1)
        sum += __shfl_down_sync(~0u, sum, d);
    if ((threadIdx.x & 31) == 0)
        atomicAdd(total, sum);
}

__global__ void bloom(const unsigned* bits, const unsigned long long* keys, bool* found, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    unsigned long long h = keys[i] * 0x9E3779B97F4A7C15ull;
    bool all = true;
    for (int k = 0; k < 5 && all; k++) {
        unsigned bit = ((unsigned)(h >> 32) + k * (unsigned)h) % (1 << 23);
        all = bits[bit / 32] >> bit % 32 & 1;
    }
    found[i] = all;
}

__global__ void expand(const int* length, const int* value, int* out, int n)
{
    int run = blockIdx.x * blockDim.x + threadIdx.x;
    if (run < n)
        for (int k = 0; k < length[run]; k++)
            out[16 * run + k] = value[run];
}

__global__ void unpack(const unsigned* packed, unsigned* out, int width, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    unsigned bit = i * width, value = packed[bit / 32] >> bit % 32;
    if (bit % 32 + width > 32)
        value |= packed[bit / 32 + 1] << (32 - bit % 32);
    out[i] = value & ((1u << width) - 1);
}

__global__ void edits(const char* words, const char* query, int* distance, int length, int n)
{
    int w = blockIdx.x * blockDim.x + threadIdx.x, row[33];
    if (w >= n)
        return;
    for (int j = 0; j <= length; j++)
        row[j] = j;
    for (int i = 1; i <= length; i++) {
        int diagonal = row[0];
        row[0] = i;
        for (int j = 1; j <= length; j++) {
            int above = row[j];
            row[j] = min(min(above, row[j - 1]) + 1, diagonal + (words[w * length + i - 1] != query[j - 1]));
            diagonal = above;
        }
    }
    distance[w] = row[length];
}

__global__ void words(const char* text, int* count, int n)
{
    __shared__ int in_block;
    if (threadIdx.x == 0)
        in_block = 0;
    __syncthreads();
    int own = 0;
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
        own += text[i] > ' ' && (i == 0 || text[i - 1] <= ' ');
    atomicAdd(&in_block, own);
    __syncthreads();
    if (threadIdx.x == 0)
        atomicAdd(count, in_block);
}

__device__ unsigned spread(unsigned v)
{
    v = v * 0x00010001u & 0xFF0000FFu;
    v = v * 0x00000101u & 0x0F00F00Fu;
    v = v * 0x00000011u & 0xC30C30C3u;
    return v * 0x00000005u & 0x49249249u;
}

__global__ void morton(const float* points, unsigned* codes, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        codes[i] = spread(points[3 * i]) * 4 + spread(points[3 * i + 1]) * 2 + spread(points[3 * i + 2]);
}
