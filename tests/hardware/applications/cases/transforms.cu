// An 8x8 cosine transform, and a Walsh-Hadamard transform in shared memory.
// case dct_blocks: --kernel dct --grid 96,96 --block 8,8 --symbol basis=f32:64:randint=-4,5 --arg image=f32:589824:randint=0,256 --arg width=768
// case walsh_hadamard: --kernel walsh --grid 600 --block 512 --arg data=f32:614400:randint=-9,10

__constant__ float basis[8][8];

__global__ void dct(float* image, int width)
{
    __shared__ float tile[8][8], half[8][8];
    int x = threadIdx.x, y = threadIdx.y, at = (blockIdx.y * 8 + y) * width + blockIdx.x * 8 + x;
    tile[y][x] = image[at];
    __syncthreads();
    float sum = 0;
    for (int k = 0; k < 8; k++)
        sum += basis[y][k] * tile[k][x];
    half[y][x] = sum;
    __syncthreads();
    sum = 0;
    for (int k = 0; k < 8; k++)
        sum += half[y][k] * basis[x][k];
    image[at] = sum;
}

__global__ void walsh(float* data)
{
    __shared__ float tile[1024];
    int t = threadIdx.x;
    data += blockIdx.x * 1024;
    tile[t] = data[t];
    tile[t + 512] = data[t + 512];
    for (int span = 512; span > 0; span /= 2) {
        __syncthreads();
        int i = 2 * t - (t & (span - 1));
        float a = tile[i], b = tile[i + span];
        tile[i] = a + b;
        tile[i + span] = a - b;
    }
    __syncthreads();
    data[t] = tile[t];
    data[t + 512] = tile[t + 512];
}
