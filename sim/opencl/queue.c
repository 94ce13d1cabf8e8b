/* Command queues, and the commands that only order others. */
#include "sim/opencl/objects.h"

static void destroy_queue(void *self)
{
    cl_command_queue queue = self;
    free(queue->tickets);
}

static cl_int create_queue(cl_context context, cl_device_id device, cl_command_queue_properties properties,
                           cl_command_queue *created)
{
    static unsigned queue_count;
    TRY(object_check(context, CONTEXT));
    TRY(context_check_device(context, device));
    if (properties & ~(cl_bitfield)(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE | CL_QUEUE_PROFILING_ENABLE))
        return REFUSE(CL_INVALID_VALUE, "0x%llX has bits that are no properties of a queue",
                      (unsigned long long)properties);
    cl_command_queue queue = *created = object_create(QUEUE, sizeof *queue, context, destroy_queue);
    queue->device = device;
    queue->properties = properties;
    queue->name = lasting_format("queue %u", ++queue_count);
    return CL_SUCCESS;
}

cl_command_queue clCreateCommandQueue(cl_context context, cl_device_id device,
                                      cl_command_queue_properties properties, cl_int *error)
{
    SESSION_CALL();
    cl_command_queue queue = NULL;
    return CREATED(queue, create_queue(context, device, properties, &queue));
}

cl_command_queue clCreateCommandQueueWithProperties(cl_context context, cl_device_id device,
                                                    const cl_queue_properties *properties, cl_int *error)
{
    SESSION_CALL();
    cl_command_queue queue = NULL;
    cl_command_queue_properties bits = 0;
    for (; properties && properties[0]; properties += 2) {
        if (properties[0] != CL_QUEUE_PROPERTIES)
            return CREATED(queue,
                           REFUSE(CL_INVALID_VALUE, "a queue has only the property CL_QUEUE_PROPERTIES"));
        bits = properties[1];
    }
    return CREATED(queue, create_queue(context, device, bits, &queue));
}

cl_int clGetCommandQueueInfo(cl_command_queue queue, cl_command_queue_info query, SIMT_CL_ANSWER)
{
    SESSION_CALL();
    TRY(object_check(queue, QUEUE));
    switch (query) {
    case CL_QUEUE_CONTEXT:
        return ANSWER(cl_context, queue->object.context);
    case CL_QUEUE_DEVICE:
        return ANSWER(cl_device_id, queue->device);
    case CL_QUEUE_REFERENCE_COUNT:
        return ANSWER(cl_uint, queue->object.references);
    case CL_QUEUE_PROPERTIES:
        return ANSWER(cl_command_queue_properties, queue->properties);
    default:
        return UNKNOWN_QUERY;
    }
}

static cl_int enqueue_point(cl_command_queue queue, struct command command, SIMT_CL_EVENTS)
{
    TRY(object_check(queue, QUEUE));
    return enqueue(queue, command, wait_count, waits, event);
}

/* Commands are submitted as soon as they can be. */
cl_int clFlush(cl_command_queue queue)
{
    SESSION_CALL();
    return object_check(queue, QUEUE);
}

cl_int clFinish(cl_command_queue queue)
{
    SESSION_CALL();
    return enqueue_point(queue, (struct command){CL_COMMAND_BARRIER, .is_blocking = true}, 0, NULL, NULL);
}

cl_int clEnqueueMarkerWithWaitList(cl_command_queue queue, SIMT_CL_EVENTS)
{
    SESSION_CALL();
    return enqueue_point(queue, (struct command){.type = CL_COMMAND_MARKER}, wait_count, waits, event);
}

cl_int clEnqueueBarrierWithWaitList(cl_command_queue queue, SIMT_CL_EVENTS)
{
    SESSION_CALL();
    return enqueue_point(queue, (struct command){.type = CL_COMMAND_BARRIER}, wait_count, waits, event);
}

cl_int clEnqueueMarker(cl_command_queue queue, cl_event *event)
{
    SESSION_CALL();
    return event ? clEnqueueMarkerWithWaitList(queue, 0, NULL, event)
                 : REFUSE(CL_INVALID_VALUE, "the event is NULL");
}

cl_int clEnqueueBarrier(cl_command_queue queue)
{
    SESSION_CALL();
    return clEnqueueBarrierWithWaitList(queue, 0, NULL, NULL);
}

cl_int clEnqueueWaitForEvents(cl_command_queue queue, cl_uint count, const cl_event *events)
{
    SESSION_CALL();
    if (!count || !events)
        return REFUSE(CL_INVALID_VALUE, "the list of events is empty");
    cl_int status = clEnqueueBarrierWithWaitList(queue, count, events, NULL);
    return status == CL_INVALID_EVENT_WAIT_LIST ? CL_INVALID_EVENT : status;
}
