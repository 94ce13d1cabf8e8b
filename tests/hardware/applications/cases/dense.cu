// Dense products: doubles in tiles, integers with no tiles, a transposed matrix times a vector, and many small ones.
// case dgemm_tiles: --kernel dgemm --grid 16,16 --block 16,16 --arg a=f64:51200:randint=-8,8 --arg b=f64:51200:randint=-8,8 --arg c=f64:65536 --arg n=256 --arg k=200
// case dgemm_few_tiles: --kernel dgemm --grid 4,4 --block 16,16 --arg a=f64:38400:randint=-8,8 --arg b=f64:38400:randint=-8,8 --arg c=f64:4096 --arg n=64 --arg k=600
// case igemm_plain: --kernel igemm --grid 6,24 --block 32,8 --arg a=i32:28800:randint=-8,8 --arg b=i32:28800:randint=-8,8 --arg c=i32:36864 --arg n=192 --arg k=150
// case gemv_transposed: --kernel gemv_transposed --grid 24 --block 128 --arg a=f32:1500000:randint=-8,8 --arg x=f32:500:randint=-8,8 --arg y=f32:3000 --arg rows=500 --arg cols=3000
// case products_4x4: --kernel products_4x4 --grid 391 --block 128 --arg a=f32:800000:randint=-8,8 --arg b=f32:800000:randint=-8,8 --arg c=f32:800000 --arg count=50000
// case rank_one_update: --kernel rank_one --grid 47,125 --block 32,8 --arg a=f32:1500000:randint=-8,8 --arg x=f32:1000:randint=-8,8 --arg y=f32:1500:randint=-8,8 --arg rows=1000 --arg cols=1500

__global__ void dgemm(const double* a, const double* b, double* c, int n, int k)
{
    __shared__ double as[16][16], bs[16][16];
    int tx = threadIdx.x, ty = threadIdx.y, row = blockIdx.y * 16 + ty, col = blockIdx.x * 16 + tx;
    double sum = 0;
    for (int t = 0; t < k; t += 16) {
        as[ty][tx] = t + tx < k ? a[row * k + t + tx] : 0;
        bs[ty][tx] = t + ty < k ? b[(t + ty) * n + col] : 0;
        __syncthreads();
        for (int i = 0; i < 16; i++)
            sum += as[ty][i] * bs[i][tx];
        __syncthreads();
    }
    c[row * n + col] = sum;
}

__global__ void igemm(const int* a, const int* b, int* c, int n, int k)
{
    int row = blockIdx.y * blockDim.y + threadIdx.y, col = blockIdx.x * blockDim.x + threadIdx.x;
    c[row * n + col] = 0;
    for (int i = 0; i < k; i++)
        c[row * n + col] += a[row * k + i] * b[i * n + col];
}

__global__ void gemv_transposed(const float* a, const float* x, float* y, int rows, int cols)
{
    int col = blockIdx.x * blockDim.x + threadIdx.x;
    if (col >= cols)
        return;
    float sum = 0;
    for (int row = 0; row < rows; row++)
        sum += a[(size_t)row * cols + col] * x[row];
    y[col] = sum;
}

__global__ void products_4x4(const float* __restrict__ a, const float* __restrict__ b, float* __restrict__ c, int count)
{
    int m = blockIdx.x * blockDim.x + threadIdx.x;
    if (m >= count)
        return;
    for (int i = 0; i < 4; i++)
        for (int j = 0; j < 4; j++) {
            float sum = 0;
            for (int k = 0; k < 4; k++)
                sum += a[m * 16 + i * 4 + k] * b[m * 16 + k * 4 + j];
            c[m * 16 + i * 4 + j] = sum;
        }
}

__global__ void rank_one(float* a, const float* x, const float* y, int rows, int cols)
{
    int j = blockIdx.x * blockDim.x + threadIdx.x, i = blockIdx.y * blockDim.y + threadIdx.y;
    if (i < rows && j < cols)
        a[i * cols + j] += x[i] * y[j];
}
