// Images: a change of colour space, a table of levels, dilation, an edge-preserving blur, and a Julia set.
// case yuv_to_rgb: --kernel yuv_to_rgb --grid 40,60 --block 32,8 --arg luma=u8:614400:randint=16,236 --arg chroma=u8:307200:randint=16,241 --arg rgb=u8:1843200 --arg width=1280
// case apply_levels: --kernel apply_levels --grid 512 --block 256 --arg image=u8:2073600:randint=0,256 --arg levels=u8:256:randint=0,256 --arg n=2073600
// case dilate_5x5: --kernel dilate --grid 32,24 --block 16,16 --arg in=u8:196608:randint=0,256 --arg out=u8:196608 --arg width=512 --arg height=384
// case bilateral_blur [tolerance=1e-4]: --kernel bilateral --grid 16,16 --block 16,16 --arg in=f32:65536:uniform=0,1 --arg out=f32:65536 --arg size=256 --arg radius=2
// case julia_set: --kernel julia --grid 128,96 --block 1 --arg image=u8:12288

__device__ unsigned char to_byte(int v) { return v < 0 ? 0 : v > 255 ? 255 : v; }

__global__ void yuv_to_rgb(const unsigned char* luma, const uchar2* chroma, unsigned char* rgb, int width)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    uchar2 uv = chroma[y / 2 * (width / 2) + x / 2];
    int c = 298 * (luma[y * width + x] - 16) + 128, d = uv.x - 128, e = uv.y - 128;
    unsigned char* out = rgb + 3 * (y * width + x);
    out[0] = to_byte((c + 409 * e) >> 8);
    out[1] = to_byte((c - 100 * d - 208 * e) >> 8);
    out[2] = to_byte((c + 516 * d) >> 8);
}

__global__ void apply_levels(unsigned char* image, const unsigned char* levels, int n)
{
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
        image[i] = levels[image[i]];
}

__global__ void dilate(const unsigned char* in, unsigned char* out, int width, int height)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y, top = 0;
    for (int dy = -2; dy <= 2; dy++)
        for (int dx = -2; dx <= 2; dx++)
            if (x + dx >= 0 && x + dx < width && y + dy >= 0 && y + dy < height)
                top = max(top, in[(y + dy) * width + x + dx]);
    out[y * width + x] = top;
}

__global__ void bilateral(const float* in, float* out, int size, int radius)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    float centre = in[y * size + x], sum = 0, total = 0;
    for (int dy = -radius; dy <= radius; dy++)
        for (int dx = -radius; dx <= radius; dx++) {
            float v = in[min(max(y + dy, 0), size - 1) * size + min(max(x + dx, 0), size - 1)];
            float weight = expf(-(dx * dx + dy * dy) / 8.0f - (v - centre) * (v - centre) / 0.02f);
            sum += weight * v;
            total += weight;
        }
    out[y * size + x] = sum / total;
}

// A block for each pixel, in fixed point.
__global__ void julia(unsigned char* image)
{
    int x = ((int)blockIdx.x - 64) * 96, y = ((int)blockIdx.y - 48) * 96, i = 0;
    for (; i < 100 && x * x + y * y < 4 << 24; i++) {
        int next = ((x * x - y * y) >> 12) - 3277;
        y = (x * y >> 11) + 639;
        x = next;
    }
    image[blockIdx.y * gridDim.x + blockIdx.x] = i;
}
