/* Runs whatever kernels a fuzzer has made, on a small GPU. */
#include <stdlib.h>
#include <string.h>

#include "isa/arena.h"
#include "isa/util.h"
#include "tests/fuzz/fuzz.h"

enum {
    MOST_KERNELS = 3,
    MOST_INSTRUCTIONS = 4000,
    LONG_RUN_INSTRUCTIONS = 70000,
    BUFFER_BYTES = 16 << 10, /* so small that it comes from malloc, whose edges the sanitizer guards */
    SHARED_BYTES = 1024,
    WHOLE_ARGUMENT = 24,
    TEXTURE_SHAPES = 5,
};

static const struct variation variations[] = {
    {"h100", .threads = 64, .functional = true, .runs_long = true},
    {"h100", .threads = 64},
    {"h100", .threads = 40, .checked = true, .portable = true},
    {"h100", .threads = 64, .recorded = true},
    {"a100", .threads = 33, .unoptimised = true, .as_written = true},
    {"rtx2080", .threads = 64, .functional = true, .checked = true, .shuffled = true},
    {"gtx480", .threads = 64, .unoptimised = true, .recorded = true},
    {"g80", .threads = 48, .portable = true, .runs_long = true},
};

const struct variation *variation_for(const uint8_t *data, size_t size, size_t index)
{
    if (getenv("SIMT_FUZZ_ALL"))
        return index < COUNT_OF(variations) ? &variations[index] : NULL;
    return index ? NULL : &variations[(hash_bytes(data, size) >> 32) % COUNT_OF(variations)];
}

/* Its words are small numbers, so that most indices read from it stay in bounds. */
static uint64_t make_buffer(struct simt_device *device)
{
    struct simt_buffer_options options = {sizeof options, .bytes = BUFFER_BYTES, .element_bytes = 4};
    uint64_t address = simt_allocate(device, &options, NULL);
    uint32_t *words = simt_map(device, (struct simt_span){address, BUFFER_BYTES / 2}, SIMT_WRITE, NULL);
    for (uint32_t i = 0; words && i < BUFFER_BYTES / 2 / sizeof *words; i++)
        words[i] = i * 7 % 61;
    return address;
}

/* Each shape fills its buffer, and PTX can name it by its small handle. */
static void make_textures(struct simt_device *device, uint64_t handles[TEXTURE_SHAPES])
{
    static const struct simt_texture_options shapes[TEXTURE_SHAPES] = {
        {.width = 64, .height = 64, .channels = 1, .sampler = {.linear = true}},
        {.width = 1024, .channels = 4, .storage = SIMT_TEXTURE_BUFFER},
        {.width = 8, .height = 16, .depth = 16, .channels = 2, .sampler = {{SIMT_ADDRESS_WRAP}, true, true}},
        {.width = 32,
         .height = 32,
         .layers = 4,
         .channels = 1,
         .sampler.address_modes = {SIMT_ADDRESS_BORDER}},
        {.width = 26, .height = 26, .cube = true, .channels = 1, .sampler = {.linear = true}},
    };
    for (size_t i = 0; i < TEXTURE_SHAPES; i++) {
        struct simt_texture_options options = shapes[i];
        options.size = sizeof options;
        options.address = make_buffer(device);
        options.channel_kind = SIMT_CHANNEL_FLOAT;
        options.channel_bytes = 4;
        handles[i] = simt_texture_create(device, &options, NULL);
    }
}

static uint64_t make_argument(struct simt_device *device, const struct simt_kernel *kernel, size_t index,
                              const uint64_t textures[TEXTURE_SHAPES])
{
    const struct simt_parameter *parameter = kernel->parameters[index];
    switch (parameter->kind) {
    case SIMT_PARAMETER_TEXTURE:
    case SIMT_PARAMETER_SURFACE:
        return textures[index % TEXTURE_SHAPES];
    case SIMT_PARAMETER_SAMPLER:
        return simt_sampler_handle(&(struct simt_sampler){.linear = true});
    case SIMT_PARAMETER_LOCAL_POINTER:
        return SHARED_BYTES;
    case SIMT_PARAMETER_FLOAT:
        return parameter->bytes == 8 ? UINT64_C(0x3FF8) << 48 : 0x3FC00000; /* 1.5 */
    case SIMT_PARAMETER_POINTER:
    case SIMT_PARAMETER_STRUCT:
    case SIMT_PARAMETER_BITS:
        return parameter->bytes >= kernel->pointer_bytes ? make_buffer(device) : WHOLE_ARGUMENT;
    default:
        return WHOLE_ARGUMENT;
    }
}

static void describe(struct simt_device *device, const struct simt_result *result, bool recorded)
{
    free(simt_result_summary(result));
    free(simt_result_messages(result));
    if (!recorded)
        return;
    free(simt_device_json(device));
    free(simt_result_trace(result, SIMT_RECORD_EVERYTHING, false));
    for (enum simt_trace_format format = SIMT_TRACE_JSON_LINES; format <= SIMT_TRACE_KANATA; format++)
        free(simt_result_export(result, format));
    struct simt_report *report = simt_report_create();
    simt_report_add(report, result, NULL);
    free(simt_report_html(report));
    simt_report_free(report);
}

static void launch(struct simt_device *device, struct simt_image *image, const struct simt_kernel *kernel,
                   const struct variation *variation, const uint64_t textures[TEXTURE_SHAPES])
{
    if (!simt_image_resources(image, kernel, NULL))
        return;
    struct arena arena = {0};
    const void **arguments = ARENA_ARRAY(&arena, const void *, kernel->parameter_count);
    for (size_t i = 0; i < kernel->parameter_count; i++) {
        uint64_t *bytes = arena_alloc(&arena, MAX(kernel->parameters[i]->bytes, sizeof *bytes));
        *bytes = make_argument(device, kernel, i, textures);
        arguments[i] = bytes;
    }
    struct simt_recording_options recording = {sizeof recording, .parts = SIMT_RECORD_EVERYTHING};
    struct simt_launch_options options = {
        .size = sizeof options,
        .grid = {3, 1, 1},
        .block = {variation->threads, 1, 1},
        .shared_bytes = SHARED_BYTES,
        .arguments = arguments,
        .functional = variation->functional,
        .as_written = variation->as_written,
        .max_instructions = variation->runs_long  ? LONG_RUN_INSTRUCTIONS
                            : variation->recorded ? MOST_INSTRUCTIONS / 4
                                                  : MOST_INSTRUCTIONS,
        .recording = variation->recorded ? &recording : NULL,
        .footprint = variation->checked,
    };
    if (kernel->required_block[0])
        memcpy(options.block, kernel->required_block, sizeof options.block);
    const struct simt_result *result = simt_launch(image, kernel, &options, NULL);
    if (result)
        describe(device, result, variation->recorded);
    arena_free(&arena);
}

void launch_kernels(const struct simt_module *module, const struct variation *variation)
{
    static const char *const small_gpu[] = {"sm_count=2", "memory_mb=64", "heap_kb=256", "max_call_depth=64"};
    struct simt_check_options checks = {sizeof checks, .check = variation->checked,
                                        .schedule_seed = variation->shuffled};
    struct simt_device_options options = {
        .size = sizeof options,
        .gpu = variation->gpu,
        .settings = small_gpu,
        .setting_count = variation->keeps_settings ? 0 : COUNT_OF(small_gpu),
        .host_threads = 1,
        .vector_build = variation->portable ? "portable" : NULL,
        .checks = &checks,
    };
    struct simt_device *device = simt_device_create(&options, NULL);
    struct simt_image *image = device ? simt_image_create(device, module, NULL) : NULL;
    if (image) {
        uint64_t textures[TEXTURE_SHAPES];
        make_textures(device, textures);
        const struct simt_kernel *kernel;
        for (size_t i = 0; i < MOST_KERNELS && (kernel = simt_module_kernel(module, i)); i++)
            launch(device, image, kernel, variation, textures);
    }
    simt_image_free(image);
    simt_device_free(device);
}
