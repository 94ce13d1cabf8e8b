/* Filling, copying and mapping images, and a kernel that reads a volume. */
#include "expect.h"

int main(void)
{
    start(0);
    size_t zero[3] = {0}, whole[] = {4, 3, 2}, inner[] = {1, 1, 1}, pair[] = {2, 1, 1}, row_pitch, slice_pitch;
    cl_image_desc shape = {.image_type = CL_MEM_OBJECT_IMAGE3D, .image_width = 4, .image_height = 3, .image_depth = 2};
    cl_mem volume = clCreateImage(context, 0, &(cl_image_format){CL_BGRA, CL_UNORM_INT8}, &shape, NULL, NULL);
    OK(clEnqueueFillImage(queue, volume, (float[]){0, 0, 0, 0}, zero, whole, NO_EVENTS));
    OK(clEnqueueFillImage(queue, volume, (float[]){1, 0.2F, -1, 2}, inner, pair, NO_EVENTS));
    EXPECT(clEnqueueFillImage(queue, volume, (float[4]){0}, inner, whole, NO_EVENTS), CL_INVALID_VALUE);
    unsigned char *texels = clEnqueueMapImage(queue, volume, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, inner, pair, &row_pitch,
                                              &slice_pitch, NO_EVENTS, NULL);
    EXPECT(row_pitch == 16 && slice_pitch == 48, 1);
    EXPECT(memcmp(texels, (unsigned char[]){0, 51, 255, 255}, 4), 0);
    texels[4] = 102;
    OK(clEnqueueUnmapMemObject(queue, volume, texels, NO_EVENTS));

    cl_float4 colour;
    cl_mem out = clCreateBuffer(context, 0, sizeof colour, NULL, NULL);
    cl_kernel kernel = build("kernel void k(read_only image3d_t image, global float4 *out)"
                             "{ *out = read_imagef(image, (int4)(2, 1, 1, 0)); }", NULL);
    EXPECT(clSetKernelArg(kernel, 0, sizeof out, &out), CL_INVALID_ARG_VALUE);
    OK(clSetKernelArg(kernel, 0, sizeof volume, &volume));
    OK(clSetKernelArg(kernel, 1, sizeof out, &out));
    OK(clEnqueueTask(queue, kernel, NO_EVENTS));
    OK(clEnqueueReadBuffer(queue, out, CL_TRUE, 0, sizeof colour, &colour, NO_EVENTS));
    EXPECT(colour.x == 1 && colour.y == 0.2F && colour.z == 0.4F && colour.w == 1, 1);

    cl_half halves[4];
    cl_mem flat = clCreateImage2D(context, 0, &(cl_image_format){CL_RGBA, CL_HALF_FLOAT}, 1, 1, 0, NULL, NULL);
    OK(clEnqueueFillImage(queue, flat, (float[]){1.5F, -0x1p-24F, 65520, 0.1F}, zero, inner, NO_EVENTS));
    OK(clEnqueueCopyImageToBuffer(queue, flat, out, zero, inner, 8, NO_EVENTS));
    OK(clEnqueueReadBuffer(queue, out, CL_TRUE, 8, sizeof halves, halves, NO_EVENTS));
    EXPECT(memcmp(halves, (cl_half[]){0x3E00, 0x8001, 0x7C00, 0x2E66}, sizeof halves), 0);
    EXPECT(clEnqueueCopyImage(queue, flat, volume, zero, zero, inner, NO_EVENTS), CL_IMAGE_FORMAT_MISMATCH);
    return puts("done") < 0;
}
