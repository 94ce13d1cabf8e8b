/* What a device says about itself. */
#include "sim/opencl/objects.h"

#define KB UINT64_C(1024)
#define IEEE_FLOATS                                                                                     \
    (CL_FP_DENORM | CL_FP_INF_NAN | CL_FP_ROUND_TO_NEAREST | CL_FP_ROUND_TO_ZERO | CL_FP_ROUND_TO_INF | \
     CL_FP_FMA)

static const char extensions[] =
    "cl_khr_icd cl_khr_fp64 cl_khr_byte_addressable_store cl_khr_global_int32_base_atomics "
    "cl_khr_global_int32_extended_atomics cl_khr_local_int32_base_atomics "
    "cl_khr_local_int32_extended_atomics";

/* The answer is `number`, times the setting if there is one. */
static const struct number_query {
    cl_device_info query;
    size_t bytes;
    uint64_t number;
    const char *setting;
} number_queries[] = {
#define ROW(query, type, ...)                                  \
    {                                                          \
        CL_DEVICE_##query, sizeof(type), .number = __VA_ARGS__ \
    }
#define VECTOR_WIDTHS(type, width) \
    ROW(PREFERRED_VECTOR_WIDTH_##type, cl_uint, width), ROW(NATIVE_VECTOR_WIDTH_##type, cl_uint, width)
    ROW(TYPE, cl_device_type, CL_DEVICE_TYPE_GPU),
    ROW(VENDOR_ID, cl_uint, 0),
    ROW(MAX_COMPUTE_UNITS, cl_uint, 1, "sm_count"),
    ROW(MAX_WORK_ITEM_DIMENSIONS, cl_uint, 3),
    ROW(MAX_WORK_GROUP_SIZE, size_t, 1, "max_threads_per_block"),
    VECTOR_WIDTHS(CHAR, 1),
    VECTOR_WIDTHS(SHORT, 1),
    VECTOR_WIDTHS(INT, 1),
    VECTOR_WIDTHS(LONG, 1),
    VECTOR_WIDTHS(FLOAT, 1),
    VECTOR_WIDTHS(DOUBLE, 1),
    VECTOR_WIDTHS(HALF, 0),
    ROW(MAX_CLOCK_FREQUENCY, cl_uint, 1, "clock_mhz"),
    ROW(ADDRESS_BITS, cl_uint, 64),
    ROW(MAX_MEM_ALLOC_SIZE, cl_ulong, KB * 1024 / 4, "memory_mb"),
    ROW(GLOBAL_MEM_SIZE, cl_ulong, KB * 1024, "memory_mb"),
    ROW(GLOBAL_MEM_CACHE_TYPE, cl_device_mem_cache_type, CL_READ_WRITE_CACHE),
    ROW(GLOBAL_MEM_CACHELINE_SIZE, cl_uint, 128),
    ROW(GLOBAL_MEM_CACHE_SIZE, cl_ulong, KB, "l2_kb"),
    ROW(MAX_CONSTANT_BUFFER_SIZE, cl_ulong, 1, "constant_bytes"),
    ROW(MAX_CONSTANT_ARGS, cl_uint, 9),
    ROW(LOCAL_MEM_TYPE, cl_device_local_mem_type, CL_LOCAL),
    ROW(LOCAL_MEM_SIZE, cl_ulong, 1, "max_static_shared_bytes"),
    ROW(MEM_BASE_ADDR_ALIGN, cl_uint, UINT64_C(8) * BUFFER_ALIGNMENT),
    ROW(MIN_DATA_TYPE_ALIGN_SIZE, cl_uint, 128),
    ROW(MAX_PARAMETER_SIZE, size_t, 4096),
    ROW(IMAGE_SUPPORT, cl_bool, CL_TRUE),
    ROW(MAX_READ_IMAGE_ARGS, cl_uint, 256),
    ROW(MAX_WRITE_IMAGE_ARGS, cl_uint, 32),
    ROW(MAX_SAMPLERS, cl_uint, 32),
    ROW(IMAGE2D_MAX_WIDTH, size_t, MAX_IMAGE_SIDE),
    ROW(IMAGE2D_MAX_HEIGHT, size_t, MAX_IMAGE_SIDE),
    ROW(IMAGE3D_MAX_WIDTH, size_t, MAX_IMAGE_3D_SIDE),
    ROW(IMAGE3D_MAX_HEIGHT, size_t, MAX_IMAGE_3D_SIDE),
    ROW(IMAGE3D_MAX_DEPTH, size_t, MAX_IMAGE_3D_SIDE),
    ROW(IMAGE_MAX_BUFFER_SIZE, size_t, MAX_IMAGE_BUFFER_TEXELS),
    ROW(IMAGE_MAX_ARRAY_SIZE, size_t, MAX_IMAGE_LAYERS),
    ROW(SINGLE_FP_CONFIG, cl_device_fp_config, IEEE_FLOATS | CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT),
    ROW(DOUBLE_FP_CONFIG, cl_device_fp_config, IEEE_FLOATS),
    ROW(HALF_FP_CONFIG, cl_device_fp_config, 0),
    ROW(ERROR_CORRECTION_SUPPORT, cl_bool, CL_FALSE),
    ROW(HOST_UNIFIED_MEMORY, cl_bool, CL_FALSE),
    ROW(PROFILING_TIMER_RESOLUTION, size_t, 1),
    ROW(ENDIAN_LITTLE, cl_bool, CL_TRUE),
    ROW(AVAILABLE, cl_bool, CL_TRUE),
    ROW(COMPILER_AVAILABLE, cl_bool, CL_TRUE),
    ROW(LINKER_AVAILABLE, cl_bool, CL_FALSE),
    ROW(EXECUTION_CAPABILITIES, cl_device_exec_capabilities, CL_EXEC_KERNEL),
    ROW(QUEUE_PROPERTIES, cl_command_queue_properties,
        CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE | CL_QUEUE_PROFILING_ENABLE),
    ROW(PARENT_DEVICE, void *, 0),
    ROW(PARTITION_MAX_SUB_DEVICES, cl_uint, 0),
    ROW(PARTITION_PROPERTIES, cl_device_partition_property, 0),
    ROW(PARTITION_AFFINITY_DOMAIN, cl_device_affinity_domain, 0),
    ROW(PARTITION_TYPE, cl_device_partition_property, 0),
    ROW(REFERENCE_COUNT, cl_uint, 1),
    ROW(PREFERRED_INTEROP_USER_SYNC, cl_bool, CL_FALSE),
    ROW(PRINTF_BUFFER_SIZE, size_t, KB * 1024),
};

static cl_int answer_number(cl_device_info query, SIMT_CL_ANSWER)
{
    for (const struct number_query *row = number_queries; row < number_queries + COUNT_OF(number_queries);
         row++) {
        if (row->query == query) {
            uint64_t number = row->number * (row->setting ? session_setting(row->setting) : 1);
            return ANSWER_BYTES(&number, row->bytes);
        }
    }
    return UNKNOWN_QUERY;
}

cl_int clGetDeviceInfo(cl_device_id device, cl_device_info query, SIMT_CL_ANSWER)
{
    SESSION_CALL();
    TRY(object_check(device, DEVICE));
    size_t threads = session_setting("max_threads_per_block");
    size_t item_sizes[] = {threads, threads, session_setting("max_block_z")};
    switch (query) {
    case CL_DEVICE_MAX_WORK_ITEM_SIZES:
        return ANSWER_BYTES(item_sizes, sizeof item_sizes);
    case CL_DEVICE_PLATFORM:
        return ANSWER(cl_platform_id, the_platform());
    case CL_DEVICE_NAME:
        return ANSWER_TEXT(lasting_format("Simulated %s", simt_device_name(session_device(device->index))));
    case CL_DEVICE_VENDOR:
        return ANSWER_TEXT("simt");
    case CL_DRIVER_VERSION:
        return ANSWER_TEXT(SIMT_VERSION);
    case CL_DEVICE_PROFILE:
        return ANSWER_TEXT("FULL_PROFILE");
    case CL_DEVICE_VERSION:
        return ANSWER_TEXT("OpenCL 1.2 simt");
    case CL_DEVICE_OPENCL_C_VERSION:
        return ANSWER_TEXT("OpenCL C 1.2 ");
    case CL_DEVICE_EXTENSIONS:
        return ANSWER_TEXT(extensions);
    case CL_DEVICE_BUILT_IN_KERNELS:
        return ANSWER_TEXT("");
    default:
        return answer_number(query, room, value, size);
    }
}
