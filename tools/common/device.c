#include "tools/common/device.h"

struct simt_device *device_open(const struct device_choices *choices, uint64_t host_threads,
                                const char *vector_build)
{
    const struct checking *checking = &choices->checking;
    struct simt_check_options checks = {
        .size = sizeof checks,
        .check = checking->check,
        .accepted = checking->accepted.items,
        .accepted_count = checking->accepted.count,
        .schedule_seed = checking->shuffle,
        .compared_schedules = (uint32_t)checking->schedules,
    };
    struct simt_device_options options = {
        .size = sizeof options,
        .gpu = choices->gpu,
        .settings = choices->settings.items,
        .setting_count = choices->settings.count,
        .host_threads = (unsigned)host_threads,
        .vector_build = vector_build,
        .checks = &checks,
    };
    struct simt_device *device = simt_device_create(&options, tool_log());
    show_log(device);
    return device;
}
