/* Loads and stores with a cache hint, for any type. They move as much at once as its alignment allows. */
namespace __simt {

template <int bytes> struct unit;
template <> struct unit<1> { unsigned char x; };
template <> struct unit<2> { unsigned short x; };
template <> struct unit<4> { unsigned x; };
template <> struct alignas(8) unit<8> { unsigned x, y; };
template <> struct alignas(16) unit<16> { unsigned x, y, z, w; };

template <class T> struct units {
    static constexpr int bytes = alignof(T) < 16 ? alignof(T) : 16, count = sizeof(T) / bytes;
    unit<bytes> parts[count];
};

}

#define __SIMT_HINTED_LOAD(name, qualifier, ld) \
    template <class T> T name(const T *address) \
    { \
        typedef __simt::units<T> U; \
        U value; \
        for (int i = 0; i < U::count; i++) { \
            auto &v = value.parts[i]; \
            const char *p = (const char *)address + i * U::bytes; \
            if constexpr (U::bytes == 1) \
                asm qualifier(ld ".u8 %0, [%1];" : "=h"(v.x) : "l"(p)); \
            else if constexpr (U::bytes == 2) \
                asm qualifier(ld ".u16 %0, [%1];" : "=h"(v.x) : "l"(p)); \
            else if constexpr (U::bytes == 4) \
                asm qualifier(ld ".u32 %0, [%1];" : "=r"(v.x) : "l"(p)); \
            else if constexpr (U::bytes == 8) \
                asm qualifier(ld ".u64 %0, [%1];" : "=l"(*(unsigned long *)&v) : "l"(p)); \
            else \
                asm qualifier(ld ".v4.u32 {%0, %1, %2, %3}, [%4];" : "=r"(v.x), "=r"(v.y), "=r"(v.z), "=r"(v.w) \
                    : "l"(p)); \
        } \
        return *(T *)&value; \
    }

#define __SIMT_HINTED_STORE(name, st) \
    template <class T, class V> void name(T *address, V given) \
    { \
        typedef __simt::units<T> U; \
        T value = given; \
        for (int i = 0; i < U::count; i++) { \
            auto &v = ((U *)&value)->parts[i]; \
            char *p = (char *)address + i * U::bytes; \
            if constexpr (U::bytes == 1) \
                asm volatile(st ".u8 [%0], %1;" : : "l"(p), "h"(v.x)); \
            else if constexpr (U::bytes == 2) \
                asm volatile(st ".u16 [%0], %1;" : : "l"(p), "h"(v.x)); \
            else if constexpr (U::bytes == 4) \
                asm volatile(st ".u32 [%0], %1;" : : "l"(p), "r"(v.x)); \
            else if constexpr (U::bytes == 8) \
                asm volatile(st ".u64 [%0], %1;" : : "l"(p), "l"(*(unsigned long *)&v)); \
            else \
                asm volatile(st ".v4.u32 [%0], {%1, %2, %3, %4};" : : "l"(p), "r"(v.x), "r"(v.y), "r"(v.z), "r"(v.w)); \
        } \
    }

__SIMT_HINTED_LOAD(__ldg, , "ld.global.nc")
__SIMT_HINTED_LOAD(__ldca, volatile, "ld.global.ca")
__SIMT_HINTED_LOAD(__ldcg, volatile, "ld.global.cg")
__SIMT_HINTED_LOAD(__ldcs, volatile, "ld.global.cs")
__SIMT_HINTED_LOAD(__ldlu, volatile, "ld.global.lu")
__SIMT_HINTED_LOAD(__ldcv, volatile, "ld.global.cv")
__SIMT_HINTED_STORE(__stwb, "st.global.wb")
__SIMT_HINTED_STORE(__stcg, "st.global.cg")
__SIMT_HINTED_STORE(__stcs, "st.global.cs")
__SIMT_HINTED_STORE(__stwt, "st.global.wt")
