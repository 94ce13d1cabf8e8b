/* Fills, rectangles, sub-buffers, mapping, offsets, binaries and stale handles. */
#include "expect.h"

static cl_kernel through_binary(cl_kernel kernel)
{
    cl_program program;
    size_t length;
    OK(clGetKernelInfo(kernel, CL_KERNEL_PROGRAM, sizeof program, &program, NULL));
    OK(clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof length, &length, NULL));
    const unsigned char *binary = malloc(length), *rubbish = (const unsigned char *)"rubbish";
    OK(clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof binary, &binary, NULL));
    program = clCreateProgramWithBinary(context, 1, devices, &length, &binary, NULL, NULL);
    free((void *)binary);
    cl_int error;
    clCreateProgramWithBinary(context, 1, devices, &(size_t){7}, &rubbish, NULL, &error);
    EXPECT(error, CL_INVALID_BINARY);
    OK(clBuildProgram(program, 0, NULL, NULL, NULL, NULL));
    return clCreateKernel(program, "k", NULL);
}

int main(void)
{
    start(0);
    cl_int host[16][16] = {{0}}, corner[2][3] = {{1, 2, 3}, {4, 5, 6}}, seven = 7, error;
    cl_mem buffer = clCreateBuffer(context, CL_MEM_USE_HOST_PTR, sizeof host, host, NULL);
    OK(clEnqueueFillBuffer(queue, buffer, &seven, sizeof seven, 0, sizeof host, NO_EVENTS));
    size_t origin[] = {8, 1, 0}, zero[3] = {0}, region[] = {sizeof corner[0], 2, 1};
    OK(clEnqueueWriteBufferRect(queue, buffer, CL_FALSE, origin, zero, region, sizeof host[0], 0, 0, 0, corner, NO_EVENTS));
    EXPECT(clEnqueueCopyBuffer(queue, buffer, buffer, 0, 60, 64, NO_EVENTS), CL_MEM_COPY_OVERLAP);
    OK(clEnqueueCopyBufferRect(queue, buffer, buffer, origin, (size_t[]){20, 1, 0}, region, 64, 0, 64, 0, NO_EVENTS));

    clCreateSubBuffer(buffer, 0, CL_BUFFER_CREATE_TYPE_REGION, &(cl_buffer_region){4, 64}, &error);
    EXPECT(error, CL_MISALIGNED_SUB_BUFFER_OFFSET);
    cl_mem lower = clCreateSubBuffer(buffer, 0, CL_BUFFER_CREATE_TYPE_REGION, &(cl_buffer_region){512, 512}, NULL);
    cl_kernel kernel = through_binary(build(
        "kernel void k(global int *x) { x[get_global_id(0)] = SCALE * get_global_id(0) + get_work_dim(); }", "-D SCALE=10"));
    OK(clSetKernelArg(kernel, 0, sizeof lower, &lower));
    OK(clEnqueueNDRangeKernel(queue, kernel, 2, (size_t[]){3, 0}, (size_t[]){5, 1}, NULL, NO_EVENTS));

    cl_int *mapped = clEnqueueMapBuffer(queue, buffer, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0, sizeof host, NO_EVENTS, NULL);
    EXPECT(mapped, host);
    EXPECT(memcmp(host[2], (cl_int[]){7, 7, 4, 5, 6, 4, 5, 6, 7}, 36), 0);
    EXPECT(memcmp(&host[8][2], (cl_int[]){7, 32, 42, 52, 62, 72, 7}, 28), 0);
    host[15][15] = -1;
    OK(clEnqueueUnmapMemObject(queue, buffer, mapped, NO_EVENTS));
    EXPECT(clEnqueueUnmapMemObject(queue, buffer, mapped, NO_EVENTS), CL_INVALID_VALUE);

    OK(clReleaseMemObject(buffer));
    EXPECT(clReleaseMemObject(buffer), CL_INVALID_MEM_OBJECT);
    OK(clEnqueueReadBuffer(queue, lower, CL_TRUE, 508, 4, &seven, NO_EVENTS));
    EXPECT(seven, -1);
    EXPECT(clEnqueueReadBuffer(queue, (cl_mem)kernel, CL_TRUE, 0, 4, &seven, NO_EVENTS), CL_INVALID_MEM_OBJECT);
    EXPECT(clFinish((cl_command_queue)host), CL_INVALID_COMMAND_QUEUE);

    OK(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &(size_t){129}, NULL, NO_EVENTS));
    EXPECT(clFinish(queue), CL_OUT_OF_RESOURCES);
    return puts("done") < 0;
}
