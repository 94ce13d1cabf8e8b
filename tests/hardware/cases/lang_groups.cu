// Cooperative groups: tiles, partitions by a label, reductions and scans.
// case lang_groups [untimed]: --kernel groups --grid 2 --block 16,4 --arg in=i32:128:randint=-50,50 --arg out=i32:3072
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>

namespace cg = cooperative_groups;

__device__ int sum_in(cg::thread_group group, int* scratch, int value)
{
    for (int step = group.size() / 2; step > 0; step /= 2) {
        scratch[group.thread_rank()] = value;
        group.sync();
        if (group.thread_rank() < step) value += scratch[group.thread_rank() + step];
        group.sync();
    }
    return group.thread_rank() ? 0 : value;
}

__global__ void groups(const int* in, int* out)
{
    __shared__ int scratch[64];
    cg::thread_block block = cg::this_thread_block();
    int i = cg::this_grid().thread_rank(), v = in[i];
    int* o = out + 24 * i;
    *o++ = sum_in(block, scratch, v);
    cg::thread_group sixteen = cg::tiled_partition(block, 16);
    *o++ = sum_in(sixteen, scratch + block.thread_rank() / 16 * 16, v);

    cg::thread_block_tile<32> warp = cg::tiled_partition<32>(block);
    auto eight = cg::tiled_partition<8>(warp);
    *o++ = eight.thread_rank() + 10 * eight.meta_group_rank() + 100 * eight.meta_group_size() + 1000 * warp.meta_group_rank();
    *o++ = eight.shfl(v, 3) + eight.shfl_up(v, 2) * 2 + eight.shfl_down(v, 3) * 3 + eight.shfl_xor(v, 5) * 5;
    *o++ = eight.ballot(v > 0) + 256 * eight.any(v > 40) + 512 * eight.all(v > -45);
    *o++ = eight.match_any(v & 3);
    *o++ = cg::reduce(warp, v, cg::plus<int>());
    *o++ = cg::reduce(eight, v, cg::less<int>());
    *o++ = cg::reduce(eight, (float)v, cg::greater<float>());
    *o++ = cg::reduce(warp, v, [](int a, int b) { return a ^ b; });
    *o++ = cg::inclusive_scan(eight, v);
    *o++ = cg::exclusive_scan(warp, v);

    auto side = cg::binary_partition(warp, v > 10);
    *o++ = side.size() * 100 + side.thread_rank();
    *o++ = side.shfl(v, 0) + side.ballot(v & 1);
    *o++ = cg::reduce(side, v, cg::plus<int>());
    auto same = cg::labeled_partition(warp, v & 3);
    *o++ = same.size() * 100 + same.thread_rank();
    *o++ = cg::inclusive_scan(same, v);
}
