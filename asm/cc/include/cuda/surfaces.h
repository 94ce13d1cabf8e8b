/* Surface reads and writes. The x coordinate counts bytes. */
typedef unsigned long long cudaSurfaceObject_t __attribute__((kind("surface")));
enum cudaSurfaceBoundaryMode { cudaBoundaryModeZero, cudaBoundaryModeClamp, cudaBoundaryModeTrap };
#define cudaSurfaceType1D 1
#define cudaSurfaceType2D 2
#define cudaSurfaceType3D 3
#define cudaSurfaceType1DLayered 0xF1
#define cudaSurfaceType2DLayered 0xF2

template <class T, int dimensions = 1> struct __attribute__((kind("surface"),
    replaced_by("cudaSurfaceObject_t"))) surface {
    cudaSurfaceObject_t handle;
    operator cudaSurfaceObject_t() const { return handle; }
};

/* The data are operands 0 to 3, the handle is 4, and the coordinates follow. */
#define __SIMT_SULD(geometry, type, boundary, data, constraint, V, place, inputs) \
    { \
        V v[4]; \
        asm volatile("suld.b" geometry type boundary " " data ", " place ";" \
                     : "=" constraint(v[0]), "=" constraint(v[1]), "=" constraint(v[2]), "=" constraint(v[3]) \
                     : "l"(object), __SIMT_LIST inputs : "memory"); \
        value = *(T *)v; \
    }
#define __SIMT_SUST(geometry, type, boundary, data, constraint, V, place, inputs) \
    { \
        V v[4] = {}; \
        *(T *)v = value; \
        asm volatile("sust.b" geometry type boundary " " place ", " data ";" \
                     : : constraint(v[0]), constraint(v[1]), constraint(v[2]), constraint(v[3]), "l"(object), \
                         __SIMT_LIST inputs); \
    }

#define __SIMT_BY_SIZE(ACCESS, geometry, boundary, place, inputs) \
    { \
        if constexpr (sizeof(T) == 1) \
            ACCESS(geometry, ".b8", boundary, "{%0}", "h", unsigned short, place, inputs) \
        else if constexpr (sizeof(T) == 2) \
            ACCESS(geometry, ".b16", boundary, "{%0}", "h", unsigned short, place, inputs) \
        else if constexpr (sizeof(T) == 4) \
            ACCESS(geometry, ".b32", boundary, "{%0}", "r", unsigned, place, inputs) \
        else if constexpr (sizeof(T) == 8) \
            ACCESS(geometry, ".v2.b32", boundary, "{%0, %1}", "r", unsigned, place, inputs) \
        else \
            ACCESS(geometry, ".v4.b32", boundary, "{%0, %1, %2, %3}", "r", unsigned, place, inputs) \
    }

#define __SIMT_BY_MODE(ACCESS, geometry, place, inputs) \
    if (mode == cudaBoundaryModeZero) \
        __SIMT_BY_SIZE(ACCESS, geometry, ".zero", place, inputs) \
    else if (mode == cudaBoundaryModeClamp) \
        __SIMT_BY_SIZE(ACCESS, geometry, ".clamp", place, inputs) \
    else \
        __SIMT_BY_SIZE(ACCESS, geometry, ".trap", place, inputs)

#define __SIMT_SURFACE(name, geometry, parameters, arguments, place, inputs) \
    template <class T> \
    T name##read(cudaSurfaceObject_t object, __SIMT_LIST parameters, \
        cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap) \
    { \
        T value; \
        __SIMT_BY_MODE(__SIMT_SULD, geometry, place, inputs) \
        return value; \
    } \
    template <class T> \
    void name##read(T *value, cudaSurfaceObject_t object, __SIMT_LIST parameters, \
        cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap) \
    { \
        *value = name##read<T>(object, __SIMT_LIST arguments, mode); \
    } \
    template <class T> \
    void name##write(T value, cudaSurfaceObject_t object, __SIMT_LIST parameters, \
        cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap) \
    { \
        __SIMT_BY_MODE(__SIMT_SUST, geometry, place, inputs) \
    }

__SIMT_SURFACE(surf1D, ".1d", (int x), (x), "[%4, {%5}]", ("r"(x)))
__SIMT_SURFACE(surf2D, ".2d", (int x, int y), (x, y), "[%4, {%5, %6}]", ("r"(x), "r"(y)))
__SIMT_SURFACE(surf3D, ".3d", (int x, int y, int z), (x, y, z), "[%4, {%5, %6, %7, %7}]", ("r"(x), "r"(y), "r"(z)))
__SIMT_SURFACE(surf1DLayered, ".a1d", (int x, int layer), (x, layer), "[%4, {%5, %6}]", ("r"(layer), "r"(x)))
__SIMT_SURFACE(surf2DLayered, ".a2d", (int x, int y, int layer), (x, y, layer), "[%4, {%5, %6, %7, %7}]",
    ("r"(layer), "r"(x), "r"(y)))
