// The loop nest "for i, for j: A[i][j]++" as a grid: a block for each row, a thread for each column.
// Four threads use an eighth of a warp. increment.ptx is the same kernel, written in PTX.
//
// simt-run --grid 2 --block 4 --arg A=i32:2x4:iota --print A

__global__ void increment(int A[2][4])
{
    int i = blockIdx.x;
    int j = threadIdx.x;
    A[i][j]++;
}
