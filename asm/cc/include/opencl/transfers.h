/* Vector loads and stores, the half storage format, and copies by a whole work-group. */
struct __attribute__((kind("f16"))) half {
    ushort bits;
};

float vload_half(size_t offset, const half *p)
{
    float r;
    asm("cvt.f32.f16 %0, %1;" : "=f"(r) : "h"(p[offset].bits));
    return r;
}

#define __SIMT_STORE_HALF(suffix, mode) \
    void vstore_half##suffix(float x, size_t offset, half *p) \
    { \
        asm("cvt" mode ".f16.f32 %0, %1;" : "=h"(p[offset].bits) : "f"(x)); \
    } \
    void vstore_half##suffix(double x, size_t offset, half *p) \
    { \
        asm("cvt" mode ".f16.f64 %0, %1;" : "=h"(p[offset].bits) : "d"(x)); \
    }

__SIMT_STORE_HALF(, ".rn")
__SIMT_STORE_HALF(_rte, ".rn")
__SIMT_STORE_HALF(_rtz, ".rz")
__SIMT_STORE_HALF(_rtp, ".rp")
__SIMT_STORE_HALF(_rtn, ".rm")

#define __SIMT_STORE_HALVES(name, N, stride, suffix) \
    template <class T> void name##N##suffix(__vector<T, N> v, size_t offset, half *p) \
    { \
        for (int i = 0; i < N; i++) \
            vstore_half##suffix(v[i], offset * stride + i, p); \
    }

#define __SIMT_HALVES(load, store, N, stride) \
    float##N load##N(size_t offset, const half *p) \
    { \
        float##N v; \
        for (int i = 0; i < N; i++) \
            v[i] = vload_half(offset * stride + i, p); \
        return v; \
    } \
    __SIMT_STORE_HALVES(store, N, stride, ) \
    __SIMT_STORE_HALVES(store, N, stride, _rte) \
    __SIMT_STORE_HALVES(store, N, stride, _rtz) \
    __SIMT_STORE_HALVES(store, N, stride, _rtp) \
    __SIMT_STORE_HALVES(store, N, stride, _rtn)

#define __SIMT_TRANSFERS(N, aligned_stride) \
    template <class T> __vector<T, N> vload##N(size_t offset, const T *p) \
    { \
        __vector<T, N> v; \
        for (int i = 0; i < N; i++) \
            v[i] = p[offset * N + i]; \
        return v; \
    } \
    template <class T> void vstore##N(__vector<T, N> v, size_t offset, T *p) \
    { \
        for (int i = 0; i < N; i++) \
            p[offset * N + i] = v[i]; \
    } \
    __SIMT_HALVES(vload_half, vstore_half, N, N) \
    __SIMT_HALVES(vloada_half, vstorea_half, N, aligned_stride)

__SIMT_TRANSFERS(2, 2)
__SIMT_TRANSFERS(3, 4)
__SIMT_TRANSFERS(4, 4)
__SIMT_TRANSFERS(8, 8)
__SIMT_TRANSFERS(16, 16)

/* A copy is made at once, so waiting for it is a barrier. */
typedef uint event_t;

namespace __simt {

template <class T> void copy_together(T *to, size_t to_stride, const T *from, size_t from_stride, size_t count)
{
    size_t rank = (get_local_id(2) * get_local_size(1) + get_local_id(1)) * get_local_size(0) + get_local_id(0);
    for (size_t i = rank; i < count; i += get_local_size(0) * get_local_size(1) * get_local_size(2))
        to[i * to_stride] = from[i * from_stride];
}

}

/* The stride belongs to the side that is in global memory. */
template <class T> event_t async_work_group_strided_copy(T *to, const T *from, size_t count, size_t stride,
    event_t event)
{
    bool gathers;
    asm("isspacep.shared %0, %1;" : "=b"(gathers) : "l"(to));
    __simt::copy_together(to, gathers ? 1 : stride, from, gathers ? stride : 1, count);
    return event;
}

template <class T> event_t async_work_group_copy(T *to, const T *from, size_t count, event_t event)
{
    __simt::copy_together(to, 1, from, 1, count);
    return event;
}

void wait_group_events(int, event_t *) { barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE); }
void prefetch(const void *, size_t) {}
