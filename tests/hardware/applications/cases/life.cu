// One generation of Life on a torus.
// case life_torus: --kernel life --grid 32,125 --block 32,8 --arg cells=u8:1000000:randint=0,2 --arg next=u8:1000000 --arg width=1000 --arg height=1000

__global__ void life(const unsigned char* cells, unsigned char* next, int width, int height)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= width || y >= height)
        return;
    int alive = 0;
    for (int dy = -1; dy <= 1; dy++)
        for (int dx = -1; dx <= 1; dx++)
            if (dx || dy)
                alive += cells[(y + dy + height) % height * width + (x + dx + width) % width];
    next[y * width + x] = alive == 3 || (alive == 2 && cells[y * width + x]);
}
