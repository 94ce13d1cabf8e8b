/* Shuffles, votes, matches, reductions and barriers. */
void __syncwarp(unsigned mask = 0xffffffff) { asm volatile("bar.warp.sync %0;" : : "r"(mask)); }
unsigned __activemask() { unsigned r; asm volatile("activemask.b32 %0;" : "=r"(r)); return r; }

int __syncthreads_count(int test)
{
    int r;
    asm volatile("bar.red.popc.u32 %0, 0, %1;" : "=r"(r) : "b"(test != 0));
    return r;
}
int __syncthreads_and(int test)
{
    bool r;
    asm volatile("bar.red.and.pred %0, 0, %1;" : "=b"(r) : "b"(test != 0));
    return r;
}
int __syncthreads_or(int test)
{
    bool r;
    asm volatile("bar.red.or.pred %0, 0, %1;" : "=b"(r) : "b"(test != 0));
    return r;
}

/* The calls without a mask, which Volta retired, work on the lanes that are active. */
#define __SIMT_VOTE(name, text, result, T, constraint) \
    result name##_sync(unsigned mask, int test) \
    { \
        T r; \
        asm volatile("vote.sync." text " %0, %1, %2;" : "=" constraint(r) : "b"(test != 0), "r"(mask)); \
        return r; \
    } \
    __attribute__((replaced_by(#name "_sync"))) result name(int test) { return name##_sync(__activemask(), test); }

__SIMT_VOTE(__all, "all.pred", int, bool, "b")
__SIMT_VOTE(__any, "any.pred", int, bool, "b")
__SIMT_VOTE(__uni, "uni.pred", int, bool, "b")
__SIMT_VOTE(__ballot, "ballot.b32", unsigned, unsigned, "r")

/* A value of any type travels in 32-bit words. `clamp` marks the end of a segment. */
#define __SIMT_SHUFFLE(name, mode, clamp) \
    int name##_sync(unsigned mask, int value, int lane, int width = 32) \
    { \
        int r; \
        asm volatile("shfl.sync." mode ".b32 %0, %1, %2, %3, %4;" : "=r"(r) : "r"(value), "r"(lane), \
            "r"((32 - width) << 8 | clamp), "r"(mask)); \
        return r; \
    } \
    template <class T> T name##_sync(unsigned mask, T value, int lane, int width = 32) \
    { \
        constexpr int count = (sizeof(T) + 3) / 4; \
        int words[count] = {}; \
        *(T *)words = value; \
        for (int i = 0; i < count; i++) \
            words[i] = name##_sync(mask, words[i], lane, width); \
        return *(T *)words; \
    } \
    template <class T> __attribute__((replaced_by(#name "_sync"))) T name(T value, int lane, int width = 32) \
    { \
        return name##_sync(__activemask(), value, lane, width); \
    }

__SIMT_SHUFFLE(__shfl, "idx", 31)
__SIMT_SHUFFLE(__shfl_up, "up", 0)
__SIMT_SHUFFLE(__shfl_down, "down", 31)
__SIMT_SHUFFLE(__shfl_xor, "bfly", 31)

#define __SIMT_MATCH(T, bits, constraint) \
    unsigned __match_any_sync(unsigned mask, T value) \
    { \
        unsigned r; \
        asm volatile("match.any.sync.b" #bits " %0, %1, %2;" : "=r"(r) : constraint(value), "r"(mask)); \
        return r; \
    } \
    unsigned __match_all_sync(unsigned mask, T value, int *all) \
    { \
        unsigned r; \
        asm volatile("match.all.sync.b" #bits " %0, %1, %2;" : "=r"(r) : constraint(value), "r"(mask)); \
        *all = r != 0; \
        return r; \
    }

__SIMT_MATCH(int, 32, "r")
__SIMT_MATCH(unsigned, 32, "r")
__SIMT_MATCH(float, 32, "r")
__SIMT_MATCH(long, 64, "l")
__SIMT_MATCH(unsigned long, 64, "l")
__SIMT_MATCH(long long, 64, "l")
__SIMT_MATCH(unsigned long long, 64, "l")
__SIMT_MATCH(double, 64, "l")

#define __SIMT_REDUCE(operation, T, type) \
    T __reduce_##operation##_sync(unsigned mask, T value) \
    { \
        T r; \
        asm volatile("redux.sync." #operation type " %0, %1, %2;" : "=r"(r) : "r"(value), "r"(mask)); \
        return r; \
    }

__SIMT_REDUCE(add, int, ".s32")
__SIMT_REDUCE(min, int, ".s32")
__SIMT_REDUCE(max, int, ".s32")
__SIMT_REDUCE(add, unsigned, ".u32")
__SIMT_REDUCE(min, unsigned, ".u32")
__SIMT_REDUCE(max, unsigned, ".u32")
__SIMT_REDUCE(and, unsigned, ".b32")
__SIMT_REDUCE(or, unsigned, ".b32")
__SIMT_REDUCE(xor, unsigned, ".b32")
