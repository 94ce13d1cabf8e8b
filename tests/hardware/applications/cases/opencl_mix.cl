// OpenCL: a sum in local memory, a plain matrix product, a blur, and gravity.
// case cl_local_sum: --kernel local_sum --grid 2048 --block 256 --arg x=i32:1048576:randint=-99,99 --arg sums=i32:2048
// case cl_plain_product: --kernel plain_product --grid 12,12 --block 16,16 --arg a=f32:36864:randint=-8,8 --arg b=f32:36864:randint=-8,8 --arg c=f32:36864 --arg n=192
// case cl_box_blur: --kernel box_blur --grid 40,30 --block 16,16 --arg in=u8:307200:randint=0,256 --arg out=u8:307200 --arg width=640 --arg height=480
// case cl_gravity [tolerance=1e-3]: --kernel gravity --grid 16 --block 64 --arg bodies=f32:4096:uniform=1,9 --arg pull=f32:4096 --arg n=1024

__kernel void local_sum(__global const int* x, __global int* sums)
{
    __local int partial[256];
    size_t t = get_local_id(0), i = get_group_id(0) * 512 + t;
    partial[t] = x[i] + x[i + 256];
    for (size_t s = get_local_size(0) / 2; s > 0; s /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (t < s)
            partial[t] += partial[t + s];
    }
    if (t == 0)
        sums[get_group_id(0)] = partial[0];
}

__kernel void plain_product(__global const float* a, __global const float* b, __global float* c, int n)
{
    int col = get_global_id(0), row = get_global_id(1);
    float sum = 0;
    for (int k = 0; k < n; k++)
        sum += a[row * n + k] * b[k * n + col];
    c[row * n + col] = sum;
}

__kernel void box_blur(__global const uchar* in, __global uchar* out, int width, int height)
{
    int x = get_global_id(0), y = get_global_id(1), sum = 0;
    for (int dy = -1; dy <= 1; dy++)
        for (int dx = -1; dx <= 1; dx++)
            sum += in[clamp(y + dy, 0, height - 1) * width + clamp(x + dx, 0, width - 1)];
    out[y * width + x] = sum / 9;
}

__kernel void gravity(__global const float4* bodies, __global float4* pull, int n)
{
    float4 own = bodies[get_global_id(0)], sum = 0;
    for (int j = 0; j < n; j++) {
        float4 d = bodies[j] - own;
        float inverse = rsqrt(d.x * d.x + d.y * d.y + d.z * d.z + 0.5f);
        sum += d * (bodies[j].w * inverse * inverse * inverse);
    }
    pull[get_global_id(0)] = sum;
}
