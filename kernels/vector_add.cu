// C = A + B, one element for each thread. The grid has 1,024 threads for 1,000 elements, hence the guard.
//
// simt-run --grid 4 --block 256
//     --arg A=f32:1000:iota --arg B=f32:1000:fill=2 --arg C=f32:1000 --arg n=1000 --print C[0:8]

__global__ void vector_add(float* A, float* B, float* C, int n)
{
    int i = blockDim.x * blockIdx.x + threadIdx.x;
    if (i < n) {
        C[i] = A[i] + B[i];
    }
}
