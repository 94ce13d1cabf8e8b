// OpenCL: a filter along a signal, a scan in local memory, the nearest palette colour, and a weighted sum of two fields.
// case cl_fir: --kernel fir --grid 1024 --block 256 --arg x=f32:262176:randint=-9,9 --arg taps=f32:24:randint=-4,5 --arg y=f32:262144 --arg count=24
// case cl_scan: --kernel scan --grid 2000 --block 256 --arg x=i32:512000:randint=0,9
// case cl_palette: --kernel palette --grid 600 --block 128 --arg pixels=u8:307200:randint=0,256 --arg colours=u8:128:randint=0,256 --arg index=u8:76800 --arg count=32
// case cl_weighted_sum: --kernel weighted_sum --grid 256 --block 256 --arg a=f32:2000000:randint=-99,99 --arg b=f32:2000000:randint=-99,99 --arg out=f32:2000000 --arg n=2000000

__kernel void fir(__global const float* x, __global const float* taps, __global float* y, int count)
{
    int i = get_global_id(0);
    float sum = 0;
    for (int k = 0; k < count; k++)
        sum += taps[k] * x[i + k];
    y[i] = sum;
}

__kernel void scan(__global int* x)
{
    __local int sums[256];
    int t = get_local_id(0);
    sums[t] = x[get_global_id(0)];
    for (int d = 1; d < get_local_size(0); d *= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        int before = t >= d ? sums[t - d] : 0;
        barrier(CLK_LOCAL_MEM_FENCE);
        sums[t] += before;
    }
    x[get_global_id(0)] = sums[t];
}

__kernel void palette(__global const uchar4* pixels, __global const uchar4* colours, __global uchar* index, int count)
{
    int4 pixel = convert_int4(pixels[get_global_id(0)]);
    int least = 1 << 30, choice = 0;
    for (int c = 0; c < count; c++) {
        int4 d = convert_int4(colours[c]) - pixel;
        int distance = d.x * d.x + d.y * d.y + d.z * d.z;
        if (distance < least)
            least = distance, choice = c;
    }
    index[get_global_id(0)] = choice;
}

__kernel void weighted_sum(__global const float* a, __global const float* b, __global float* out, int n)
{
    for (int i = get_global_id(0); i < n; i += get_global_size(0))
        out[i] = 0.25f * a[i] + 0.75f * b[i];
}
