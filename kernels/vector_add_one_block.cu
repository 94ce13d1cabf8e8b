// C = A + B in a single block, so on a single SM, and for no more elements than a block has threads.
//
// simt-run --grid 1 --block 512
//     --arg A=f32:512:iota --arg B=f32:512:fill=0.5 --arg C=f32:512 --print C[0:8]

__global__ void VecAdd(float* A, float* B, float* C)
{
    int i = threadIdx.x;
    C[i] = A[i] + B[i];
}
