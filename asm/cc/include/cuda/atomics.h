/* Atomic operations. */
#define __SIMT_ATOMIC(name, text, T, constraint) \
    T name(T *address, T value) \
    { \
        T old; \
        asm volatile(text " %0, [%1], %2;" : "=" constraint(old) : "l"(address), constraint(value)); \
        return old; \
    }

#define __SIMT_ATOMIC_CAS(name, text, T, constraint) \
    T name(T *address, T expected, T value) \
    { \
        T old; \
        asm volatile(text " %0, [%1], %2, %3;" : "=" constraint(old) : "l"(address), constraint(expected), \
            constraint(value)); \
        return old; \
    }

#define __SIMT_ATOMIC_INTEGERS(name, text, as_int, as_unsigned) \
    __SIMT_ATOMIC(name, text as_int "32", int, "r") \
    __SIMT_ATOMIC(name, text as_unsigned "32", unsigned, "r") \
    __SIMT_ATOMIC(name, text as_unsigned "64", unsigned long long, "l")

#define __SIMT_ATOMICS(suffix, atom) \
    __SIMT_ATOMIC_INTEGERS(atomicAdd##suffix, atom ".add", ".u", ".u") \
    __SIMT_ATOMIC_INTEGERS(atomicMin##suffix, atom ".min", ".s", ".u") \
    __SIMT_ATOMIC_INTEGERS(atomicMax##suffix, atom ".max", ".s", ".u") \
    __SIMT_ATOMIC_INTEGERS(atomicAnd##suffix, atom ".and", ".b", ".b") \
    __SIMT_ATOMIC_INTEGERS(atomicOr##suffix, atom ".or", ".b", ".b") \
    __SIMT_ATOMIC_INTEGERS(atomicXor##suffix, atom ".xor", ".b", ".b") \
    __SIMT_ATOMIC_INTEGERS(atomicExch##suffix, atom ".exch", ".b", ".b") \
    __SIMT_ATOMIC(atomicAdd##suffix, atom ".add.f32", float, "f") \
    __SIMT_ATOMIC(atomicAdd##suffix, atom ".add.f64", double, "d") \
    __SIMT_ATOMIC(atomicMin##suffix, atom ".min.s64", long long, "l") \
    __SIMT_ATOMIC(atomicMax##suffix, atom ".max.s64", long long, "l") \
    __SIMT_ATOMIC(atomicAnd##suffix, atom ".and.b64", long long, "l") \
    __SIMT_ATOMIC(atomicOr##suffix, atom ".or.b64", long long, "l") \
    __SIMT_ATOMIC(atomicXor##suffix, atom ".xor.b64", long long, "l") \
    __SIMT_ATOMIC(atomicExch##suffix, atom ".exch.b32", float, "f") \
    __SIMT_ATOMIC(atomicInc##suffix, atom ".inc.u32", unsigned, "r") \
    __SIMT_ATOMIC(atomicDec##suffix, atom ".dec.u32", unsigned, "r") \
    __SIMT_ATOMIC_CAS(atomicCAS##suffix, atom ".cas.b16", unsigned short, "h") \
    __SIMT_ATOMIC_CAS(atomicCAS##suffix, atom ".cas.b32", int, "r") \
    __SIMT_ATOMIC_CAS(atomicCAS##suffix, atom ".cas.b32", unsigned, "r") \
    __SIMT_ATOMIC_CAS(atomicCAS##suffix, atom ".cas.b64", unsigned long long, "l") \
    unsigned atomicSub##suffix(unsigned *address, unsigned value) { return atomicAdd##suffix(address, -value); } \
    int atomicSub##suffix(int *address, int value) { return atomicSub##suffix((unsigned *)address, (unsigned)value); }

__SIMT_ATOMICS(, "atom")
