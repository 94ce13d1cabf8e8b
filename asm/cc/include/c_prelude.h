/* What CUDA C and OpenCL C have in common. */
typedef unsigned long size_t;
typedef long ptrdiff_t;
typedef unsigned short ushort;
typedef unsigned int uint;
typedef unsigned long ulong;

#define NULL 0
#define offsetof(type, member) __builtin_offsetof(type, member)

/* Functions that are one instruction. `out` and `in` are asm constraints. */
#define __SIMT_ASM1(result, name, text, out, type, in) \
    result name(type a) { result r; asm(text " %0, %1;" : "=" out(r) : in(a)); return r; }
#define __SIMT_ASM2(result, name, text, out, type, in) \
    result name(type a, type b) { result r; asm(text " %0, %1, %2;" : "=" out(r) : in(a), in(b)); return r; }
#define __SIMT_ASM3(result, name, text, out, type, in) \
    result name(type a, type b, type c) { result r; asm(text " %0, %1, %2, %3;" : "=" out(r) : in(a), in(b), in(c)); return r; }

extern "C" int printf(const char *, ...) asm("vprintf");
