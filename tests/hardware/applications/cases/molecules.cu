// Lennard-Jones forces over neighbour lists, and orbits integrated in double precision.
// case lennard_jones [tolerance=1e-3]: --kernel forces --grid 192 --block 128 --arg positions=f32:98304:uniform=0,10 --arg neighbours=i32:786432:randint=0,24576 --arg force=f32:98304 --arg n=24576 --arg count=32
// case orbit_leapfrog [tolerance=1e-6]: --kernel orbit --grid 100 --block 128 --arg x=f64:12800:uniform=1,2 --arg y=f64:12800:uniform=1,2 --arg steps=80 --arg dt=0.01

__global__ void forces(const float4* positions, const int* neighbours, float4* force, int n, int count)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float4 p = positions[i], f = make_float4(0, 0, 0, 0);
    for (int k = 0; k < count; k++) {
        float4 q = positions[neighbours[k * n + i]];
        float dx = p.x - q.x, dy = p.y - q.y, dz = p.z - q.z, r2 = dx * dx + dy * dy + dz * dz + 1;
        if (r2 < 36) {
            float inverse = 1 / r2, r6 = inverse * inverse * inverse, size = inverse * r6 * (2 * r6 - 1);
            f.x += dx * size;
            f.y += dy * size;
            f.z += dz * size;
        }
    }
    force[i] = f;
}

__global__ void orbit(double* x, double* y, int steps, double dt)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    double px = x[i], py = y[i], vx = -0.4 * py, vy = 0.4 * px;
    for (int s = 0; s < steps; s++) {
        double r = sqrt(px * px + py * py), pull = -dt / (r * r * r);
        vx += pull * px;
        vy += pull * py;
        px += dt * vx;
        py += dt * vy;
    }
    x[i] = px;
    y[i] = py;
}
