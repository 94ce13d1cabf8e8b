// Member masks and the sources of shuffles.
// case mask_without_caller [finds=barrier-divergence]: --kernel vote --grid 1 --block 32 --arg out=u32:32 --arg mask=0xffff
// case mask_of_short_warp [clean]: --kernel vote --grid 1 --block 20 --arg out=u32:32 --arg mask=0xffffffff
// case named_lanes_skip [finds=barrier-divergence]: --kernel guarded_vote --grid 1 --block 32 --arg out=u32:32 --arg n=20
// case named_lanes_return [clean]: --kernel returning_vote --grid 1 --block 32 --arg out=u32:32 --arg rest=u32:32 --arg n=20
// case sum_of_short_warp [finds=barrier-divergence]: --kernel sum --grid 1 --block 20 --arg out=i32:1
// case sum_of_whole_warp [clean]: --kernel sum --grid 1 --block 32 --arg out=i32:1
// case sum_that_ignores_absent_lanes [clean]: --kernel careful_sum --grid 1 --block 20 --arg out=i32:1
// case source_outside_mask [finds=barrier-divergence]: --kernel broadcast --grid 1 --block 32 --arg out=i32:32 --arg source=16
// case source_inside_mask [clean]: --kernel broadcast --grid 1 --block 32 --arg out=i32:32 --arg source=15
// case meeting_from_two_sides [clean]: --kernel two_sides --grid 1 --block 32 --arg out=i32:32

__global__ void vote(unsigned *out, unsigned mask)
{
    out[threadIdx.x] = __ballot_sync(mask, threadIdx.x & 1); // <- mask_without_caller
}

__global__ void guarded_vote(unsigned *out, int n)
{
    unsigned odd = 0;
    if (threadIdx.x < n)
        odd = __ballot_sync(0xffffffff, threadIdx.x & 1); // <- named_lanes_skip
    out[threadIdx.x] = odd;
}

__global__ void returning_vote(unsigned *out, unsigned *rest, int n)
{
    if (threadIdx.x >= n) {
        rest[threadIdx.x] = 0;
        return;
    }
    out[threadIdx.x] = __ballot_sync(0xffffffff, threadIdx.x & 1);
}

__global__ void sum(int *out)
{
    int v = threadIdx.x;
    for (int distance = 16; distance; distance /= 2)
        v += __shfl_down_sync(0xffffffff, v, distance); // <- sum_of_short_warp
    if (threadIdx.x == 0)
        *out = v;
}

__global__ void careful_sum(int *out)
{
    int v = threadIdx.x;
    for (int distance = 16; distance; distance /= 2) {
        int other = __shfl_down_sync(0xffffffff, v, distance);
        if (threadIdx.x + distance < blockDim.x)
            v += other;
    }
    if (threadIdx.x == 0)
        *out = v;
}

__global__ void broadcast(int *out, int source)
{
    if (threadIdx.x < 16)
        out[threadIdx.x] = __shfl_sync(0xffff, threadIdx.x, source); // <- source_outside_mask
}

__global__ void two_sides(int *out)
{
    __shared__ int s[16];
    if (threadIdx.x < 16) {
        s[threadIdx.x] = threadIdx.x;
        __syncwarp();
    } else {
        __syncwarp();
        out[threadIdx.x] = s[threadIdx.x - 16];
    }
}
