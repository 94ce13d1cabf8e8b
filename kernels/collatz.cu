// A loop whose trip count depends on the data: a warp runs until its slowest lane is done.
// With --arg start=u32:4096:fill=27 all lanes agree, and the SIMT efficiency is 100%.
//
// simt-run --grid 16 --block 256
//     --arg start=u32:4096:randint=1,10000 --arg steps=i32:4096 --print start[0:8] --print steps[0:8]

__global__ void collatz(const unsigned* start, int* steps)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    unsigned x = start[i];
    int count = 0;
    while (x != 1) {
        x = (x & 1) ? 3 * x + 1 : x / 2;
        count++;
    }
    steps[i] = count;
}
