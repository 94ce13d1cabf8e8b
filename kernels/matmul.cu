// Square matrix product, straight from global memory and through shared-memory tiles.
// Compare their global loads. The tiled kernel needs blocks of TILE_WIDTH by TILE_WIDTH threads.
//
// simt-run --kernel matmul_tiled --grid 8,8 --block 16,16
//     --arg A=f32:128x128:randint=-8,8 --arg B=f32:128x128:randint=-8,8 --arg C=f32:128x128 --arg width=128
// simt-run --kernel matmul_naive --grid 8,8 --block 16,16
//     --arg A=f32:128x128:randint=-8,8 --arg B=f32:128x128:randint=-8,8 --arg C=f32:128x128 --arg width=128

#ifndef TILE_WIDTH
#define TILE_WIDTH 16
#endif

__global__ void matmul_naive(float* A, float* B, float* C, int width)
{
    int row = blockIdx.y * blockDim.y + threadIdx.y;
    int col = blockIdx.x * blockDim.x + threadIdx.x;
    if (row < width && col < width) {
        float sum = 0;
        for (int k = 0; k < width; ++k)
            sum += A[row * width + k] * B[k * width + col];
        C[row * width + col] = sum;
    }
}

__global__ void matmul_tiled(float* A, float* B, float* C, int width)
{
    __shared__ float tile_a[TILE_WIDTH][TILE_WIDTH];
    __shared__ float tile_b[TILE_WIDTH][TILE_WIDTH];
    int tx = threadIdx.x, ty = threadIdx.y;
    int row = blockIdx.y * TILE_WIDTH + ty;
    int col = blockIdx.x * TILE_WIDTH + tx;
    float sum = 0;
    for (int t = 0; t < width / TILE_WIDTH; ++t) {
        tile_a[ty][tx] = A[row * width + t * TILE_WIDTH + tx];
        tile_b[ty][tx] = B[(t * TILE_WIDTH + ty) * width + col];
        __syncthreads();
        for (int k = 0; k < TILE_WIDTH; ++k)
            sum += tile_a[ty][k] * tile_b[k][tx];
        __syncthreads();
    }
    C[row * width + col] = sum;
}
