/* What the OpenCL test programs share. Expected values and codes are those of the OpenCL 1.2 specification. */
#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define EXPECT(actual, wanted) expect((long)(actual), (long)(wanted), #actual, __LINE__)
#define OK(call) EXPECT(call, CL_SUCCESS)
#define NO_EVENTS 0, NULL, NULL

static cl_device_id devices[2];
static cl_uint device_count;
static cl_context context;
static cl_command_queue queue;

static void expect(long actual, long wanted, const char *what, int line)
{
    if (actual != wanted) {
        printf("line %d: %s is %ld, not %ld\n", line, what, actual, wanted);
        exit(3);
    }
}

static void start(cl_command_queue_properties properties)
{
    OK(clGetDeviceIDs(NULL, CL_DEVICE_TYPE_GPU, 2, devices, &device_count));
    context = clCreateContext(NULL, device_count, devices, NULL, NULL, NULL);
    queue = clCreateCommandQueue(context, devices[0], properties, NULL);
}

static cl_kernel build(const char *source, const char *options)
{
    cl_kernel kernel;
    cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
    OK(clBuildProgram(program, 0, NULL, options, NULL, NULL));
    OK(clCreateKernelsInProgram(program, 1, &kernel, NULL));
    OK(clReleaseProgram(program));
    return kernel;
}
