/* The one platform, and the list of its devices. */
#include <CL/cl_ext.h>

#include "sim/opencl/objects.h"

static cl_platform_id platform_object;
static cl_device_id *device_objects;

cl_platform_id the_platform(void)
{
    if (platform_object)
        return platform_object;
    platform_object = object_create(PLATFORM, sizeof *platform_object, NULL, NULL);
    device_objects = cl_alloc(session_device_count(), sizeof(cl_device_id));
    for (unsigned i = 0; i < session_device_count(); i++) {
        device_objects[i] = object_create(DEVICE, sizeof **device_objects, NULL, NULL);
        device_objects[i]->index = i;
    }
    session_on_exit(objects_report_leaks);
    return platform_object;
}

/* NULL stands for the only one. */
static cl_int check_platform(cl_platform_id platform)
{
    return platform == the_platform() || !platform ? CL_SUCCESS : object_check(platform, PLATFORM);
}

static cl_int check_list(cl_uint room, const void *list, const cl_uint *count)
{
    if (list ? !room : !count)
        return REFUSE(CL_INVALID_VALUE, "it needs a list with room, or a place for the count");
    return CL_SUCCESS;
}

cl_int clGetPlatformIDs(cl_uint room, cl_platform_id *platforms, cl_uint *count)
{
    SESSION_CALL();
    TRY(check_list(room, platforms, count));
    if (platforms)
        platforms[0] = the_platform();
    if (count)
        *count = 1;
    return CL_SUCCESS;
}

cl_int clGetPlatformInfo(cl_platform_id platform, cl_platform_info query, SIMT_CL_ANSWER)
{
    SESSION_CALL();
    TRY(check_platform(platform));
    switch (query) {
    case CL_PLATFORM_PROFILE:
        return ANSWER_TEXT("FULL_PROFILE");
    case CL_PLATFORM_VERSION:
        return ANSWER_TEXT("OpenCL 1.2 simt " SIMT_VERSION);
    case CL_PLATFORM_NAME:
        return ANSWER_TEXT("SIMT simulator");
    case CL_PLATFORM_VENDOR:
    case CL_PLATFORM_ICD_SUFFIX_KHR:
        return ANSWER_TEXT("simt");
    case CL_PLATFORM_EXTENSIONS:
        return ANSWER_TEXT("cl_khr_icd");
    default:
        return UNKNOWN_QUERY;
    }
}

cl_int clGetDeviceIDs(cl_platform_id platform, cl_device_type type, cl_uint room, cl_device_id *devices,
                      cl_uint *count)
{
    SESSION_CALL();
    TRY(check_platform(platform));
    if (type != CL_DEVICE_TYPE_ALL && (!type || type >= 2 * (cl_device_type)CL_DEVICE_TYPE_CUSTOM))
        return REFUSE(CL_INVALID_DEVICE_TYPE, "0x%llX is not a type of device", (unsigned long long)type);
    TRY(check_list(room, devices, count));
    cl_uint found = type & CL_DEVICE_TYPE_GPU       ? session_device_count()
                    : type & CL_DEVICE_TYPE_DEFAULT ? 1
                                                    : 0;
    for (cl_uint i = 0; devices && i < found && i < room; i++)
        devices[i] = device_objects[i];
    if (count)
        *count = found;
    /* Programs often try each type in turn, so this needs no explanation. */
    return found ? CL_SUCCESS : CL_DEVICE_NOT_FOUND;
}

cl_int clUnloadPlatformCompiler(cl_platform_id platform)
{
    SESSION_CALL();
    return check_platform(platform);
}

cl_int clUnloadCompiler(void)
{
    return CL_SUCCESS;
}
