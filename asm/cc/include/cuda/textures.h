/* Texture fetches, through objects and through the references that CUDA 12 retired. */
#include <cuda/vectors.h>

typedef unsigned long long cudaTextureObject_t __attribute__((kind("texture")));
enum cudaTextureReadMode { cudaReadModeElementType, cudaReadModeNormalizedFloat };
#define cudaTextureType1D 1
#define cudaTextureType2D 2
#define cudaTextureType3D 3
#define cudaTextureTypeCubemap 12
#define cudaTextureType1DLayered 0xF1
#define cudaTextureType2DLayered 0xF2

template <class T, int dimensions = 1, cudaTextureReadMode mode = cudaReadModeElementType>
struct __attribute__((kind("texture"), replaced_by("cudaTextureObject_t"))) texture {
    cudaTextureObject_t handle;
};

namespace __simt {

/* A texel's element, how many of them it has, and its type when read as normalised floats. */
template <class T> struct texel {
    typedef T element;
    typedef float normalised;
    static constexpr int count = 1;
};

#define __SIMT_TEXEL(name, n) \
    template <> struct texel<name##n> { \
        typedef decltype(name##n::x) element; \
        typedef float##n normalised; \
        static constexpr int count = n; \
    };
#define __SIMT_TEXELS(name) __SIMT_TEXEL(name, 1) __SIMT_TEXEL(name, 2) __SIMT_TEXEL(name, 4)

__SIMT_TEXELS(char)
__SIMT_TEXELS(uchar)
__SIMT_TEXELS(short)
__SIMT_TEXELS(ushort)
__SIMT_TEXELS(int)
__SIMT_TEXELS(uint)
__SIMT_TEXELS(float)

template <class T, cudaTextureReadMode mode> struct fetched { typedef T type; };
template <class T> struct fetched<T, cudaReadModeNormalizedFloat> { typedef typename texel<T>::normalised type; };

}

#define __SIMT_TEX(text, constraint, V, operands, inputs) \
    { \
        V v[4]; \
        asm volatile(text " {%0, %1, %2, %3}, " operands ";" \
                     : "=" constraint(v[0]), "=" constraint(v[1]), "=" constraint(v[2]), "=" constraint(v[3]) \
                     : "l"(object), __SIMT_LIST inputs); \
        for (int i = 0; i < __simt::texel<T>::count; i++) \
            ((E *)&result)[i] = (E)v[i]; \
    }

#define __SIMT_FETCH(name, text, coordinate, parameters, arguments, operands, inputs) \
    template <class T> T name(cudaTextureObject_t object, __SIMT_LIST parameters) \
    { \
        typedef typename __simt::texel<T>::element E; \
        T result; \
        if constexpr (__is_same(E, float)) \
            __SIMT_TEX(text ".v4.f32" coordinate, "f", float, operands, inputs) \
        else if constexpr ((E)-1 < 0) \
            __SIMT_TEX(text ".v4.s32" coordinate, "r", int, operands, inputs) \
        else \
            __SIMT_TEX(text ".v4.u32" coordinate, "r", unsigned, operands, inputs) \
        return result; \
    } \
    template <class T> void name(T *result, cudaTextureObject_t object, __SIMT_LIST parameters) \
    { \
        *result = name<T>(object, __SIMT_LIST arguments); \
    } \
    template <class T, int dimensions, cudaTextureReadMode mode> \
    typename __simt::fetched<T, mode>::type name(const texture<T, dimensions, mode> &reference, \
        __SIMT_LIST parameters) \
    { \
        return name<typename __simt::fetched<T, mode>::type>(reference.handle, __SIMT_LIST arguments); \
    }

__SIMT_FETCH(tex1Dfetch, "tex.1d", ".s32", (int x), (x), "[%4, {%5}]", ("r"(x)))
__SIMT_FETCH(tex1D, "tex.1d", ".f32", (float x), (x), "[%4, {%5}]", ("f"(x)))
__SIMT_FETCH(tex2D, "tex.2d", ".f32", (float x, float y), (x, y), "[%4, {%5, %6}]", ("f"(x), "f"(y)))
__SIMT_FETCH(tex3D, "tex.3d", ".f32", (float x, float y, float z), (x, y, z), "[%4, {%5, %6, %7, %7}]", ("f"(x),
    "f"(y), "f"(z)))
__SIMT_FETCH(texCubemap, "tex.cube", ".f32", (float x, float y, float z), (x, y, z), "[%4, {%5, %6, %7, %7}]",
    ("f"(x), "f"(y), "f"(z)))
__SIMT_FETCH(tex1DLayered, "tex.a1d", ".f32", (float x, int layer), (x, layer), "[%4, {%5, %6}]", ("r"(layer), "f"(x)))
__SIMT_FETCH(tex2DLayered, "tex.a2d", ".f32", (float x, float y, int layer), (x, y, layer), "[%4, {%5, %6, %7, %7}]",
             ("r"(layer), "f"(x), "f"(y)))
__SIMT_FETCH(tex1DLod, "tex.level.1d", ".f32", (float x, float level), (x, level), "[%4, {%5}], %6", ("f"(x),
    "f"(level)))
__SIMT_FETCH(tex2DLod, "tex.level.2d", ".f32", (float x, float y, float level), (x, y, level), "[%4, {%5, %6}], %7",
             ("f"(x), "f"(y), "f"(level)))
__SIMT_FETCH(tex3DLod, "tex.level.3d", ".f32", (float x, float y, float z, float level), (x, y, z, level),
             "[%4, {%5, %6, %7, %7}], %8", ("f"(x), "f"(y), "f"(z), "f"(level)))

namespace __simt {
__SIMT_FETCH(gather_r, "tld4.r.2d", ".f32", (float x, float y), (x, y), "[%4, {%5, %6}]", ("f"(x), "f"(y)))
__SIMT_FETCH(gather_g, "tld4.g.2d", ".f32", (float x, float y), (x, y), "[%4, {%5, %6}]", ("f"(x), "f"(y)))
__SIMT_FETCH(gather_b, "tld4.b.2d", ".f32", (float x, float y), (x, y), "[%4, {%5, %6}]", ("f"(x), "f"(y)))
__SIMT_FETCH(gather_a, "tld4.a.2d", ".f32", (float x, float y), (x, y), "[%4, {%5, %6}]", ("f"(x), "f"(y)))
}

template <class T> T tex2Dgather(cudaTextureObject_t object, float x, float y, int channel = 0)
{
    if (channel < 2)
        return channel ? __simt::gather_g<T>(object, x, y) : __simt::gather_r<T>(object, x, y);
    return channel == 2 ? __simt::gather_b<T>(object, x, y) : __simt::gather_a<T>(object, x, y);
}
