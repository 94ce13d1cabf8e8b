// The work-group reduction in OpenCL, on the lecture's worked example: 2 groups of 2 work-items leave 7 and 9.
//
// simt-run --grid 2 --block 2 --arg in=i32:8:list=0,2,4,2,3,2,3,0 --arg out=i32:2 --arg n=8 --print out

__kernel void reduce_sum(__global const int* in, __global int* out, int n)
{
    __local int partial[128];
    size_t lid = get_local_id(0);
    int total = 0;
    for (size_t i = get_global_id(0); i < n; i += get_global_size(0))
        total += in[i];
    partial[lid] = total;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (size_t width = get_local_size(0) / 2; width > 0; width /= 2) {
        if (lid < width)
            partial[lid] += partial[lid + width];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (lid == 0)
        out[get_group_id(0)] = partial[0];
}
