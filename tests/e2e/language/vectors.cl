// OpenCL C: vectors, address spaces and the places where C differs from C++.
#include "check.h"
#pragma OPENCL EXTENSION cl_khr_fp64 : enable

typedef struct { float4 position; int id; } Particle;
struct class { int new, this; };
enum state { IDLE, BUSY };
__constant float4 axes[2] = {(float4)(1, 0, 0, 0), {0, 1, 0, 0}};
constant int sparse[6] = {[1] = 10, [4] = 40, 50};

float4 scale(float4 v, float s) { return v * s; }
void clear(__private int *p, size_t n) { while (n--) p[n] = 0; }
static inline int first(__local const int *p) { return *p; }

PART(swizzles)
{
    int4 v = (int4)(1, 2, 3, 4) * one;
    int8 w = (int8)(v.wzyx, v.lo, 9, 10);
    CHECK(w.s0 == 4 && w.s5 == 2 && w.hi.hi.y == 10 && w.even.z == 1 && w.odd.s3 == 10 && w.s76.x == 10);
    v.xw = v.wx;
    v.yz += (int2)(10, 20);
    CHECK(v.x == 4 && v.y == 12 && v.z == 23 && v.w == 1);
    v = v.yzwx;
    v.lo.y++;
    v.hi = 7;
    CHECK(v.x == 12 && v.y == 24 && v.z == 7 && v.w == 7);
    int16 big = (int16)(w, w + 100);
    float3 three = (float3)(1.0f, (float2)(2));
    CHECK(big.sF == 110 && big.sa == 102 && sizeof three == 16 && vec_step(three) == 4 && three.z == 2 && (int4)(5).z == 5);
}

PART(operators)
{
    uchar4 bytes = (uchar4)(250, 1, 2, 3) + (uchar)(10 * one);
    CHECK(bytes.x == 4 && (bytes << 9).y == 22 && (~bytes).x == 251 && (one << 33) == 2);
    float4 a = (float4)(1, 2, 3, 4), b = 5 - a;
    int4 less = a < b;
    long2 wide = (double2)(1, 2) == 2;
    CHECK(less.x == -1 && less.z == 0 && wide.y == -1 && (!less).w == -1 && (less && (int4)(0, 2, 2, 2)).y == -1);
    float4 chosen = less ? a : -b;
    CHECK(chosen.y == 2 && chosen.z == -2 && any(less) && !all(less) && scale(a, 2).w == 8 && (one ? a : b).x == 1);
    a *= b;
    a /= 2;
    int2 counter = 0;
    CHECK(a.y == 3 && (counter++).x == 0 && (++counter).y == 2);
    CHECK(as_uint(1.0f) == 0x3F800000 && as_uchar4(0x01020304 * one).x == 4 && as_int2(1L << 32).y == 1 && as_float4((int4)0).z == 0);
    CHECK(convert_int4(a * 1.9f).x == 3 && convert_uchar4_sat((int4)(300, -4, 7, 0)).x == 255 && convert_int_rte(2.5f) == 2);
    CHECK(fmax(a, 2.5f).x == 2.5f && clamp((int2)(-5, 50), 0, 9).y == 9 && isnan((float2)(NAN, 1)).x == -1 && dot(a, axes[one]) == 3);
    float4 whole, part = fract((float4)(1.25f, 2.5f, 3, 4), &whole);
    CHECK(part.y == 0.5f && whole.y == 2 && select(a, b, less).x == 4 && min((uint2)(1, 9), 5u).y == 5);
}

TEST
{
    RUN(swizzles);
    RUN(operators);
    __local int shared[4];
    int own[4] = {1, 2, 3, 4};
    shared[0] = 8;
    clear(own, 2);
    void *untyped = own;
    int *typed = untyped;
    vstore2(vload2(1, typed), 1, shared);
    CHECK(first(shared) == 8 && own[1] == 0 && shared[3] == 4 && sparse[one] == 10 && sparse[5] == 50 && sparse[2] == 0);
    Particle particle = {.id = 3, .position = (float4)(2)};
    struct class class = {1, 2};
    enum state state = 1;
    state++;
    particle = (Particle){particle.position + 1, 4};
    CHECK(particle.position.w == 3 && sizeof particle == 32 && class.this == 2 && state == 2 && sizeof 'a' == 4);
}
