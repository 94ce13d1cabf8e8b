// Grids that relax or carry waves.
// case jacobi_doubles: --kernel jacobi --grid 50,50 --block 16,16 --arg u=f64:640000:randint=0,1000 --arg f=f64:640000:randint=0,8 --arg next=f64:640000 --arg n=800
// case red_black: --kernel red_black --grid 16,256 --block 32,4 --arg u=f32:1048576:randint=0,1000 --arg n=1024 --arg colour=1
// case wave_order_8: --kernel wave --grid 4,12 --block 32,8 --arg now=f32:491520:randint=-9,9 --arg before=f32:491520:randint=-9,9 --arg nx=128 --arg ny=96 --arg nz=40
// case rod_many_steps: --kernel rod --grid 40 --block 256 --arg heat=i32:10240:randint=0,4096 --arg steps=300
// case yee_fields: --kernel yee --grid 22,88 --block 32,8 --arg ex=f32:490000:randint=-9,9 --arg ey=f32:490000:randint=-9,9 --arg hz=f32:490000:randint=-9,9 --arg nx=700 --arg ny=700

__global__ void jacobi(const double* u, const double* f, double* next, int n)
{
    int j = blockIdx.x * blockDim.x + threadIdx.x, i = blockIdx.y * blockDim.y + threadIdx.y;
    if (i > 0 && i < n - 1 && j > 0 && j < n - 1)
        next[i * n + j] = 0.25 * (u[(i - 1) * n + j] + u[(i + 1) * n + j] + u[i * n + j - 1] + u[i * n + j + 1] - f[i * n + j]);
}

__global__ void red_black(float* u, int n, int colour)
{
    int y = blockIdx.y * blockDim.y + threadIdx.y, x = 2 * (blockIdx.x * blockDim.x + threadIdx.x) + (y + colour) % 2;
    if (x < 1 || y < 1 || x >= n - 1 || y >= n - 1)
        return;
    int at = y * n + x;
    u[at] += 1.5f * (0.25f * (u[at - 1] + u[at + 1] + u[at - n] + u[at + n]) - u[at]);
}

__global__ void wave(const float* __restrict__ now, float* __restrict__ before, int nx, int ny, int nz)
{
    const float weights[5] = {-8, 2, -0.5f, 0.25f, -0.125f};
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y, plane = nx * ny;
    if (x < 4 || x >= nx - 4 || y < 4 || y >= ny - 4)
        return;
    for (int z = 4; z < nz - 4; z++) {
        int at = z * plane + y * nx + x;
        float sum = weights[0] * now[at];
        for (int r = 1; r <= 4; r++)
            sum += weights[r] * (now[at - r] + now[at + r] + now[at - r * nx] + now[at + r * nx] + now[at - r * plane] +
                                 now[at + r * plane]);
        before[at] = 2 * now[at] - before[at] + sum;
    }
}

__global__ void rod(int* heat, int steps)
{
    __shared__ int cells[2][256];
    int t = threadIdx.x, from = 0;
    cells[0][t] = heat[blockIdx.x * 256 + t];
    __syncthreads();
    for (int step = 0; step < steps; step++) {
        int left = t > 0 ? cells[from][t - 1] : 0, right = t < 255 ? cells[from][t + 1] : 0;
        cells[1 - from][t] = (left + 2 * cells[from][t] + right) / 4;
        from = 1 - from;
        __syncthreads();
    }
    heat[blockIdx.x * 256 + t] = cells[from][t];
}

__global__ void yee(float* ex, float* ey, const float* hz, int nx, int ny)
{
    int j = blockIdx.x * blockDim.x + threadIdx.x, i = blockIdx.y * blockDim.y + threadIdx.y;
    if (i >= nx || j >= ny)
        return;
    if (i > 0)
        ey[i * ny + j] -= 0.5f * (hz[i * ny + j] - hz[(i - 1) * ny + j]);
    if (j > 0)
        ex[i * ny + j] -= 0.5f * (hz[i * ny + j] - hz[i * ny + j - 1]);
}
