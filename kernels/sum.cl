// Element-wise sum in OpenCL. --grid counts work-groups, and --block the work-items in each.
//
// simt-run --grid 16 --block 64
//     --arg a=f32:1024:iota --arg b=f32:1024:fill=2 --arg answer=f32:1024 --print answer[0:8]

__kernel void sum(__global const float* a, __global const float* b, __global float* answer)
{
    int xid = get_global_id(0);
    answer[xid] = a[xid] + b[xid];
}
