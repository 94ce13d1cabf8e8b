/* Integer intrinsics. */
__SIMT_ASM1(int, __popc, "popc.b32", "r", unsigned, "r")
__SIMT_ASM1(int, __popcll, "popc.b64", "r", unsigned long long, "l")
__SIMT_ASM1(int, __clz, "clz.b32", "r", int, "r")
__SIMT_ASM1(int, __clzll, "clz.b64", "r", long long, "l")
__SIMT_ASM1(unsigned, __brev, "brev.b32", "r", unsigned, "r")
__SIMT_ASM1(unsigned long long, __brevll, "brev.b64", "l", unsigned long long, "l")
int __ffs(int x) { return 32 - __clz(x & -(unsigned)x); }
int __ffsll(long long x) { return 64 - __clzll(x & -(unsigned long long)x); }
__SIMT_ASM3(unsigned, __fns, "fns.b32", "r", unsigned, "r")

int __builtin_popcount(unsigned x) { return __popc(x); }
int __builtin_popcountll(unsigned long long x) { return __popcll(x); }
int __builtin_clz(unsigned x) { return __clz(x); }
int __builtin_clzll(unsigned long long x) { return __clzll(x); }
int __builtin_ctz(unsigned x) { return __clz(__brev(x)); }
int __builtin_ctzll(unsigned long long x) { return __clzll(__brevll(x)); }

__SIMT_ASM2(int, __mulhi, "mul.hi.s32", "r", int, "r")
__SIMT_ASM2(unsigned, __umulhi, "mul.hi.u32", "r", unsigned, "r")
__SIMT_ASM2(long long, __mul64hi, "mul.hi.s64", "l", long long, "l")
__SIMT_ASM2(unsigned long long, __umul64hi, "mul.hi.u64", "l", unsigned long long, "l")
__SIMT_ASM2(int, __mul24, "mul24.lo.s32", "r", int, "r")
__SIMT_ASM2(unsigned, __umul24, "mul24.lo.u32", "r", unsigned, "r")
__SIMT_ASM3(unsigned, __sad, "sad.s32", "r", int, "r")
__SIMT_ASM3(unsigned, __usad, "sad.u32", "r", unsigned, "r")

int __hadd(int a, int b) { return (a & b) + ((a ^ b) >> 1); }
int __rhadd(int a, int b) { return (a | b) - ((a ^ b) >> 1); }
unsigned __uhadd(unsigned a, unsigned b) { return (a & b) + ((a ^ b) >> 1); }
unsigned __urhadd(unsigned a, unsigned b) { return (a | b) - ((a ^ b) >> 1); }

unsigned __byte_perm(unsigned a, unsigned b, unsigned selector)
{
    unsigned r;
    asm("prmt.b32 %0, %1, %2, %3;" : "=r"(r) : "r"(a), "r"(b), "r"(selector & 0x7777));
    return r;
}

__SIMT_ASM3(unsigned, __funnelshift_l, "shf.l.wrap.b32", "r", unsigned, "r")
__SIMT_ASM3(unsigned, __funnelshift_lc, "shf.l.clamp.b32", "r", unsigned, "r")
__SIMT_ASM3(unsigned, __funnelshift_r, "shf.r.wrap.b32", "r", unsigned, "r")
__SIMT_ASM3(unsigned, __funnelshift_rc, "shf.r.clamp.b32", "r", unsigned, "r")

__SIMT_ASM3(int, __dp4a, "dp4a.s32.s32", "r", int, "r")
__SIMT_ASM3(unsigned, __dp4a, "dp4a.u32.u32", "r", unsigned, "r")
__SIMT_ASM3(int, __dp2a_lo, "dp2a.lo.s32.s32", "r", int, "r")
__SIMT_ASM3(unsigned, __dp2a_lo, "dp2a.lo.u32.u32", "r", unsigned, "r")
__SIMT_ASM3(int, __dp2a_hi, "dp2a.hi.s32.s32", "r", int, "r")
__SIMT_ASM3(unsigned, __dp2a_hi, "dp2a.hi.u32.u32", "r", unsigned, "r")
