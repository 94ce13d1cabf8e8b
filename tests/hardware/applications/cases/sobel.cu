// Edge strength of an 8-bit image, and a 5x5 blur with its weights in constant memory.
// case sobel_bytes: --kernel sobel --grid 80,45 --block 16,16 --arg in=u8:921600:randint=0,256 --arg out=u8:921600 --arg width=1280 --arg height=720
// case blur_constant: --kernel blur --grid 25,75 --block 32,8 --symbol weights=f32:25:randint=0,5 --arg in=f32:480000:randint=0,256 --arg out=f32:480000 --arg width=800 --arg height=600

__global__ void sobel(const unsigned char* in, unsigned char* out, int width, int height)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x < 1 || y < 1 || x >= width - 1 || y >= height - 1)
        return;
    const unsigned char* p = in + y * width + x;
    int gx = p[-width + 1] + 2 * p[1] + p[width + 1] - p[-width - 1] - 2 * p[-1] - p[width - 1];
    int gy = p[width - 1] + 2 * p[width] + p[width + 1] - p[-width - 1] - 2 * p[-width] - p[-width + 1];
    out[y * width + x] = min(255, abs(gx) + abs(gy));
}

__constant__ float weights[5][5];

__global__ void blur(const float* in, float* out, int width, int height)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= width || y >= height)
        return;
    float sum = 0;
    for (int dy = -2; dy <= 2; dy++)
        for (int dx = -2; dx <= 2; dx++)
            if (x + dx >= 0 && x + dx < width && y + dy >= 0 && y + dy < height)
                sum += weights[dy + 2][dx + 2] * in[(y + dy) * width + x + dx];
    out[y * width + x] = sum;
}
