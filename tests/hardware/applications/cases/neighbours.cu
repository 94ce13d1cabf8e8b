// Searches by brute force: the four nearest points, the best match of an image block, and a polygon's inside.
// case nearest_four: --kernel nearest_four --grid 40 --block 128 --arg points=f32:1800:randint=0,100 --arg queries=f32:15360:randint=0,100 --arg found=i32:20480 --arg n=600
// case block_matching: --kernel match_blocks --grid 20,15 --block 16,16 --arg now=u8:86016:randint=0,256 --arg before=u8:86016:randint=0,256 --arg best=u32:300:fill=4000000000 --arg pitch=336
// case inside_polygon: --kernel inside --grid 196 --block 256 --arg corners=f32:96:randint=0,64 --arg points=f32:100000:randint=0,64 --arg is_inside=u8:50000 --arg corner_count=48 --arg n=50000

__global__ void nearest_four(const float* points, const float* queries, int* found, int n)
{
    int q = blockIdx.x * blockDim.x + threadIdx.x, index[4] = {};
    float best[4] = {1e30f, 1e30f, 1e30f, 1e30f};
    for (int p = 0; p < n; p++) {
        float distance = 0;
        for (int axis = 0; axis < 3; axis++) {
            float d = points[3 * p + axis] - queries[3 * q + axis];
            distance += d * d;
        }
        if (distance < best[3]) {
            int k = 3;
            for (; k > 0 && best[k - 1] > distance; k--) {
                best[k] = best[k - 1];
                index[k] = index[k - 1];
            }
            best[k] = distance;
            index[k] = p;
        }
    }
    for (int k = 0; k < 4; k++)
        found[4 * q + k] = index[k];
}

__global__ void match_blocks(const unsigned char* now, const unsigned char* before, unsigned* best, int pitch)
{
    int x = blockIdx.x * 16, y = blockIdx.y * 16, sum = 0;
    for (int i = 0; i < 16; i++)
        for (int j = 0; j < 16; j++)
            sum += abs(now[(y + i) * pitch + x + j] - before[(y + i + threadIdx.y) * pitch + x + j + threadIdx.x]);
    atomicMin(&best[blockIdx.y * gridDim.x + blockIdx.x], sum << 8 | threadIdx.y << 4 | threadIdx.x);
}

__global__ void inside(const float2* corners, const float2* points, unsigned char* is_inside, int corner_count, int n)
{
    int id = blockIdx.x * blockDim.x + threadIdx.x;
    if (id >= n)
        return;
    float2 p = points[id];
    bool odd = false;
    for (int i = 0, j = corner_count - 1; i < corner_count; j = i++) {
        float2 a = corners[i], b = corners[j];
        if ((a.y > p.y) != (b.y > p.y) && p.x < (b.x - a.x) * (p.y - a.y) / (b.y - a.y) + a.x)
            odd = !odd;
    }
    is_inside[id] = odd;
}
