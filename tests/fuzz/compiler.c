/* Compiles the input and runs it. It is OpenCL C if it has the word `__kernel`, and otherwise CUDA C. */
#include <stdlib.h>
#include <string.h>

#include "tests/fuzz/fuzz.h"

static void compile_and_run(const char *text, const struct variation *variation)
{
    struct simt_source source = {
        .size = sizeof source,
        .path = "input",
        .text = text,
        .language = strstr(text, "__kernel") ? SIMT_OPENCL : SIMT_CUDA,
        .unoptimised = variation->unoptimised,
    };
    struct simt_log *log = simt_log_create();
    struct simt_module *module = simt_module_create(&source, log);
    const char *messages = simt_log_text(log);
    require(module || strstr(messages, "error: "), "a refusal has a message", messages);
    require(!strstr(messages, "internal compiler error"), "the optimiser keeps its rules", messages);
    require(module || !strstr(messages, "input.ptx:") || strstr(text, "asm"), "the compiler's PTX assembles",
            messages);
    if (module)
        launch_kernels(module, variation);
    simt_module_free(module);
    simt_log_free(log);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = simt_decode_text(data, size);
    const struct variation *variation;
    for (size_t i = 0; text && (variation = variation_for(data, size, i)); i++)
        compile_and_run(text, variation);
    free(text);
    return 0;
}
