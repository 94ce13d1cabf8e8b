// A separable filter: rows through a shared tile, columns straight from global memory, and a general square filter.
// case filter_rows: --kernel filter_rows --grid 8,600 --block 128 --arg in=f32:614400:randint=0,256 --arg out=f32:614400 --arg width=1024 --symbol taps=f32:17:randint=-4,5
// case filter_columns: --kernel filter_columns --grid 32,64 --block 32,8 --arg in=f32:512000:randint=0,256 --arg out=f32:512000 --arg width=1000 --arg height=512 --arg radius=6 --symbol taps=f32:17:randint=-4,5
// case filter_square: --kernel filter_square --grid 25,19 --block 16,16 --arg in=f32:120000:randint=0,256 --arg mask=f32:49:randint=-3,4 --arg out=f32:120000 --arg width=400 --arg height=300 --arg radius=3

#define RADIUS 8
__constant__ float taps[2 * RADIUS + 1];

__global__ void filter_rows(const float* in, float* out, int width)
{
    __shared__ float tile[128 + 2 * RADIUS];
    const float* row = in + blockIdx.y * width;
    for (int i = threadIdx.x; i < 128 + 2 * RADIUS; i += blockDim.x) {
        int x = blockIdx.x * 128 + i - RADIUS;
        tile[i] = x >= 0 && x < width ? row[x] : 0;
    }
    __syncthreads();
    float sum = 0;
    for (int k = 0; k <= 2 * RADIUS; k++)
        sum += taps[k] * tile[threadIdx.x + k];
    out[blockIdx.y * width + blockIdx.x * 128 + threadIdx.x] = sum;
}

__global__ void filter_columns(const float* in, float* out, int width, int height, int radius)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= width || y >= height)
        return;
    float sum = 0;
    for (int k = -radius; k <= radius; k++)
        sum += taps[k + radius] * in[min(max(y + k, 0), height - 1) * width + x];
    out[y * width + x] = sum;
}

__global__ void filter_square(const float* in, const float* mask, float* out, int width, int height, int radius)
{
    int col = blockIdx.x * blockDim.x + threadIdx.x, row = blockIdx.y * blockDim.y + threadIdx.y;
    if (col < width && row < height) {
        float sum = 0;
        for (int i = 0; i < 2 * radius + 1; i++)
            for (int j = 0; j < 2 * radius + 1; j++) {
                int r = row - radius + i, c = col - radius + j;
                if (r >= 0 && r < height && c >= 0 && c < width)
                    sum += mask[i * (2 * radius + 1) + j] * in[r * width + c];
            }
        out[row * width + col] = sum;
    }
}
