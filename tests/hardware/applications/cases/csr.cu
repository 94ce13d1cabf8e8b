// A sparse matrix in rows of varying length times a vector: a thread for each row, and a warp for each row.
// case csr_threads: --kernel csr_scalar --grid 196 --block 256 --arg length=i32:50000:randint=0,25 --arg columns=i32:1200000:randint=0,50000 --arg values=f32:1200000:randint=-9,10 --arg x=f32:50000:randint=-9,10 --arg y=f32:50000 --arg rows=50000 --arg pitch=24
// case csr_warps: --kernel csr_vector --grid 2000 --block 128 --arg length=i32:8000:randint=10,200 --arg columns=i32:1600000:randint=0,80000 --arg values=f32:1600000:randint=-9,10 --arg x=f32:80000:randint=-9,10 --arg y=f32:8000 --arg rows=8000 --arg pitch=200

__global__ void csr_scalar(const int* length, const int* columns, const float* values, const float* x, float* y,
                           int rows, int pitch)
{
    int row = blockIdx.x * blockDim.x + threadIdx.x;
    if (row < rows) {
        float dot = 0;
        int begin = row * pitch, end = begin + length[row];
        for (int j = begin; j < end; j++)
            dot += values[j] * x[columns[j]];
        y[row] = dot;
    }
}

__global__ void csr_vector(const int* __restrict__ length, const int* __restrict__ columns,
                           const float* __restrict__ values, const float* __restrict__ x, float* y, int rows, int pitch)
{
    int row = (blockIdx.x * blockDim.x + threadIdx.x) / 32, lane = threadIdx.x & 31;
    if (row >= rows)
        return;
    float dot = 0;
    for (int j = row * pitch + lane; j < row * pitch + length[row]; j += 32)
        dot += values[j] * x[columns[j]];
    for (int offset = 16; offset > 0; offset /= 2)
        dot += __shfl_down_sync(0xffffffff, dot, offset);
    if (lane == 0)
        y[row] = dot;
}
