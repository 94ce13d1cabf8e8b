/* Kernel objects and their arguments. */
#include "sim/opencl/objects.h"

enum { WARP_SIZE = 32 };

void arguments_free(struct argument *arguments, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        free(arguments[i].bytes);
        object_drop(arguments[i].memory);
    }
    free(arguments);
}

static void destroy_kernel(void *self)
{
    cl_kernel kernel = self;
    arguments_free(kernel->arguments, kernel->kernel->parameter_count);
    kernel->program->kernel_count--;
    object_drop(kernel->program);
}

static cl_kernel create_kernel(cl_program program, const struct simt_kernel *code)
{
    cl_kernel kernel = object_create(KERNEL, sizeof *kernel, program->object.context, destroy_kernel);
    kernel->program = object_hold(program);
    kernel->kernel = code;
    kernel->arguments = cl_alloc(code->parameter_count, sizeof *kernel->arguments);
    program->kernel_count++;
    return kernel;
}

static cl_int find_kernel(cl_program program, const char *name, cl_kernel *created)
{
    TRY(program_check_built(program));
    if (!name)
        return REFUSE(CL_INVALID_VALUE, "the name is NULL");
    const struct simt_kernel *code = simt_module_find_kernel(program->module, name, tool_log());
    if (!code)
        return REFUSE(CL_INVALID_KERNEL_NAME, "the program has no kernel '%s'", name);
    *created = create_kernel(program, code);
    return CL_SUCCESS;
}

cl_kernel clCreateKernel(cl_program program, const char *name, cl_int *error)
{
    SESSION_CALL();
    cl_kernel kernel = NULL;
    return CREATED(kernel, find_kernel(program, name, &kernel));
}

cl_int clCreateKernelsInProgram(cl_program program, cl_uint room, cl_kernel *kernels, cl_uint *count)
{
    SESSION_CALL();
    TRY(program_check_built(program));
    cl_uint total = 0;
    while (simt_module_kernel(program->module, total))
        total++;
    if (kernels && room < total)
        return REFUSE(CL_INVALID_VALUE, "the program has %u kernels, but there is room for %u", total, room);
    for (cl_uint i = 0; kernels && i < total; i++)
        kernels[i] = create_kernel(program, simt_module_kernel(program->module, i));
    if (count)
        *count = total;
    return CL_SUCCESS;
}

static bool is_image(const struct simt_parameter *parameter)
{
    return parameter->kind == SIMT_PARAMETER_TEXTURE || parameter->kind == SIMT_PARAMETER_SURFACE;
}

static cl_int check_size(const struct simt_parameter *parameter, size_t given, size_t wanted)
{
    if (given != wanted)
        return REFUSE(CL_INVALID_ARG_SIZE, "'%s' (%s) takes %zu bytes, not %zu", parameter->name,
                      parameter->type, wanted, given);
    return CL_SUCCESS;
}

static cl_int check_memory(cl_kernel kernel, const struct simt_parameter *parameter, cl_mem memory)
{
    if (!memory && !is_image(parameter))
        return CL_SUCCESS;
    if (object_check_in(memory, MEMORY, kernel->object.context) != CL_SUCCESS)
        return CL_INVALID_MEM_OBJECT;
    if (is_image(parameter) != (memory->type != CL_MEM_OBJECT_BUFFER))
        return REFUSE(CL_INVALID_ARG_VALUE, "'%s' takes %s", parameter->name,
                      is_image(parameter) ? "an image" : "a buffer");
    return CL_SUCCESS;
}

static cl_int read_argument(cl_kernel kernel, const struct simt_parameter *parameter, size_t bytes,
                            const void *value, struct argument *argument)
{
    uint64_t number = 0;
    if (parameter->kind == SIMT_PARAMETER_LOCAL_POINTER) {
        if (value)
            return REFUSE(CL_INVALID_ARG_VALUE, "'%s' is __local, so it takes a size and NULL",
                          parameter->name);
        if (!bytes || bytes > UINT32_MAX)
            return REFUSE(CL_INVALID_ARG_SIZE, "the __local array '%s' cannot have %zu bytes",
                          parameter->name, bytes);
        number = bytes;
    } else if (parameter->kind == SIMT_PARAMETER_POINTER || is_image(parameter)) {
        TRY(check_size(parameter, bytes, sizeof(cl_mem)));
        argument->memory = value ? *(const cl_mem *)value : NULL;
        TRY(check_memory(kernel, parameter, argument->memory));
    } else if (!value) {
        return REFUSE(CL_INVALID_ARG_VALUE, "the value of '%s' is NULL", parameter->name);
    } else if (parameter->kind == SIMT_PARAMETER_SAMPLER) {
        TRY(check_size(parameter, bytes, sizeof(cl_sampler)));
        TRY(object_check(*(const cl_sampler *)value, SAMPLER));
        number = sampler_bits(*(const cl_sampler *)value);
    } else {
        TRY(check_size(parameter, bytes, parameter->bytes));
        argument->bytes = cl_copy(value, bytes);
        return CL_SUCCESS;
    }
    argument->bytes = cl_copy(&number, sizeof number);
    return CL_SUCCESS;
}

static cl_int check_index(cl_kernel kernel, cl_uint index)
{
    TRY(object_check(kernel, KERNEL));
    if (index >= kernel->kernel->parameter_count)
        return REFUSE(CL_INVALID_ARG_INDEX, "'%s' has %zu arguments, counted from 0, so none has index %u",
                      kernel->kernel->name, kernel->kernel->parameter_count, index);
    return CL_SUCCESS;
}

cl_int clSetKernelArg(cl_kernel kernel, cl_uint index, size_t bytes, const void *value)
{
    SESSION_CALL();
    TRY(check_index(kernel, index));
    struct argument argument = {0}, *kept = &kernel->arguments[index];
    TRY(read_argument(kernel, kernel->kernel->parameters[index], bytes, value, &argument));
    object_hold(argument.memory);
    object_drop(kept->memory);
    free(kept->bytes);
    *kept = argument;
    return CL_SUCCESS;
}

cl_int clGetKernelInfo(cl_kernel kernel, cl_kernel_info query, SIMT_CL_ANSWER)
{
    SESSION_CALL();
    TRY(object_check(kernel, KERNEL));
    switch (query) {
    case CL_KERNEL_FUNCTION_NAME:
        return ANSWER_TEXT(kernel->kernel->name);
    case CL_KERNEL_NUM_ARGS:
        return ANSWER(cl_uint, (cl_uint)kernel->kernel->parameter_count);
    case CL_KERNEL_REFERENCE_COUNT:
        return ANSWER(cl_uint, kernel->object.references);
    case CL_KERNEL_CONTEXT:
        return ANSWER(cl_context, kernel->object.context);
    case CL_KERNEL_PROGRAM:
        return ANSWER(cl_program, kernel->program);
    case CL_KERNEL_ATTRIBUTES:
        return ANSWER_TEXT("");
    default:
        return UNKNOWN_QUERY;
    }
}

static cl_kernel_arg_address_qualifier address_space_of(const struct simt_parameter *parameter)
{
    if (parameter->kind == SIMT_PARAMETER_LOCAL_POINTER)
        return CL_KERNEL_ARG_ADDRESS_LOCAL;
    if (parameter->kind != SIMT_PARAMETER_POINTER && !is_image(parameter))
        return CL_KERNEL_ARG_ADDRESS_PRIVATE;
    return strstr(parameter->type, "__constant") ? CL_KERNEL_ARG_ADDRESS_CONSTANT
                                                 : CL_KERNEL_ARG_ADDRESS_GLOBAL;
}

cl_int clGetKernelArgInfo(cl_kernel kernel, cl_uint index, cl_kernel_arg_info query, SIMT_CL_ANSWER)
{
    SESSION_CALL();
    TRY(check_index(kernel, index));
    const struct simt_parameter *parameter = kernel->kernel->parameters[index];
    switch (query) {
    case CL_KERNEL_ARG_NAME:
        return ANSWER_TEXT(parameter->name);
    case CL_KERNEL_ARG_TYPE_NAME:
        return ANSWER_TEXT(parameter->type);
    case CL_KERNEL_ARG_ADDRESS_QUALIFIER:
        return ANSWER(cl_kernel_arg_address_qualifier, address_space_of(parameter));
    case CL_KERNEL_ARG_ACCESS_QUALIFIER:
    case CL_KERNEL_ARG_TYPE_QUALIFIER:
        return REFUSE(CL_KERNEL_ARG_INFO_NOT_AVAILABLE, "access and type qualifiers are not kept");
    default:
        return UNKNOWN_QUERY;
    }
}

static cl_ulong local_argument_bytes(cl_kernel kernel)
{
    cl_ulong bytes = 0;
    for (size_t i = 0; i < kernel->kernel->parameter_count; i++)
        if (kernel->kernel->parameters[i]->kind == SIMT_PARAMETER_LOCAL_POINTER && kernel->arguments[i].bytes)
            bytes += *(const uint64_t *)kernel->arguments[i].bytes;
    return bytes;
}

cl_int clGetKernelWorkGroupInfo(cl_kernel kernel, cl_device_id device, cl_kernel_work_group_info query,
                                SIMT_CL_ANSWER)
{
    SESSION_CALL();
    TRY(object_check(kernel, KERNEL));
    cl_context context = kernel->object.context;
    if (!device && context->device_count == 1)
        device = context->devices[0];
    TRY(context_check_device(context, device));
    struct simt_image *image = program_image(kernel->program, device->index);
    const struct simt_resources *resources =
        image ? simt_image_resources(image, kernel->kernel, tool_log()) : NULL;
    if (!resources)
        return REFUSE(CL_OUT_OF_RESOURCES, "the kernel cannot run on the device");
    const uint32_t *required = kernel->kernel->required_block;
    size_t required_sizes[] = {required[0], required[1], required[2]};
    switch (query) {
    case CL_KERNEL_WORK_GROUP_SIZE:
        return ANSWER(size_t, session_setting("max_threads_per_block"));
    case CL_KERNEL_COMPILE_WORK_GROUP_SIZE:
        return ANSWER_BYTES(required_sizes, sizeof required_sizes);
    case CL_KERNEL_LOCAL_MEM_SIZE:
        return ANSWER(cl_ulong, resources->shared_bytes + local_argument_bytes(kernel));
    case CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE:
        return ANSWER(size_t, WARP_SIZE);
    case CL_KERNEL_PRIVATE_MEM_SIZE:
        return ANSWER(cl_ulong, resources->local_bytes);
    default:
        return UNKNOWN_QUERY;
    }
}
