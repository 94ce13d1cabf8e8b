// Transposes a square matrix through a shared tile, so that global loads and stores both run along rows.
// Reading a column of the tile makes every lane use one bank; -D PADDING=1 moves each row one bank on.
//
// simt-run --grid 8,8 --block 32,8 --arg in=f32:256x256:iota --arg out=f32:256x256 --arg width=256

#ifndef PADDING
#define PADDING 0
#endif

__global__ void transpose(const float* in, float* out, int width)
{
    __shared__ float tile[32][32 + PADDING];
    int x = threadIdx.x, left = blockIdx.x * 32, top = blockIdx.y * 32;
    for (int y = threadIdx.y; y < 32; y += blockDim.y)
        tile[y][x] = in[(top + y) * width + left + x];
    __syncthreads();
    for (int y = threadIdx.y; y < 32; y += blockDim.y)
        out[(left + y) * width + top + x] = tile[x][y];
}
