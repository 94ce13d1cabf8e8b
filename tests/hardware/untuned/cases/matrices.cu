// Matrices: A times its transpose, triangular systems, small Cholesky factors, bands, a Kronecker product, and coordinates.
// case gram_matrix: --kernel gram --grid 10,10 --block 16,16 --arg a=f32:32000:randint=-8,8 --arg g=f32:25600 --arg n=160 --arg k=200
// case gemm_four_rows: --kernel gemm_rows --grid 12,12 --block 32,8 --arg a=f32:73728:randint=-8,8 --arg b=f32:73728:randint=-8,8 --arg c=f32:147456 --arg n=384 --arg k=192
// case forward_substitution: --kernel substitute --grid 200 --block 64 --arg lower=u32:819200:randint=0,9 --arg x=u32:12800:randint=0,9
// case cholesky_6x6 [tolerance=1e-4]: --kernel cholesky --grid 313 --block 128 --arg a=f32:1440000:uniform=0.1,1 --arg count=40000
// case banded_product: --kernel banded --grid 977 --block 256 --arg bands=f32:2250000:randint=-9,9 --arg offsets=i32:9:list=-501,-500,-499,-1,0,1,499,500,501 --arg x=f32:250000:randint=-9,9 --arg y=f32:250000 --arg n=250000 --arg count=9
// case kronecker: --kernel kronecker --grid 5,1200 --block 256 --arg a=f32:1600:randint=-9,9 --arg b=f32:900:randint=-9,9 --arg out=f32:1440000 --arg m=40 --arg n=30
// case coordinate_product: --kernel coordinates --grid 2344 --block 256 --arg cols=i32:600000:randint=0,75000 --arg values=f32:600000:randint=-9,9 --arg x=f32:75000:randint=-9,9 --arg y=f32:75000 --arg count=600000

__global__ void gram(const float* a, float* g, int n, int k)
{
    int i = blockIdx.y * blockDim.y + threadIdx.y, j = blockIdx.x * blockDim.x + threadIdx.x;
    if (j > i)
        return;
    float sum = 0;
    for (int p = 0; p < k; p++)
        sum += a[i * k + p] * a[j * k + p];
    g[i * n + j] = g[j * n + i] = sum;
}

__global__ void gemm_rows(const float* __restrict__ a, const float* __restrict__ b, float* c, int n, int k)
{
    __shared__ float as[32][33], bs[32][33];
    int tx = threadIdx.x, ty = threadIdx.y, row = blockIdx.y * 32 + ty, col = blockIdx.x * 32 + tx;
    float sums[4] = {};
    for (int t = 0; t < k; t += 32) {
        for (int r = 0; r < 32; r += 8) {
            as[ty + r][tx] = a[(row + r) * k + t + tx];
            bs[ty + r][tx] = b[(t + ty + r) * n + col];
        }
        __syncthreads();
        for (int p = 0; p < 32; p++)
            for (int r = 0; r < 4; r++)
                sums[r] += as[ty + 8 * r][p] * bs[p][tx];
        __syncthreads();
    }
    for (int r = 0; r < 4; r++)
        c[(row + 8 * r) * n + col] = sums[r];
}

// Modulo 2^32, with ones on the diagonal.
__global__ void substitute(const unsigned* lower, unsigned* x)
{
    __shared__ unsigned solved;
    unsigned own = x[blockIdx.x * 64 + threadIdx.x];
    for (int col = 0; col < 63; col++) {
        if (threadIdx.x == col)
            solved = own;
        __syncthreads();
        if (threadIdx.x > col)
            own -= lower[(blockIdx.x * 64 + col) * 64 + threadIdx.x] * solved;
        __syncthreads();
    }
    x[blockIdx.x * 64 + threadIdx.x] = own;
}

__global__ void cholesky(float* a, int count)
{
    int m = blockIdx.x * blockDim.x + threadIdx.x;
    if (m >= count)
        return;
    float l[6][6];
    for (int i = 0; i < 6; i++)
        for (int j = 0; j <= i; j++) {
            float sum = a[(i * 6 + j) * count + m] + (i == j ? 6 : 0);
            for (int k = 0; k < j; k++)
                sum -= l[i][k] * l[j][k];
            l[i][j] = i == j ? sqrtf(sum) : sum / l[j][j];
        }
    for (int i = 0; i < 6; i++)
        for (int j = 0; j <= i; j++)
            a[(i * 6 + j) * count + m] = l[i][j];
}

__global__ void banded(const float* bands, const int* offsets, const float* x, float* y, int n, int count)
{
    int row = blockIdx.x * blockDim.x + threadIdx.x;
    if (row >= n)
        return;
    float sum = 0;
    for (int d = 0; d < count; d++) {
        int col = row + offsets[d];
        if (col >= 0 && col < n)
            sum += bands[d * n + row] * x[col];
    }
    y[row] = sum;
}

__global__ void kronecker(const float* a, const float* b, float* out, int m, int n)
{
    int col = blockIdx.x * blockDim.x + threadIdx.x, row = blockIdx.y;
    if (col < m * n)
        out[row * m * n + col] = a[row / n * m + col / n] * b[row % n * n + col % n];
}

__global__ void coordinates(const int* cols, const float* values, const float* x, float* y, int count)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count)
        atomicAdd(&y[i / 8], values[i] * x[cols[i]]);
}
