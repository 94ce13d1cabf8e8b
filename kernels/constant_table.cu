// Each thread adds up a table in constant memory. With spread=0 all lanes read the same entry at the same
// time; with spread=1 each starts at an entry of its own.
//
// simt-run --grid 16 --block 256 --symbol table=f32:32:iota --arg out=f32:4096 --arg spread=0 --print out[0:8]

__constant__ float table[32];

__global__ void sum_table(float* out, int spread)
{
    float sum = 0;
    for (int k = 0; k < 32; k++)
        sum += table[(k + spread * threadIdx.x) % 32];
    out[blockIdx.x * blockDim.x + threadIdx.x] = sum;
}
