/* Two independent jobs, each a write, a kernel and a read: in one queue, then in a queue each. */
#include <CL/cl.h>
#include <stdio.h>

enum { JOBS = 2, COUNT = 1 << 18, BYTES = COUNT * sizeof(float) };

static const char *source = "kernel void square(global float *x) { x[get_global_id(0)] *= x[get_global_id(0)]; }";

static double microseconds(cl_event from, cl_event to, cl_profiling_info moment)
{
    cl_ulong start, time;
    clGetEventProfilingInfo(from, CL_PROFILING_COMMAND_START, sizeof start, &start, NULL);
    clGetEventProfilingInfo(to, moment, sizeof time, &time, NULL);
    return (time - start) / 1000.0;
}

static void run_jobs(cl_command_queue queues[JOBS], cl_kernel square, cl_mem buffers[JOBS], float *host)
{
    cl_event written[JOBS], read[JOBS];
    size_t items = COUNT;
    for (int job = 0; job < JOBS; job++) {
        float *data = host + job * COUNT;
        clEnqueueWriteBuffer(queues[job], buffers[job], CL_FALSE, 0, BYTES, data, 0, NULL, &written[job]);
        clSetKernelArg(square, 0, sizeof(cl_mem), &buffers[job]);
        clEnqueueNDRangeKernel(queues[job], square, 1, NULL, &items, NULL, 0, NULL, NULL);
        clEnqueueReadBuffer(queues[job], buffers[job], CL_FALSE, 0, BYTES, data, 0, NULL, &read[job]);
    }
    clWaitForEvents(JOBS, read);
    for (int job = 0; job < JOBS; job++)
        printf("  job %d from %3.0f to %3.0f us\n", job, microseconds(written[0], written[job], CL_PROFILING_COMMAND_START),
               microseconds(written[0], read[job], CL_PROFILING_COMMAND_END));
}

int main(void)
{
    cl_device_id devices[JOBS];
    cl_uint count;
    clGetDeviceIDs(NULL, CL_DEVICE_TYPE_GPU, JOBS, devices, &count);
    count = count < JOBS ? count : JOBS;
    cl_context context = clCreateContext(NULL, count, devices, NULL, NULL, NULL);
    cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
    clBuildProgram(program, 0, NULL, NULL, NULL, NULL);
    cl_kernel square = clCreateKernel(program, "square", NULL);
    cl_command_queue queues[JOBS];
    cl_mem buffers[JOBS];
    for (int job = 0; job < JOBS; job++) {
        queues[job] = clCreateCommandQueue(context, devices[job % count], CL_QUEUE_PROFILING_ENABLE, NULL);
        buffers[job] = clCreateBuffer(context, CL_MEM_READ_WRITE, BYTES, NULL, NULL);
    }

    /* Mapping a buffer with CL_MEM_ALLOC_HOST_PTR gives pinned memory, so that copies need not hold the host up. */
    cl_mem pinned = clCreateBuffer(context, CL_MEM_ALLOC_HOST_PTR, JOBS * BYTES, NULL, NULL);
    float *host = clEnqueueMapBuffer(queues[0], pinned, CL_TRUE, CL_MAP_WRITE_INVALIDATE_REGION, 0, JOBS * BYTES, 0, NULL,
                                     NULL, NULL);
    for (int i = 0; i < JOBS * COUNT; i++)
        host[i] = 3;

    puts("one queue");
    run_jobs((cl_command_queue[]){queues[0], queues[0]}, square, buffers, host);
    printf("two queues on %u device%s\n", count, count > 1 ? "s" : "");
    run_jobs(queues, square, buffers, host);
    printf("3 squared twice is %g\n", host[JOBS * COUNT - 1]);
    return 0;
}
