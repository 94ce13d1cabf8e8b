// Shades the nearest of a set of spheres at each pixel.
// case ray_spheres [tolerance=1e-3]: --kernel render --grid 40,30 --block 16,16 --arg spheres=f32:128:uniform=0,480 --arg image=f32:307200 --arg width=640 --arg count=32

__global__ void render(const float4* spheres, float* image, int width, int count)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    float nearest = -1, shade = 0;
    for (int i = 0; i < count; i++) {
        float4 s = spheres[i];
        float dx = x - s.x, dy = y - s.y, radius = 20 + s.w / 8;
        if (dx * dx + dy * dy < radius * radius) {
            float dz = sqrtf(radius * radius - dx * dx - dy * dy);
            if (dz + s.z > nearest) {
                nearest = dz + s.z;
                shade = 1 + dz / radius;
            }
        }
    }
    image[y * width + x] = shade;
}
