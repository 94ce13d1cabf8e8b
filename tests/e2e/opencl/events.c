/* User events, callbacks, an out-of-order queue, and a buffer that two devices share. */
#include <pthread.h>

#include "expect.h"

static void count_call(cl_event event, cl_int status, void *calls)
{
    *(int *)calls += event && status == CL_COMPLETE;
}

static void *complete(void *event)
{
    OK(clSetUserEventStatus(event, CL_COMPLETE));
    return NULL;
}

static cl_ulong time_of(cl_event event, cl_profiling_info what)
{
    cl_ulong time;
    OK(clGetEventProfilingInfo(event, what, sizeof time, &time, NULL));
    return time;
}

static cl_event append_digit(cl_command_queue on, cl_kernel kernel, cl_int digit, cl_event after)
{
    cl_event done;
    OK(clSetKernelArg(kernel, 1, sizeof digit, &digit));
    OK(clEnqueueTask(on, kernel, after != NULL, after ? &after : NULL, &done));
    return done;
}

int main(void)
{
    start(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE | CL_QUEUE_PROFILING_ENABLE);
    EXPECT(device_count, 2);
    cl_command_queue second = clCreateCommandQueue(context, devices[1], CL_QUEUE_PROFILING_ENABLE, NULL);
    cl_int number = 0, status;
    cl_mem buffer = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof number, &number, NULL);
    cl_kernel kernel = build("kernel void k(global int *x, int digit) { *x = 10 * *x + digit; }", NULL);
    OK(clSetKernelArg(kernel, 0, sizeof buffer, &buffer));

    cl_event gate = clCreateUserEvent(context, NULL), marker;
    cl_event held = append_digit(queue, kernel, 2, gate), first = append_digit(queue, kernel, 1, NULL);
    OK(clEnqueueBarrierWithWaitList(queue, NO_EVENTS));
    append_digit(queue, kernel, 3, NULL);
    OK(clEnqueueMarker(queue, &marker));
    cl_event last = append_digit(second, kernel, 4, marker);
    int calls = 0;
    OK(clSetEventCallback(held, CL_COMPLETE, count_call, &calls));
    OK(clWaitForEvents(1, &first));
    OK(clGetEventInfo(held, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, NULL));
    EXPECT(status > CL_RUNNING && calls == 0, 1);

    pthread_t thread;
    pthread_create(&thread, NULL, complete, gate);
    OK(clEnqueueReadBuffer(second, buffer, CL_TRUE, 0, sizeof number, &number, NO_EVENTS));
    pthread_join(thread, NULL);
    EXPECT(number, 1234);
    EXPECT(calls, 1);
    EXPECT(time_of(held, CL_PROFILING_COMMAND_END) < time_of(last, CL_PROFILING_COMMAND_START), 1);
    EXPECT(clSetUserEventStatus(gate, CL_COMPLETE), CL_INVALID_OPERATION);

    gate = clCreateUserEvent(context, NULL);
    held = append_digit(second, kernel, 5, gate);
    OK(clSetUserEventStatus(gate, -1));
    EXPECT(clWaitForEvents(1, &held), CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
    OK(clReleaseKernel(kernel));
    OK(clReleaseMemObject(buffer));
    return puts("done") < 0;
}
