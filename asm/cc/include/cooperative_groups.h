/* Cooperative groups: the grid, the block, tiles of a warp and the active lanes, with reductions and scans. */
namespace __simt {

unsigned lane() { unsigned r; asm("mov.u32 %0, %%laneid;" : "=r"(r)); return r; }
unsigned rank_in_block() { return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x; }
unsigned block_size() { return blockDim.x * blockDim.y * blockDim.z; }

/* A cooperative launch gives the address of a zeroed workspace. Its second word counts arrivals. */
unsigned *grid_workspace()
{
    unsigned high, low;
    asm("mov.u32 %0, %%envreg1;" : "=r"(high));
    asm("mov.u32 %0, %%envreg2;" : "=r"(low));
    return (unsigned *)((unsigned long)high << 32 | low);
}

/* The arrivals of one round add up to 2^31, so the counter's top bit flips when the last block comes. */
void synchronise_grid()
{
    if (!grid_workspace())
        __assertfail("the grid can only synchronise in a cooperative launch", "cooperative_groups.h", 0, "sync", 1);
    __syncthreads();
    if (rank_in_block() == 0) {
        unsigned *arrivals = grid_workspace() + 1, before, now;
        unsigned share = blockIdx.x | blockIdx.y | blockIdx.z ? 1 : 0x80000001 - gridDim.x * gridDim.y * gridDim.z;
        asm volatile("atom.acq_rel.gpu.add.u32 %0, [%1], %2;" : "=r"(before) : "l"(arrivals), "r"(share));
        do
            asm volatile("ld.acquire.gpu.u32 %0, [%1];" : "=r"(now) : "l"(arrivals) : "memory");
        while ((int)(before ^ now) >= 0);
    }
    __syncthreads();
}

}

namespace cooperative_groups {

/* Any group, for functions that take them all. */
struct thread_group {
    enum scope { lanes, block, grid } __scope;
    unsigned __mask, __rank, __size;

    unsigned thread_rank() const { return __rank; }
    unsigned size() const { return __size; }
    unsigned num_threads() const { return __size; }
    void sync() const
    {
        if (__scope == lanes)
            __syncwarp(__mask);
        else if (__scope == block)
            __syncthreads();
        else
            __simt::synchronise_grid();
    }
};

struct thread_block : thread_group {
    thread_block() : thread_group{block, 0, __simt::rank_in_block(), __simt::block_size()} {}
    static void sync() { __syncthreads(); }
    static dim3 group_index() { return blockIdx; }
    static dim3 thread_index() { return threadIdx; }
    static dim3 group_dim() { return blockDim; }
    static dim3 dim_threads() { return blockDim; }
};

struct grid_group : thread_group {
    grid_group() : thread_group{grid, 0, (unsigned)thread_rank(), (unsigned)size()} {}
    static void sync() { __simt::synchronise_grid(); }
    static bool is_valid() { return __simt::grid_workspace(); }
    static unsigned long long num_blocks() { return (unsigned long long)gridDim.x * (gridDim.y * gridDim.z); }
    static unsigned long long block_rank()
    {
        return (unsigned long long)(blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
    }
    static unsigned long long thread_rank() { return block_rank() * __simt::block_size() + __simt::rank_in_block(); }
    static unsigned long long size() { return num_blocks() * __simt::block_size(); }
    static unsigned long long num_threads() { return size(); }
    static dim3 block_index() { return blockIdx; }
    static dim3 group_dim() { return gridDim; }
    static dim3 dim_blocks() { return gridDim; }
};

/* Any set of a warp's lanes. */
struct coalesced_group : thread_group {
    unsigned __meta_rank, __meta_size;

    coalesced_group(unsigned mask, unsigned rank, unsigned size, unsigned meta_rank, unsigned meta_size)
        : thread_group{lanes, mask, rank, size}, __meta_rank(meta_rank), __meta_size(meta_size) {}
    explicit coalesced_group(unsigned mask, unsigned meta_rank = 0, unsigned meta_size = 1)
        : coalesced_group(mask, __popc(mask & ((1u << __simt::lane()) - 1)), __popc(mask), meta_rank, meta_size) {}

    void sync() const { __syncwarp(__mask); }
    unsigned meta_group_rank() const { return __meta_rank; }
    unsigned meta_group_size() const { return __meta_size; }
    int any(int test) const { return __any_sync(__mask, test); }
    int all(int test) const { return __all_sync(__mask, test); }

    /* From a bit for each lane to a bit for each rank. */
    unsigned __by_rank(unsigned lane_bits) const
    {
        unsigned bits = 0, bit = 1;
        for (unsigned rest = __mask; rest; rest &= rest - 1, bit <<= 1)
            bits |= lane_bits & rest & -rest ? bit : 0;
        return bits;
    }

    unsigned ballot(int test) const { return __by_rank(__ballot_sync(__mask, test)); }
    template <class T> unsigned match_any(T value) const { return __by_rank(__match_any_sync(__mask, value)); }
    template <class T> unsigned match_all(T value, int &same) const
    {
        return __by_rank(__match_all_sync(__mask, value, &same));
    }
    template <class T> T shfl(T value, unsigned rank) const
    {
        return __shfl_sync(__mask, value, __fns(__mask, 0, rank % __size + 1));
    }
    template <class T> T shfl_up(T value, unsigned by) const
    {
        return shfl(value, by <= __rank ? __rank - by : __rank);
    }
    template <class T> T shfl_down(T value, unsigned by) const
    {
        return shfl(value, __rank + by < __size ? __rank + by : __rank);
    }
};

template <unsigned N, class Parent = void> struct thread_block_tile : coalesced_group {
    static_assert(N && N <= 32 && !(N & (N - 1)), "a tile has 1, 2, 4, 8, 16 or 32 threads");

    static unsigned __first_lane() { return N == 32 ? 0 : __simt::lane() & -N; }
    explicit thread_block_tile(const thread_group &parent)
        : coalesced_group(0xffffffff >> (32 - N) << __first_lane(), parent.__rank % N, N, parent.__rank / N,
            (parent.__size + N - 1) / N) {}

    static constexpr unsigned size() { return N; }
    static constexpr unsigned num_threads() { return N; }
    unsigned ballot(int test) const { return (__ballot_sync(__mask, test) & __mask) >> __first_lane(); }
    template <class T> unsigned match_any(T value) const { return __match_any_sync(__mask, value) >> __first_lane(); }
    template <class T> unsigned match_all(T value, int &same) const
    {
        return __match_all_sync(__mask, value, &same) >> __first_lane();
    }
    template <class T> T shfl(T value, int rank) const { return __shfl_sync(__mask, value, rank, N); }
    template <class T> T shfl_up(T value, unsigned by) const { return __shfl_up_sync(__mask, value, by, N); }
    template <class T> T shfl_down(T value, unsigned by) const { return __shfl_down_sync(__mask, value, by, N); }
    template <class T> T shfl_xor(T value, unsigned bits) const { return __shfl_xor_sync(__mask, value, bits, N); }
};

thread_block this_thread_block() { return thread_block(); }
grid_group this_grid() { return grid_group(); }
coalesced_group coalesced_threads() { return coalesced_group(__activemask()); }
template <unsigned N> thread_block_tile<N> tiled_partition(const thread_group &parent)
{
    return thread_block_tile<N>(parent);
}
thread_block_tile<1> this_thread() { return tiled_partition<1>(this_thread_block()); }

coalesced_group tiled_partition(const thread_group &parent, unsigned size)
{
    unsigned tile = parent.__rank / size, tiles = (parent.__size + size - 1) / size;
    if (parent.__scope == thread_group::lanes)
        return coalesced_group(__match_any_sync(parent.__mask, tile), tile, tiles);
    unsigned present = min(size, parent.__size - tile * size);
    return coalesced_group(0xffffffff >> (32 - present) << (__simt::lane() & -size), tile, tiles);
}

template <class Label> coalesced_group labeled_partition(const coalesced_group &parent, Label label)
{
    unsigned mask = __match_any_sync(parent.__mask, label), first = mask & -mask;
    unsigned leaders = __ballot_sync(parent.__mask, first == 1u << __simt::lane());
    return coalesced_group(mask, __popc(leaders & (first - 1)), __popc(leaders));
}

coalesced_group binary_partition(const coalesced_group &parent, bool test)
{
    unsigned votes = __ballot_sync(parent.__mask, test);
    return coalesced_group((test ? votes : ~votes) & parent.__mask, test, 2);
}

template <class Group> void sync(const Group &group) { group.sync(); }
template <class Group> void synchronize(const Group &group) { group.sync(); }
template <class Group> auto thread_rank(const Group &group) { return group.thread_rank(); }
template <class Group> auto group_size(const Group &group) { return group.size(); }

template <class T> struct plus { T operator()(T a, T b) const { return a + b; } };
template <class T> struct less { T operator()(T a, T b) const { return b < a ? b : a; } };
template <class T> struct greater { T operator()(T a, T b) const { return a < b ? b : a; } };
template <class T> struct bit_and { T operator()(T a, T b) const { return a & b; } };
template <class T> struct bit_or { T operator()(T a, T b) const { return a | b; } };
template <class T> struct bit_xor { T operator()(T a, T b) const { return a ^ b; } };

template <class Group, class T, class Operation> T inclusive_scan(const Group &group, T value, Operation operation)
{
    for (unsigned by = 1; by < group.size(); by *= 2) {
        T earlier = group.shfl_up(value, by);
        if (group.thread_rank() >= by)
            value = operation(earlier, value);
    }
    return value;
}

template <class Group, class T, class Operation> T exclusive_scan(const Group &group, T value, Operation operation)
{
    T earlier = group.shfl_up(inclusive_scan(group, value, operation), 1);
    return group.thread_rank() ? earlier : T{};
}

template <class Group, class T> T inclusive_scan(const Group &group, T value)
{
    return inclusive_scan(group, value, plus<T>());
}
template <class Group, class T> T exclusive_scan(const Group &group, T value)
{
    return exclusive_scan(group, value, plus<T>());
}

template <class T, class Operation> T reduce(const coalesced_group &group, T value, Operation operation)
{
    return group.shfl(inclusive_scan(group, value, operation), group.size() - 1);
}

template <unsigned N, class Parent, class T, class Operation>
T reduce(const thread_block_tile<N, Parent> &tile, T value, Operation operation)
{
    constexpr bool is_word = __is_same(T, int) || __is_same(T, unsigned);
    if constexpr (is_word && __is_same(Operation, plus<T>))
        return __reduce_add_sync(tile.__mask, value);
    if constexpr (is_word && __is_same(Operation, less<T>))
        return __reduce_min_sync(tile.__mask, value);
    if constexpr (is_word && __is_same(Operation, greater<T>))
        return __reduce_max_sync(tile.__mask, value);
    for (unsigned bits = N / 2; bits; bits /= 2)
        value = operation(value, tile.shfl_xor(value, bits));
    return value;
}

/* The copy is made at once, so waiting for it is the group's barrier. */
template <class Group, class T> void memcpy_async(const Group &group, T *to, const T *from, size_t bytes)
{
    for (size_t i = group.thread_rank(); i < bytes / sizeof(T); i += group.size())
        to[i] = from[i];
}

template <class Group> void wait(const Group &group) { group.sync(); }

}
