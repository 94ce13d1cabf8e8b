/* What every OpenCL C file sees unasked. All but the essentials is read only when one of its names appears. */
#include <c_prelude.h>

typedef unsigned char uchar;
typedef long intptr_t;
typedef unsigned long uintptr_t;

#define __SIMT_VECTORS(T) \
    typedef __vector<T, 2> T##2; \
    typedef __vector<T, 3> T##3; \
    typedef __vector<T, 4> T##4; \
    typedef __vector<T, 8> T##8; \
    typedef __vector<T, 16> T##16;
#define __SIMT_FOR_INTEGERS(M) M(char) M(uchar) M(short) M(ushort) M(int) M(uint) M(long) M(ulong)
#define __SIMT_FOR_REALS(M) M(float) M(double)
#define __SIMT_EACH __attribute__((elementwise))
__SIMT_FOR_INTEGERS(__SIMT_VECTORS)
__SIMT_FOR_REALS(__SIMT_VECTORS)

#define CL_VERSION_1_0 100
#define CL_VERSION_1_1 110
#define CL_VERSION_1_2 120
#define __ENDIAN_LITTLE__ 1
#define __IMAGE_SUPPORT__ 1
#define cl_khr_fp64 1
#define cl_khr_byte_addressable_store 1
#define cl_khr_global_int32_base_atomics 1
#define cl_khr_global_int32_extended_atomics 1
#define cl_khr_local_int32_base_atomics 1
#define cl_khr_local_int32_extended_atomics 1
#define cl_khr_int64_base_atomics 1
#define cl_khr_int64_extended_atomics 1

#define __SIMT_WORK_ITEM(name, x, y, z, beyond) \
    size_t name(uint dimension) \
    { \
        uint along_x, along_y, along_z; \
        asm("mov.u32 %0, %%" x ";" : "=r"(along_x)); \
        asm("mov.u32 %0, %%" y ";" : "=r"(along_y)); \
        asm("mov.u32 %0, %%" z ";" : "=r"(along_z)); \
        return dimension == 0 ? along_x : dimension == 1 ? along_y : dimension == 2 ? along_z : beyond; \
    }

__SIMT_WORK_ITEM(get_local_id, "tid.x", "tid.y", "tid.z", 0)
__SIMT_WORK_ITEM(get_local_size, "ntid.x", "ntid.y", "ntid.z", 1)
__SIMT_WORK_ITEM(get_group_id, "ctaid.x", "ctaid.y", "ctaid.z", 0)
__SIMT_WORK_ITEM(get_num_groups, "nctaid.x", "nctaid.y", "nctaid.z", 1)
__SIMT_WORK_ITEM(get_global_offset, "envreg3", "envreg4", "envreg5", 0)
size_t get_global_size(uint d) { return get_num_groups(d) * get_local_size(d); }
size_t get_global_id(uint d) { return get_group_id(d) * get_local_size(d) + get_local_id(d) + get_global_offset(d); }

/* A launch that does not say has as many dimensions as its shape needs. */
uint get_work_dim()
{
    uint given;
    asm("mov.u32 %0, %%envreg6;" : "=r"(given));
    return given ? given : get_global_size(2) > 1 ? 3 : get_global_size(1) > 1 ? 2 : 1;
}

typedef uint cl_mem_fence_flags;
#define CLK_LOCAL_MEM_FENCE 1
#define CLK_GLOBAL_MEM_FENCE 2
void barrier(cl_mem_fence_flags) { asm volatile("bar.sync 0;"); }

void mem_fence(cl_mem_fence_flags flags)
{
    if (flags & CLK_GLOBAL_MEM_FENCE)
        asm volatile("membar.gl;");
    else
        asm volatile("membar.cta;");
}

void read_mem_fence(cl_mem_fence_flags flags) { mem_fence(flags); }
void write_mem_fence(cl_mem_fence_flags flags) { mem_fence(flags); }

#pragma simt provides "opencl/integers.h" abs abs_diff add_sat sub_sat hadd rhadd clz popcount mad_hi mad_sat mul_hi \
    rotate upsample mad24 mul24
#pragma simt provides "opencl/common.h" min max clamp mad mix step smoothstep sign degrees radians
#pragma simt provides "opencl/math.h" acospi asinpi atanpi atan2pi tanpi fract maxmag minmag pown powr rootn native_* \
    half_*
#pragma simt provides "opencl/geometry.h" dot cross distance length normalize fast_*
#pragma simt provides "opencl/relations.h" isequal isnotequal isgreater* isless* isordered isunordered any all \
    bitselect select shuffle shuffle2
#pragma simt provides "opencl/conversions.h" convert_*
#pragma simt provides "opencl/transfers.h" vload* vstore* half async_work_group_* wait_group_events event_t prefetch
#pragma simt provides "opencl/atomics.h" atomic_* atom_*
#pragma simt provides "opencl/images.h" image1d_* image2d_* image3d_t sampler_t read_image* write_image* get_image_* \
    CLK_NORMALIZED_* CLK_ADDRESS_* CLK_FILTER_*
