/* The options that choose a GPU and its checkers, and the device that they give. */
#pragma once

#include "tools/common/checking.h"

struct device_choices {
    const char *gpu;
    struct words settings;
    struct checking checking;
};

/* Rows for the option table of a structure whose member `device` is a struct device_choices. */
// clang-format off
#define GPU_OPTIONS(structure)                                                                   \
    {"--gpu", "NAME", "g80, gtx480, rtx2080, a100, h100 (default), toy, or a file",              \
     option_string, offsetof(structure, device.gpu), .in_file = true},                           \
    {"--set", "KEY=VALUE", "Change one of its settings",                                         \
     option_words, offsetof(structure, device.settings), .in_file = true}
// clang-format on

/* The last two change no result, and may be 0 and NULL. Returns NULL after a message. */
struct simt_device *device_open(const struct device_choices *choices, uint64_t host_threads,
                                const char *vector_build);
