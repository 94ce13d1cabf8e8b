/* Atomic operations, under their names of OpenCL 1.1 and of the earlier extensions. */
#define __SIMT_ATOMIC(name, text, T, c) \
    T name(volatile T *p, T value) \
    { \
        T old; \
        asm volatile("atom." text " %0, [%1], %2;" : "=" c(old) : "l"(p), c(value)); \
        return old; \
    }

#define __SIMT_ATOMICS_OF(prefix, T, sign, bits, c) \
    __SIMT_ATOMIC(prefix##add, "add.u" bits, T, c) \
    __SIMT_ATOMIC(prefix##min, "min." sign bits, T, c) \
    __SIMT_ATOMIC(prefix##max, "max." sign bits, T, c) \
    __SIMT_ATOMIC(prefix##and, "and.b" bits, T, c) \
    __SIMT_ATOMIC(prefix##or, "or.b" bits, T, c) \
    __SIMT_ATOMIC(prefix##xor, "xor.b" bits, T, c) \
    __SIMT_ATOMIC(prefix##xchg, "exch.b" bits, T, c) \
    T prefix##sub(volatile T *p, T value) { return prefix##add(p, (T)-(ulong)value); } \
    T prefix##inc(volatile T *p) { return prefix##add(p, (T)1); } \
    T prefix##dec(volatile T *p) { return prefix##add(p, (T)-1); } \
    T prefix##cmpxchg(volatile T *p, T expected, T value) \
    { \
        T old; \
        asm volatile("atom.cas.b" bits " %0, [%1], %2, %3;" : "=" c(old) : "l"(p), c(expected), c(value)); \
        return old; \
    }

#define __SIMT_ATOMICS(prefix) \
    __SIMT_ATOMICS_OF(prefix, int, "s", "32", "r") \
    __SIMT_ATOMICS_OF(prefix, uint, "u", "32", "r") \
    __SIMT_ATOMICS_OF(prefix, long, "s", "64", "l") \
    __SIMT_ATOMICS_OF(prefix, ulong, "u", "64", "l") \
    __SIMT_ATOMIC(prefix##xchg, "exch.b32", float, "f")

__SIMT_ATOMICS(atomic_)
__SIMT_ATOMICS(atom_)
