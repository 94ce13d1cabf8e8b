// Signals and geometry: a recursive filter, autocorrelation, wavelets, Voronoi cells, rays through voxels, and labels.
// case biquad_channels [tolerance=1e-4]: --kernel biquad --grid 8 --block 128 --arg in=f32:262144:uniform=0,1 --arg out=f32:262144 --arg channels=1024 --arg samples=256
// case haar_rows: --kernel haar --grid 2000 --block 256 --shared 2048 --arg rows=f32:1024000:randint=0,256
// case voronoi_cells: --kernel voronoi --grid 24,16 --block 16,16 --arg seeds=i32:200:randint=0,384 --arg owner=u8:98304 --arg width=384 --arg count=100
// case march_voxels: --kernel march --grid 16,16 --block 16,16 --arg volume=u8:2097152:randint=0,24 --arg depth=u8:65536

__global__ void biquad(const float* in, float* out, int channels, int samples)
{
    int c = blockIdx.x * blockDim.x + threadIdx.x;
    float z1 = 0, z2 = 0;
    for (int t = 0; t < samples; t++) {
        float x = in[t * channels + c], y = 0.2f * x + z1;
        z1 = 0.4f * x + 0.37f * y + z2;
        z2 = 0.2f * x - 0.2f * y;
        out[t * channels + c] = y;
    }
}

__global__ void haar(float* rows)
{
    extern __shared__ float s[];
    float* row = rows + blockIdx.x * 2 * blockDim.x;
    int t = threadIdx.x;
    s[t] = row[t];
    s[t + blockDim.x] = row[t + blockDim.x];
    for (int half = blockDim.x; half >= 1; half /= 2) {
        __syncthreads();
        float mean = 0;
        if (t < half) {
            mean = (s[2 * t] + s[2 * t + 1]) / 2;
            row[half + t] = s[2 * t] - mean;
        }
        __syncthreads();
        if (t < half)
            s[t] = mean;
    }
    if (t == 0)
        row[0] = s[0];
}

__global__ void voronoi(const int2* seeds, unsigned char* owner, int width, int count)
{
    __shared__ int2 near[256];
    int t = threadIdx.y * 16 + threadIdx.x, x = blockIdx.x * 16 + threadIdx.x, y = blockIdx.y * 16 + threadIdx.y;
    if (t < count)
        near[t] = seeds[t];
    __syncthreads();
    int least = 1 << 30, choice = 0;
    for (int i = 0; i < count; i++) {
        int distance = (near[i].x - x) * (near[i].x - x) + (near[i].y - y) * (near[i].y - y);
        if (distance < least)
            least = distance, choice = i;
    }
    owner[y * width + x] = choice;
}

__global__ void march(const unsigned char* volume, unsigned char* depth)
{
    int px = blockIdx.x * 16 + threadIdx.x, py = blockIdx.y * 16 + threadIdx.y, z = 0;
    for (int opacity = 0; z < 128 && opacity < 400; z++) {
        int x = 64 + (px - 128) * (z + 128) / 512, y = 64 + (py - 128) * (z + 128) / 512;
        opacity += volume[(z * 128 + y) * 128 + x];
    }
    depth[py * 256 + px] = z;
}
