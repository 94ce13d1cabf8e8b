#include "tools/run/occupancy.h"

#include <stdlib.h>

#include "tools/launch/launch.h"

struct needs {
    uint32_t threads, registers;
    uint64_t shared_bytes;
};

/* As a launch does, this lowers the estimate of registers until a block fits. */
static bool add_kernel(struct needs *needs, struct simt_device *device, const struct settings *settings,
                       const struct simt_module *module)
{
    const struct simt_kernel *kernel = simt_module_find_kernel(module, settings->kernel, tool_log());
    struct simt_image *image = kernel ? simt_image_create(device, module, tool_log()) : NULL;
    const struct simt_resources *resources = image ? simt_image_resources(image, kernel, tool_log()) : NULL;
    if (resources)
        needs->shared_bytes += resources->shared_bytes;
    if (resources && !needs->registers) {
        needs->registers = resources->registers;
        if (settings->max_registers && settings->max_registers < needs->registers)
            needs->registers = (uint32_t)settings->max_registers;
        while (simt_device_resident_blocks(device, needs->threads, 0, 0) && needs->registers > 1 &&
               !simt_device_resident_blocks(device, needs->threads, needs->registers, 0))
            needs->registers--;
    }
    bool is_known = show_log(resources);
    simt_image_free(image);
    return is_known;
}

static uint32_t clamped(double value)
{
    return value < UINT32_MAX ? (uint32_t)value : UINT32_MAX;
}

enum exit_status occupancy_print(const struct settings *settings, const struct simt_module *module)
{
    const uint32_t *block = settings->block;
    if (!block[0]) {
        fail("--occupancy needs the size of a block, as in --block 256 --registers 40 --shared 8192");
        return STATUS_BAD_INPUT;
    }
    struct needs needs = {clamped((double)block[0] * block[1] * block[2]), (uint32_t)settings->registers,
                          settings->shared_bytes};
    struct simt_device *device = launch_create_device(settings);
    bool is_known = device && (!module || add_kernel(&needs, device, settings, module));
    if (is_known) {
        char *text = simt_device_occupancy(device, needs.threads, needs.registers,
                                           clamped((double)needs.shared_bytes));
        printf("%s%s", settings->place.index ? "\n" : "", text);
        free(text);
    }
    simt_device_free(device);
    return is_known ? STATUS_SUCCESS : STATUS_BAD_INPUT;
}
