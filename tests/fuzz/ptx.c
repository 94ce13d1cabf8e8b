/* Assembles the input, prints it, assembles that again, and runs it. */
#include <stdlib.h>

#include "tests/fuzz/fuzz.h"

static struct simt_module *assemble(const char *text, struct simt_log *log)
{
    struct simt_source source = {sizeof source, .path = "input.ptx", .text = text, .language = SIMT_PTX};
    return simt_module_create(&source, log);
}

static void check_printing(const struct simt_module *module, struct simt_log *log)
{
    char *printed = simt_module_print(module);
    struct simt_module *again = assemble(printed, log);
    require(again, "what is printed assembles", simt_log_text(log));
    simt_module_free(again);
    free(printed);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = simt_decode_text(data, size);
    struct simt_log *log = simt_log_create();
    struct simt_module *module = assemble(text, log);
    require(module || *simt_log_text(log), "a refusal has a message", "");
    if (module) {
        check_printing(module, log);
        const struct variation *variation;
        for (size_t i = 0; (variation = variation_for(data, size, i)); i++)
            launch_kernels(module, variation);
    }
    simt_module_free(module);
    simt_log_free(log);
    free(text);
    return 0;
}
