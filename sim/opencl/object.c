/* Lifetimes of objects. Every live one is in a tree, so a wrong or stale handle is found without following
 * it. */
#include <search.h>

#include "sim/opencl/objects.h"

static void *live_objects;

static const struct {
    const char *name;
    cl_int error;
} kinds[] = {
    [PLATFORM] = {"platform", CL_INVALID_PLATFORM},
    [DEVICE] = {"device", CL_INVALID_DEVICE},
    [CONTEXT] = {"context", CL_INVALID_CONTEXT},
    [QUEUE] = {"command queue", CL_INVALID_COMMAND_QUEUE},
    [MEMORY] = {"buffer or image", CL_INVALID_MEM_OBJECT},
    [SAMPLER] = {"sampler", CL_INVALID_SAMPLER},
    [PROGRAM] = {"program", CL_INVALID_PROGRAM},
    [KERNEL] = {"kernel", CL_INVALID_KERNEL},
    [EVENT] = {"event", CL_INVALID_EVENT},
};

void *cl_alloc(size_t count, size_t size)
{
    void *block = calloc(count ? count : 1, size ? size : 1);
    if (!block)
        abort();
    return block;
}

void *cl_copy(const void *data, size_t bytes)
{
    void *copy = cl_alloc(1, bytes);
    return bytes ? memcpy(copy, data, bytes) : copy;
}

static int compare_handles(const void *left, const void *right)
{
    return ((uintptr_t)left > (uintptr_t)right) - ((uintptr_t)left < (uintptr_t)right);
}

void *object_create(enum object_kind kind, size_t bytes, cl_context context, void (*destroy)(void *self))
{
    struct object *object = cl_alloc(1, bytes);
    *object = (struct object){dispatch_table, kind, 1, 0, object_hold(context), destroy};
    if (!tsearch(object, &live_objects, compare_handles))
        abort();
    return object;
}

static void destroy_if_unused(struct object *object)
{
    if (object->references || object->holds)
        return;
    tdelete(object, &live_objects, compare_handles);
    if (object->destroy)
        object->destroy(object);
    object_drop(object->context);
    free(object);
}

void *object_hold(void *self)
{
    if (self)
        ((struct object *)self)->holds++;
    return self;
}

void object_drop(void *self)
{
    if (!self)
        return;
    ((struct object *)self)->holds--;
    destroy_if_unused(self);
}

cl_int object_check(const void *handle, enum object_kind kind)
{
    if (!handle)
        return REFUSE(kinds[kind].error, "the %s is NULL", kinds[kind].name);
    if (!tfind(handle, &live_objects, compare_handles))
        return REFUSE(kinds[kind].error, "%p is no %s, or has been released", handle, kinds[kind].name);
    enum object_kind actual = ((const struct object *)handle)->kind;
    if (actual != kind)
        return REFUSE(kinds[kind].error, "the %s is in fact a %s", kinds[kind].name, kinds[actual].name);
    return CL_SUCCESS;
}

cl_int object_check_in(const void *handle, enum object_kind kind, cl_context context)
{
    TRY(object_check(handle, kind));
    if (((const struct object *)handle)->context != context)
        return REFUSE(CL_INVALID_CONTEXT, "the %s belongs to another context", kinds[kind].name);
    return CL_SUCCESS;
}

static void report_if_leaked(const void *node, VISIT visit, __attribute__((unused)) int depth)
{
    const struct _cl_mem *memory = *(const struct _cl_mem *const *)node;
    if ((visit == leaf || visit == postorder) && memory->object.kind == MEMORY && memory->object.references)
        session_report_leak(memory->name, memory->bytes);
}

void objects_report_leaks(void)
{
    twalk(live_objects, report_if_leaked);
}

static cl_int retain(void *handle, enum object_kind kind)
{
    TRY(object_check(handle, kind));
    ((struct object *)handle)->references += kind != DEVICE;
    return CL_SUCCESS;
}

static cl_int release(void *handle, enum object_kind kind)
{
    TRY(object_check(handle, kind));
    struct object *object = handle;
    if (!object->references)
        return REFUSE(kinds[kind].error, "the %s has been released already", kinds[kind].name);
    object->references -= kind != DEVICE;
    destroy_if_unused(object);
    return CL_SUCCESS;
}

#define COUNT_REFERENCES(Name, type, kind) \
    cl_int clRetain##Name(type handle)     \
    {                                      \
        SESSION_CALL();                    \
        return retain(handle, kind);       \
    }                                      \
    cl_int clRelease##Name(type handle)    \
    {                                      \
        SESSION_CALL();                    \
        return release(handle, kind);      \
    }

COUNT_REFERENCES(Device, cl_device_id, DEVICE)
COUNT_REFERENCES(Context, cl_context, CONTEXT)
COUNT_REFERENCES(CommandQueue, cl_command_queue, QUEUE)
COUNT_REFERENCES(MemObject, cl_mem, MEMORY)
COUNT_REFERENCES(Sampler, cl_sampler, SAMPLER)
COUNT_REFERENCES(Program, cl_program, PROGRAM)
COUNT_REFERENCES(Kernel, cl_kernel, KERNEL)
COUNT_REFERENCES(Event, cl_event, EVENT)

void *creation_result(void *const *created, cl_int status, cl_int *error)
{
    if (error)
        *error = status;
    return status == CL_SUCCESS ? *created : NULL;
}

cl_int answer_bytes(const void *data, size_t bytes, SIMT_CL_ANSWER)
{
    if (value && room < bytes)
        return REFUSE(CL_INVALID_VALUE, "the answer has %zu bytes, but there is room for %zu", bytes, room);
    if (value && bytes)
        memcpy(value, data, bytes);
    if (size)
        *size = bytes;
    return CL_SUCCESS;
}
