int counter;

__kernel void first(float *a) {}

__kernel void second(__global float4 *v, __constant int *table, __local float *scratch)
{
    __local float tile[get_local_size(0)];
    int i = threadIdx.x;
    int4 whole = v[0];
    float4 few = (float4)(1, 2, 3);
    v[0].xx = 1;
    v[1].q = 1;
    table[0] = 1;
    __global float *other = scratch;
    if (v[0] > 0)
        __syncthreads();
}
