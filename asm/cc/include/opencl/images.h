/* Images. The machine fetches single texels; addressing and filtering are done here, as section 8.2 of the OpenCL
 * 1.2 specification gives them, so a sampler is just its bits. */
#include <math/basic.h>

typedef uint sampler_t __attribute__((kind("sampler")));
#define CLK_NORMALIZED_COORDS_FALSE 0
#define CLK_NORMALIZED_COORDS_TRUE 1
#define CLK_ADDRESS_NONE 0
#define CLK_ADDRESS_CLAMP_TO_EDGE 2
#define CLK_ADDRESS_CLAMP 4
#define CLK_ADDRESS_REPEAT 6
#define CLK_ADDRESS_MIRRORED_REPEAT 8
#define CLK_FILTER_NEAREST 0x10
#define CLK_FILTER_LINEAR 0x20

#define __SIMT_IMAGE_QUERY(name, field) \
    template <class Image> int get_image_##name(Image image) \
    { \
        int r; \
        asm("txq." field ".b32 %0, [%1];" : "=r"(r) : "l"(image.handle)); \
        return r; \
    }

__SIMT_IMAGE_QUERY(width, "width")
__SIMT_IMAGE_QUERY(height, "height")
__SIMT_IMAGE_QUERY(depth, "depth")
__SIMT_IMAGE_QUERY(array_size, "array_size")
__SIMT_IMAGE_QUERY(channel_order, "channel_order")
__SIMT_IMAGE_QUERY(channel_data_type, "channel_data_type")

#define __SIMT_TEXEL_ACCESS(name, T, type, c, geometry, place) \
    void fetch(name image, const int *at, T *v) \
    { \
        asm volatile("tex" geometry ".v4" type ".s32 {%0, %1, %2, %3}, " place ";" \
                     : "=" c(v[0]), "=" c(v[1]), "=" c(v[2]), "=" c(v[3]) : "l"(image.handle), "r"(at[0]), \
                         "r"(at[1]), "r"(at[2])); \
    } \
    void write(name image, const int *at, T##4 v) \
    { \
        asm volatile("sust.p" geometry ".v4.b32.trap " place ", {%0, %1, %2, %3};" \
                     : : "r"(v.x), "r"(v.y), "r"(v.z), "r"(v.w), "l"(image.handle), "r"(at[0]), "r"(at[1]), \
                         "r"(at[2])); \
    }

/* A layer's index follows the coordinates. */
#define __SIMT_IMAGE(name, dimension_count, has_layers, geometry, place) \
    struct __attribute__((kind("texture"))) name { \
        ulong handle; \
        static constexpr int dimensions = dimension_count; \
        static constexpr bool is_layered = has_layers; \
    }; \
    namespace __simt { \
    __SIMT_TEXEL_ACCESS(name, float, ".f32", "f", geometry, place) \
    __SIMT_TEXEL_ACCESS(name, int, ".s32", "r", geometry, place) \
    __SIMT_TEXEL_ACCESS(name, uint, ".u32", "r", geometry, place) \
    }

__SIMT_IMAGE(image1d_t, 1, false, ".1d", "[%4, {%5}]")
__SIMT_IMAGE(image1d_buffer_t, 1, false, ".1d", "[%4, {%5}]")
__SIMT_IMAGE(image1d_array_t, 1, true, ".a1d", "[%4, {%6, %5}]")
__SIMT_IMAGE(image2d_t, 2, false, ".2d", "[%4, {%5, %6}]")
__SIMT_IMAGE(image2d_array_t, 2, true, ".a2d", "[%4, {%7, %5, %6, %6}]")
__SIMT_IMAGE(image3d_t, 3, false, ".3d", "[%4, {%5, %6, %7, %7}]")

int2 get_image_dim(image2d_t image) { return (int2)(get_image_width(image), get_image_height(image)); }
int2 get_image_dim(image2d_array_t image) { return (int2)(get_image_width(image), get_image_height(image)); }
int4 get_image_dim(image3d_t image)
{
    return (int4)(get_image_width(image), get_image_height(image), get_image_depth(image), 0);
}

namespace __simt {

template <class T> T coordinate(T place, int) { return place; }
template <class T, int N> T coordinate(__vector<T, N> place, int axis) { return place[axis]; }
int within(int index, int size) { return index < 0 ? 0 : index < size ? index : size - 1; }

template <class Image> int extent(Image image, int axis)
{
    return axis == 0 ? get_image_width(image) : axis == 1 ? get_image_height(image) : get_image_depth(image);
}

/* The first texel along an axis, and the weight of the one after it. */
int locate(int place, int, sampler_t, float &weight) { weight = 0; return place; }

int locate(float place, int size, sampler_t sampler, float &weight)
{
    if ((sampler & 14) == CLK_ADDRESS_REPEAT)
        place -= floor(place);
    else if ((sampler & 14) == CLK_ADDRESS_MIRRORED_REPEAT)
        place = fabs(place - 2 * rint(place / 2));
    if (sampler & CLK_NORMALIZED_COORDS_TRUE)
        place = multiply(place, (float)size);
    if (sampler & CLK_FILTER_LINEAR)
        place -= 0.5f;
    weight = place - floor(place);
    return (int)fmin(fmax(floor(place), -2.0f), (float)size);
}

/* `corner` has a bit for each axis on which the texel after `first` is wanted. */
template <class T, class Image> __vector<T, 4> texel(Image image, sampler_t sampler, const int *first, int corner)
{
    int at[3] = {first[0], first[1], first[2]};
    bool is_outside = false;
    for (int axis = 0; axis < Image::dimensions; axis++) {
        int size = extent(image, axis), index = first[axis] + (corner >> axis & 1);
        if ((sampler & 14) == CLK_ADDRESS_REPEAT)
            index += index < 0 ? size : index < size ? 0 : -size;
        at[axis] = within(index, size);
        is_outside |= at[axis] != index;
    }
    T v[4];
    fetch(image, at, v);
    if (!is_outside || (sampler & 14) != CLK_ADDRESS_CLAMP)
        return (__vector<T, 4>)(v[0], v[1], v[2], v[3]);
    /* The border is opaque in CL_R, CL_RG, CL_RGB and CL_LUMINANCE, which have no alpha. */
    int order = get_image_channel_order(image);
    return (__vector<T, 4>)((T)0, (T)0, (T)0, (T)(order == 0x10B0 || order == 0x10B2 || order == 0x10B4 ||
        order == 0x10B9));
}

template <class T, class Image, class Place> __vector<T, 4> sample(Image image, sampler_t sampler, Place place)
{
    int first[3] = {};
    float weights[3];
    for (int axis = 0; axis < Image::dimensions; axis++)
        first[axis] = locate(coordinate(place, axis), extent(image, axis), sampler, weights[axis]);
    if constexpr (Image::is_layered)
        first[Image::dimensions] = within((int)rint((float)coordinate(place, Image::dimensions)),
            get_image_array_size(image));
    if constexpr (__is_same(T, float)) {
        if (sampler & CLK_FILTER_LINEAR) {
            float4 sum = 0.0f;
#pragma unroll
            for (int corner = 0; corner < 1 << Image::dimensions; corner++) {
                float weight = 1;
                for (int axis = 0; axis < Image::dimensions; axis++)
                    weight *= corner >> axis & 1 ? weights[axis] : 1 - weights[axis];
                sum += weight * texel<T>(image, sampler, first, corner);
            }
            return sum;
        }
    }
    return texel<T>(image, sampler, first, 0);
}

}

#define __SIMT_IMAGE_FUNCTIONS(letter, T) \
    template <class Image, class Place> T##4 read_image##letter(Image image, sampler_t sampler, Place place) \
    { \
        return __simt::sample<T>(image, sampler, place); \
    } \
    template <class Image, class Place> T##4 read_image##letter(Image image, Place place) \
    { \
        return __simt::sample<T>(image, CLK_FILTER_NEAREST, place); \
    } \
    template <class Image, class Place> void write_image##letter(Image image, Place place, T##4 colour) \
    { \
        int at[3] = {}; \
        for (int axis = 0; axis < Image::dimensions + Image::is_layered; axis++) \
            at[axis] = __simt::coordinate(place, axis); \
        __simt::write(image, at, colour); \
    }

__SIMT_IMAGE_FUNCTIONS(f, float)
__SIMT_IMAGE_FUNCTIONS(i, int)
__SIMT_IMAGE_FUNCTIONS(ui, uint)
