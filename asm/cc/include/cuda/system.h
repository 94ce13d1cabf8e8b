/* Fences, clocks, address spaces, the heap and assertions. */
void __threadfence_block() { asm volatile("membar.cta;"); }
void __threadfence() { asm volatile("membar.gl;"); }
void __threadfence_system() { asm volatile("membar.sys;"); }

typedef long clock_t;
clock_t clock() { unsigned r; asm volatile("mov.u32 %0, %%clock;" : "=r"(r) : : "memory"); return r; }
long long clock64() { long long r; asm volatile("mov.u64 %0, %%clock64;" : "=l"(r) : : "memory"); return r; }
void __nanosleep(unsigned nanoseconds) { asm volatile("nanosleep.u32 %0;" : : "r"(nanoseconds)); }
void __trap() { asm volatile("trap;" : : : "memory"); }
void __brkpt() { asm volatile("brkpt;"); }

/* Promises to the optimiser, which it does without. */
void __builtin_assume(bool) {}
void __assume(bool) {}
void __builtin_unreachable() {}
void *__builtin_assume_aligned(const void *pointer, size_t) { return (void *)pointer; }

#define __SIMT_SPACE(Name, name, space) \
    unsigned __is##Name(const void *p) { bool r; asm("isspacep." space " %0, %1;" : "=b"(r) : "l"(p)); return r; } \
    __SIMT_ASM1(size_t, __cvta_generic_to_##name, "cvta.to." space ".u64", "l", const void *, "l") \
    __SIMT_ASM1(void *, __cvta_##name##_to_generic, "cvta." space ".u64", "l", size_t, "l")

__SIMT_SPACE(Global, global, "global")
__SIMT_SPACE(Shared, shared, "shared")
__SIMT_SPACE(Constant, constant, "const")
__SIMT_SPACE(Local, local, "local")

extern "C" void *malloc(size_t);
extern "C" void free(void *);

void *memcpy(void *to, const void *from, size_t bytes)
{
    for (size_t i = 0; i < bytes; i++)
        ((char *)to)[i] = ((const char *)from)[i];
    return to;
}

void *memset(void *to, int byte, size_t bytes)
{
    for (size_t i = 0; i < bytes; i++)
        ((char *)to)[i] = (char)byte;
    return to;
}

namespace std { using ::free; using ::malloc; using ::memcpy; using ::memset; }

extern "C" void __assertfail(const char *test, const char *file, unsigned line, const char *function, size_t);
#ifdef NDEBUG
#define assert(...) ((void)0)
#else
#define assert(...) ((__VA_ARGS__) ? (void)0 : __assertfail(#__VA_ARGS__, __FILE__, __LINE__, __PRETTY_FUNCTION__, 1))
#endif
