// Lanes of one warp take different paths, which then run one after another. Try --trace divergence.
// With -O0 the loop is not unrolled, so the trace follows the source.
//
// simt-run -O0 --grid 1 --block 32 --arg answer=i32:32:list=42,7,42,42,0 --arg out=i32:32 --print out

__global__ void nested_branches(const int* answer, int* out)
{
    int value = 0;
    if (threadIdx.x < 8) {
        for (int i = 0; i < threadIdx.x; ++i)
            value += answer[i];
    } else {
        if (answer[threadIdx.x] == 42)
            value = 1000 + threadIdx.x;
        else
            value = -answer[threadIdx.x / 2];
    }
    out[threadIdx.x] = value;
}
