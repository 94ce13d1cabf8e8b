// A 3x3 average over a 16x16 tile, whose border is copied unchanged. The first kernel reads each element from
// global memory up to nine times; the second reads it once, and shares it.
//
// simt-run --kernel average_shared --grid 1 --block 16,16 --arg A=i32:16x16:randint=0,256 --print A
// simt-run --kernel average_global --grid 1 --block 16,16
//     --arg in=i32:16x16:randint=0,256 --arg out=i32:16x16 --print out

__global__ void average_global(const int (*in)[16], int (*out)[16])
{
    int i = threadIdx.y, j = threadIdx.x;
    if (i == 0 || j == 0 || i == 15 || j == 15) {
        out[i][j] = in[i][j];
        return;
    }
    out[i][j] = (in[i - 1][j - 1] + in[i - 1][j] + in[i - 1][j + 1] + in[i][j - 1] + in[i][j] + in[i][j + 1] +
                 in[i + 1][j - 1] + in[i + 1][j] + in[i + 1][j + 1]) / 9;
}

__global__ void average_shared(int* A)
{
    __shared__ int smem[16][16];
    int i = threadIdx.y, j = threadIdx.x;
    int* tile = A + blockIdx.x * 256;
    smem[i][j] = tile[i * 16 + j];
    __syncthreads();
    if (i > 0 && j > 0 && i < 15 && j < 15) {
        int sum = 0;
        for (int di = -1; di <= 1; di++)
            for (int dj = -1; dj <= 1; dj++)
                sum += smem[i + di][j + dj];
        tile[i * 16 + j] = sum / 9;
    }
}
