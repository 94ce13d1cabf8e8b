/* What every CUDA file sees unasked. All but the essentials is read only when one of its names appears. */
#include <c_prelude.h>

struct uint3 {
    unsigned x, y, z;
};

struct dim3 {
    unsigned x, y, z;
    constexpr dim3(unsigned vx = 1, unsigned vy = 1, unsigned vz = 1) : x(vx), y(vy), z(vz) {}
    constexpr dim3(uint3 v) : x(v.x), y(v.y), z(v.z) {}
    constexpr operator uint3() const { return uint3{x, y, z}; }
};

extern const uint3 threadIdx __attribute__((special_register("tid")));
extern const uint3 blockIdx __attribute__((special_register("ctaid")));
extern const dim3 blockDim __attribute__((special_register("ntid")));
extern const dim3 gridDim __attribute__((special_register("nctaid")));
constexpr int warpSize = 32;

void __syncthreads() { asm volatile("bar.sync 0;"); }

#define CUDART_VERSION 12000
#define CUDA_VERSION CUDART_VERSION
#define __CUDACC_VER_MAJOR__ 12
#define __CUDACC_VER_MINOR__ 0

#pragma simt provides "cuda/vectors.h" make_* char1 char2 char3 char4 uchar1 uchar2 uchar3 uchar4 short1 short2 short3 \
    short4 ushort1 ushort2 ushort3 ushort4 int1 int2 int3 int4 uint1 uint2 uint4 long1 long2 long3 long4 ulong1 ulong2 \
    ulong3 ulong4 longlong* ulonglong* float1 float2 float3 float4 double1 double2 double3 double4
#pragma simt provides "cuda/min_max.h" min max umin umax llmin llmax ullmin ullmax abs labs llabs
#pragma simt provides "cuda/atomics.h" atomic*
#pragma simt provides "cuda/scoped_atomics.h" atomicAdd_* atomicSub_* atomicMin_* atomicMax_* atomicAnd_* atomicOr_* \
    atomicXor_* atomicExch_* atomicInc_* atomicDec_* atomicCAS_*
#pragma simt provides "cuda/warp.h" __shfl* __ballot* __all* __any* __uni_sync __match_* __reduce_* __activemask \
    __syncwarp __syncthreads_*
#pragma simt provides "cuda/system.h" __threadfence* clock clock_t clock64 __nanosleep __trap __brkpt __isGlobal \
    __isShared __isConstant __isLocal __cvta_* __builtin_assume* __assume __builtin_unreachable malloc free new delete \
    memcpy memset assert __assertfail
#pragma simt provides "cuda/cache_hints.h" __ld* __stwb __stcg __stcs __stwt
#pragma simt provides "cuda/integers.h" __popc* __clz* __ffs* __fns __brev* __byte_perm __funnelshift_* __mul* __umul* \
    __sad __usad __hadd __rhadd __uhadd __urhadd __dp2a* __dp4a __builtin_popcount* __builtin_clz* __builtin_ctz*
#pragma simt provides "cuda/packed.h" __vabs* __vadd* __vavg* __vcmp* __vhadd* __vmax* __vmin* __vneg* __vsad* __vset* \
    __vsub*
#pragma simt provides "cuda/floats.h" __fadd_* __fsub_* __fmul_* __fmaf_* __fma_* __fdiv* fdividef __frcp_* __fsqrt_* \
    __frsqrt_rn __dadd_* __dsub_* __dmul_* __ddiv_* __drcp_* __dsqrt_* __expf __exp10f __logf __log2f __log10f __powf \
    __sinf __cosf __tanf __tanhf __sincosf __saturatef __float* __double* __int* __uint* __ll2* __ull2* \
    __longlong_as_double __hiloint2double
#pragma simt provides "cuda/textures.h" tex1D* tex2D* tex3D* texCubemap* texture cudaTexture* cudaReadMode*
#pragma simt provides "cuda/surfaces.h" surf1D* surf2D* surf3D* surface cudaSurface* cudaBoundaryMode*
#pragma simt provides "math/bessel.h" j0 j0f j1 j1f jn jnf y0 y0f y1 y1f yn ynf cyl_bessel_*
#pragma simt provides "stdint.h" int8_t int16_t int32_t int64_t uint8_t uint16_t uint32_t uint64_t intptr_t uintptr_t \
    int_fast* uint_fast* int_least* uint_least* intmax_t uintmax_t INT8_* INT16_* INT32_* INT64_* UINT8_* UINT16_* \
    UINT32_* UINT64_* SIZE_MAX ssize_t u_int* u_char u_short u_long \
    off_t float_t double_t EXIT_SUCCESS EXIT_FAILURE PRId* PRIi* PRIu* PRIx* PRIX*
#pragma simt provides "limits" numeric_limits
#pragma simt provides "type_traits" is_same* is_integral* is_floating_point* is_arithmetic* is_signed* is_unsigned* \
    is_pointer* enable_if* conditional* common_type* remove_* decay* make_signed* make_unsigned* integral_constant \
    bool_constant true_type false_type void_t declval
#pragma simt provides "utility" make_pair swap move forward
#pragma simt provides "cuda_fp16.h" __half*
#pragma simt provides "cuda_bf16.h" __nv_bfloat16*
#pragma simt provides "cuda/host_types.h" cudaPitchedPtr cudaExtent cudaPos CUtexObject CUsurfObject cufftReal \
    cufftDouble* cufftComplex
#pragma simt provides "cuda/short_math.h" hrcp hsqrt hrsqrt hexp* hlog* hsin hcos htanh hfloor hceil htrunc hrint \
    h2rcp h2sqrt h2rsqrt h2exp* h2log* h2sin h2cos h2tanh h2floor h2ceil h2trunc h2rint

namespace std {
using ::ptrdiff_t;
using ::printf;
using ::size_t;
typedef decltype(nullptr) nullptr_t;
}
namespace cuda {
namespace std = ::std;
}
