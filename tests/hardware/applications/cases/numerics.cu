// Arithmetic on few inputs: quadrature, polynomials, roots, distances on a sphere, a Fourier sum and random paths.
// case integrate_pi [tolerance=1e-9]: --kernel integrate --grid 64 --block 256 --arg sums=f64:16384 --arg steps=2000000
// case horner_polynomial [tolerance=1e-4]: --kernel horner --grid 1563 --block 256 --arg x=f32:400000:uniform=0,1 --arg coefficients=f32:41:uniform=0,1 --arg degree=40 --arg n=400000
// case newton_cube_roots [tolerance=1e-4]: --kernel cube_roots --grid 782 --block 128 --arg x=f32:100000:uniform=1,100000 --arg n=100000
// case haversine [tolerance=1e-3]: --kernel haversine --grid 1563 --block 256 --arg latitude=f32:400000:uniform=-1,1 --arg longitude=f32:400000:uniform=-1,1 --arg km=f32:400000 --arg n=400000
// case fourier_direct [tolerance=1e-3]: --kernel fourier --grid 8 --block 64 --arg signal=f32:512:uniform=0,1 --arg spectrum=f32:1024 --arg n=512
// case asian_paths [tolerance=1e-3]: --kernel asian --grid 160 --block 128 --arg average=f32:20480 --arg days=48
// case coulomb_grid [tolerance=1e-4]: --kernel coulomb --grid 8,16 --block 16,8 --arg energy=f32:16384 --arg count=400 --symbol atoms=f32:1600:uniform=1,9

__global__ void integrate(double* sums, int steps)
{
    int id = blockIdx.x * blockDim.x + threadIdx.x;
    double width = 1.0 / steps, sum = 0;
    for (int i = id; i < steps; i += blockDim.x * gridDim.x) {
        double x = (i + 0.5) * width;
        sum += 4.0 / (1.0 + x * x);
    }
    sums[id] = sum;
}

__global__ void horner(float* x, const float* coefficients, int degree, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) {
        float at = x[i], y = coefficients[degree];
        for (int k = degree - 1; k >= 0; k--)
            y = y * at + coefficients[k];
        x[i] = y;
    }
}

__global__ void cube_roots(float* x, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    float a = x[i], root = a / 3;
    for (int k = 0; k < 100; k++) {
        float change = (root * root * root - a) / (3 * root * root);
        root -= change;
        if (fabsf(change) < 1e-5f * root)
            break;
    }
    x[i] = root;
}

__global__ void haversine(const float* latitude, const float* longitude, float* km, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) {
        float north = sinf((latitude[i] - 0.7f) / 2), east = sinf((longitude[i] - 1.2f) / 2);
        float a = north * north + cosf(latitude[i]) * 0.7648f * east * east;
        km[i] = 12742 * atan2f(sqrtf(a), sqrtf(1 - a));
    }
}

__global__ void fourier(const float* signal, float2* spectrum, int n)
{
    int k = blockIdx.x * blockDim.x + threadIdx.x;
    float re = 0, im = 0;
    for (int t = 0; t < n; t++) {
        float s, c;
        sincosf(-6.2831853f * (k * t % n) / n, &s, &c);
        re += signal[t] * c;
        im += signal[t] * s;
    }
    spectrum[k] = make_float2(re, im);
}

__device__ float next_uniform(unsigned& state)
{
    state ^= state << 13;
    state ^= state >> 17;
    state ^= state << 5;
    return ((state >> 8) + 1) * (1.0f / 16777216);
}

__global__ void asian(float* average, int days)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    unsigned state = i * 2654435761u + 1;
    float price = 100, sum = 0;
    for (int day = 0; day < days; day++) {
        float radius = sqrtf(-2 * logf(next_uniform(state)));
        price *= expf(0.0002f + 0.01f * radius * cospif(2 * next_uniform(state)));
        sum += price;
    }
    average[i] = sum / days;
}

__constant__ float4 atoms[400];

__global__ void coulomb(float* energy, int count)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x, j = blockIdx.y * blockDim.y + threadIdx.y;
    float sum = 0;
    for (int a = 0; a < count; a++) {
        float dx = 0.1f * i - atoms[a].x, dy = 0.1f * j - atoms[a].y;
        sum += atoms[a].w * rsqrtf(dx * dx + dy * dy + atoms[a].z * atoms[a].z);
    }
    energy[j * gridDim.x * blockDim.x + i] = sum;
}
