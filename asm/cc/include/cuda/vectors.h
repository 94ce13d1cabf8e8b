/* The vector types and their makers. Those of two and four elements are aligned to their size, up to 16 bytes. */
#define __SIMT_VECTORS_BUT_3(name, T) \
    struct name##1 { T x; }; \
    struct __align__(2 * sizeof(T)) name##2 { T x, y; }; \
    struct __align__(sizeof(T) < 8 ? 4 * sizeof(T) : 16) name##4 { T x, y, z, w; }; \
    constexpr name##1 make_##name##1(T x) { return {x}; } \
    constexpr name##2 make_##name##2(T x, T y) { return {x, y}; } \
    constexpr name##3 make_##name##3(T x, T y, T z) { return {x, y, z}; } \
    constexpr name##4 make_##name##4(T x, T y, T z, T w) { return {x, y, z, w}; }
#define __SIMT_VECTORS(name, T) struct name##3 { T x, y, z; }; __SIMT_VECTORS_BUT_3(name, T)

__SIMT_VECTORS(char, signed char)
__SIMT_VECTORS(uchar, unsigned char)
__SIMT_VECTORS(short, short)
__SIMT_VECTORS(ushort, unsigned short)
__SIMT_VECTORS(int, int)
__SIMT_VECTORS_BUT_3(uint, unsigned)
__SIMT_VECTORS(long, long)
__SIMT_VECTORS(ulong, unsigned long)
__SIMT_VECTORS(longlong, long long)
__SIMT_VECTORS(ulonglong, unsigned long long)
__SIMT_VECTORS(float, float)
__SIMT_VECTORS(double, double)
