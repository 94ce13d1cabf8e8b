// Physics: spins, a reaction, shallow water, a cloth, a chaotic flow, and charge laid on a grid.
// case ising_sweep: --kernel ising --grid 4,1024 --block 128 --arg spins=i8:1048576:list=1,-1,1,1,-1,-1,1 --arg n=1024 --arg seed=7
// case gray_scott [tolerance=1e-5]: --kernel react --grid 24,96 --block 32,8 --arg u=f32:589824:uniform=0.5,1 --arg v=f32:589824:uniform=0,0.5 --arg next_u=f32:589824 --arg next_v=f32:589824 --arg n=768
// case shallow_water [tolerance=1e-9]: --kernel water --grid 2344 --block 128 --arg depth=f64:300000:uniform=1,2 --arg flow=f64:300000:uniform=0.1,0.5 --arg next_depth=f64:300000 --arg next_flow=f64:300000 --arg n=300000
// case cloth_springs [tolerance=1e-4]: --kernel cloth --grid 25,25 --block 16,16 --arg at=f32:480000:uniform=1,9 --arg speed=f32:480000:uniform=1,2 --arg n=400
// case lorenz_steps [tolerance=1e-6]: --kernel lorenz --grid 47 --block 64 --arg state=f64:9000:uniform=1,9 --arg n=3000 --arg steps=150
// case deposit_charge: --kernel deposit --grid 782 --block 256 --arg x=f32:200000:randint=0,1020 --arg y=f32:200000:randint=0,1020 --arg grid=f32:65536 --arg n=200000

__global__ void ising(signed char* spins, int n, unsigned seed)
{
    int row = blockIdx.y, col = 2 * (blockIdx.x * blockDim.x + threadIdx.x) + (row & 1);
    int around = spins[(row + 1) % n * n + col] + spins[(row + n - 1) % n * n + col] + spins[row * n + (col + 1) % n] +
                 spins[row * n + (col + n - 1) % n];
    unsigned h = (row * n + col + seed) * 2654435761u;
    h = (h ^ h >> 16) * 0x45d9f3b;
    int own = spins[row * n + col], cost = own * around;
    if (cost <= 0 || h >> 24 < (cost == 2 ? 44 : 8))
        spins[row * n + col] = -own;
}

__device__ float laplacian(const float* f, int x, int y, int n)
{
    int left = x ? x - 1 : n - 1, right = x < n - 1 ? x + 1 : 0, up = y ? y - 1 : n - 1, down = y < n - 1 ? y + 1 : 0;
    return f[y * n + left] + f[y * n + right] + f[up * n + x] + f[down * n + x] - 4 * f[y * n + x];
}

__global__ void react(const float* u, const float* v, float* next_u, float* next_v, int n)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y, at = y * n + x;
    float reaction = u[at] * v[at] * v[at];
    next_u[at] = u[at] + 0.16f * laplacian(u, x, y, n) - reaction + 0.035f * (1 - u[at]);
    next_v[at] = v[at] + 0.08f * laplacian(v, x, y, n) + reaction - 0.1f * v[at];
}

__global__ void water(const double* depth, const double* flow, double* next_depth, double* next_flow, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < 1 || i >= n - 1)
        return;
    double hl = depth[i - 1], hr = depth[i + 1], ql = flow[i - 1], qr = flow[i + 1];
    next_depth[i] = (hl + hr) / 2 - 0.01 * (qr - ql);
    next_flow[i] = (ql + qr) / 2 - 0.01 * (qr * qr / hr + 4.9 * hr * hr - ql * ql / hl - 4.9 * hl * hl);
}

__global__ void cloth(const float3* at, float3* speed, int n)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    float3 p = at[y * n + x], v = speed[y * n + x];
    for (int k = 0; k < 4; k++) {
        int u = x + (k == 0) - (k == 1), w = y + (k == 2) - (k == 3);
        if (u < 0 || u >= n || w < 0 || w >= n)
            continue;
        float3 q = at[w * n + u];
        float dx = q.x - p.x, dy = q.y - p.y, dz = q.z - p.z, pull = 0.01f * (1 - 1 / sqrtf(dx * dx + dy * dy + dz * dz));
        v.x += pull * dx, v.y += pull * dy, v.z += pull * dz;
    }
    speed[y * n + x] = v;
}

__device__ double3 slope(double3 p) { return {10 * (p.y - p.x), p.x * (28 - p.z) - p.y, p.x * p.y - 2.6 * p.z}; }
__device__ double3 along(double3 p, double3 d, double h) { return {p.x + h * d.x, p.y + h * d.y, p.z + h * d.z}; }

__global__ void lorenz(double3* state, int n, int steps)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    const double h = 0.002;
    double3 p = state[i];
    for (int s = 0; s < steps; s++) {
        double3 a = slope(p), b = slope(along(p, a, h / 2)), c = slope(along(p, b, h / 2)), d = slope(along(p, c, h));
        p = along(along(along(along(p, a, h / 6), b, h / 3), c, h / 3), d, h / 6);
    }
    state[i] = p;
}

__global__ void deposit(const float* x, const float* y, float* grid, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    float u = x[i] / 4, v = y[i] / 4, a = u - floorf(u), b = v - floorf(v), *cell = grid + (int)v * 256 + (int)u;
    atomicAdd(cell, (1 - a) * (1 - b));
    atomicAdd(cell + 1, a * (1 - b));
    atomicAdd(cell + 256, (1 - a) * b);
    atomicAdd(cell + 257, a * b);
}
