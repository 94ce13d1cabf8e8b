// The same faults in OpenCL.
// case local_argument_with_barrier [clean]: --kernel mirror --grid 2 --block 64 --arg x=i32:128:iota --arg stage=local:256 --arg waits=1
// case local_argument_without_barrier [finds=race, also=uninitialized]: --kernel mirror --grid 2 --block 64 --arg x=i32:128:iota --arg stage=local:256 --arg waits=0

__kernel void mirror(__global int *x, __local int *stage, int waits)
{
    stage[get_local_id(0)] = x[get_global_id(0)]; // <- local_argument_without_barrier
    if (waits)
        barrier(CLK_LOCAL_MEM_FENCE);
    x[get_global_id(0)] = stage[63 - get_local_id(0)]; // <- local_argument_without_barrier
}
