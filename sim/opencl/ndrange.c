/* Launches: a work-group is a block, and a work-item a thread. */
#include "sim/opencl/objects.h"

enum { CHOSEN_GROUP_ITEMS = 256 };

struct ndrange {
    cl_kernel kernel;
    struct argument *arguments; /* as they were when it was enqueued */
    struct simt_launch_options options;
};

static void release_ndrange(void *work)
{
    struct ndrange *ndrange = work;
    arguments_free(ndrange->arguments, ndrange->kernel->kernel->parameter_count);
    object_drop(ndrange->kernel);
    free(ndrange);
}

/* Turns buffers and images into what the kernel knows them by on this device. */
static bool bring_arguments(const struct ndrange *ndrange, struct session_order order, const void **values)
{
    for (size_t i = 0; i < ndrange->kernel->kernel->parameter_count; i++) {
        const struct argument *argument = &ndrange->arguments[i];
        values[i] = argument->bytes;
        if (!argument->memory)
            continue;
        uint64_t *handle = argument->bytes;
        *handle = argument->memory->type == CL_MEM_OBJECT_BUFFER ? memory_bring(argument->memory, order)
                                                                 : image_texture(argument->memory, order);
        if (!*handle)
            return false;
    }
    return true;
}

static cl_int run_ndrange(void *work, struct session_order order, session_ticket *ticket)
{
    struct ndrange *ndrange = work;
    cl_kernel kernel = ndrange->kernel;
    const struct simt_finding *fault = NULL;
    const void **values = cl_alloc(kernel->kernel->parameter_count, sizeof(const void *));
    struct simt_image *image = program_image(kernel->program, order.device);
    ndrange->options.arguments = values;
    if (image && bring_arguments(ndrange, order, values))
        *ticket = session_launch(order, image, kernel->kernel, ndrange->options, &fault);
    free(values);
    if (!*ticket)
        return REFUSE(CL_OUT_OF_RESOURCES, "the device cannot hold the launch");
    if (!fault)
        return CL_SUCCESS;
    cl_context context = kernel->object.context;
    context->has_faulted = true;
    if (context->notify)
        context->notify(fault->message, NULL, 0, context->user_data);
    return CL_OUT_OF_RESOURCES;
}

static size_t largest_divisor(size_t number, size_t most)
{
    while (number % most)
        most--;
    return most;
}

static cl_int find_shape(const struct simt_kernel *kernel, const size_t *offset, const size_t *global,
                         const size_t *local, struct simt_launch_options *options)
{
    size_t most_items = session_setting("max_threads_per_block"), items = 1;
    for (unsigned axis = 0; axis < 3; axis++) {
        bool is_used = axis < options->work_dimensions;
        size_t size = is_used ? global[axis] : 1, first = is_used && offset ? offset[axis] : 0;
        size_t most = axis == 2 ? session_setting("max_block_z") : most_items;
        if (!size || size > UINT32_MAX)
            return REFUSE(CL_INVALID_GLOBAL_WORK_SIZE, "the global size of dimension %u is %zu", axis, size);
        if (first > UINT32_MAX - size)
            return REFUSE(CL_INVALID_GLOBAL_OFFSET, "the work-items of dimension %u do not fit 32 bits",
                          axis);
        size_t room = (most_items < CHOSEN_GROUP_ITEMS ? most_items : CHOSEN_GROUP_ITEMS) / items;
        size_t group = !is_used ? 1 : local ? local[axis] : largest_divisor(size, room < most ? room : most);
        if (!group || size % group)
            return REFUSE(CL_INVALID_WORK_GROUP_SIZE,
                          "groups of %zu do not divide the %zu work-items of dimension %u", group, size,
                          axis);
        if (group > most_items / items)
            return REFUSE(CL_INVALID_WORK_GROUP_SIZE, "a work-group can have at most %zu work-items",
                          most_items);
        if (group > most)
            return REFUSE(CL_INVALID_WORK_ITEM_SIZE, "dimension %u of a work-group can be at most %zu", axis,
                          most);
        if (kernel->required_block[0] && (!local || group != kernel->required_block[axis]))
            return REFUSE(CL_INVALID_WORK_GROUP_SIZE, "'%s' requires groups of %u x %u x %u", kernel->name,
                          kernel->required_block[0], kernel->required_block[1], kernel->required_block[2]);
        items *= group;
        options->block[axis] = (uint32_t)group;
        options->grid[axis] = (uint32_t)(size / group);
        options->global_offset[axis] = (uint32_t)first;
    }
    return CL_SUCCESS;
}

static struct argument *copy_arguments(cl_kernel kernel)
{
    struct argument *copies = cl_alloc(kernel->kernel->parameter_count, sizeof *copies);
    for (size_t i = 0; i < kernel->kernel->parameter_count; i++)
        copies[i] =
            (struct argument){cl_copy(kernel->arguments[i].bytes, kernel->kernel->parameters[i]->bytes),
                              object_hold(kernel->arguments[i].memory)};
    return copies;
}

static cl_int enqueue_kernel(cl_command_queue queue, cl_command_type type, cl_kernel kernel,
                             cl_uint dimensions, const size_t *offset, const size_t *global,
                             const size_t *local, SIMT_CL_EVENTS)
{
    TRY(object_check(queue, QUEUE));
    TRY(object_check_in(kernel, KERNEL, queue->object.context));
    for (size_t i = 0; i < kernel->kernel->parameter_count; i++)
        if (!kernel->arguments[i].bytes)
            return REFUSE(CL_INVALID_KERNEL_ARGS, "argument %zu, '%s', has not been set", i,
                          kernel->kernel->parameters[i]->name);
    if (dimensions < 1 || dimensions > 3)
        return REFUSE(CL_INVALID_WORK_DIMENSION, "a launch has 1, 2 or 3 dimensions, not %u", dimensions);
    if (!global)
        return REFUSE(CL_INVALID_GLOBAL_WORK_SIZE, "the global size is NULL");
    struct ndrange ndrange = {.options = {sizeof ndrange.options, .work_dimensions = dimensions}};
    TRY(find_shape(kernel->kernel, offset, global, local, &ndrange.options));
    ndrange.kernel = object_hold(kernel);
    ndrange.arguments = copy_arguments(kernel);
    struct command command = {type, run_ndrange, release_ndrange, cl_copy(&ndrange, sizeof ndrange), false};
    return enqueue(queue, command, wait_count, waits, event);
}

cl_int clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                              const size_t *offset, const size_t *global, const size_t *local, SIMT_CL_EVENTS)
{
    SESSION_CALL();
    return enqueue_kernel(queue, CL_COMMAND_NDRANGE_KERNEL, kernel, dimensions, offset, global, local,
                          wait_count, waits, event);
}

cl_int clEnqueueTask(cl_command_queue queue, cl_kernel kernel, SIMT_CL_EVENTS)
{
    SESSION_CALL();
    const size_t one = 1;
    return enqueue_kernel(queue, CL_COMMAND_TASK, kernel, 1, NULL, &one, &one, wait_count, waits, event);
}
