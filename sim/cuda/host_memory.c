/* Tells the host's memory from the device's, whose addresses the host does not map. */
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "sim/cuda/runtime.h"

bool host_has_memory(uint64_t address, uint64_t bytes)
{
    uint64_t offset = address % (uint64_t)getpagesize();
    return bytes <= INT64_MAX && msync(as_pointer(address - offset), offset + bytes, MS_ASYNC) == 0;
}

/* The program then dies of the signal, as it does with a real GPU. */
static void explain_crash(int signal_number, siginfo_t *info, void *context)
{
    (void)context;
    const char *name = simt_buffer_name(cuda_device(), (uintptr_t)info->si_addr);
    const char *parts[] = {"simt: error: the host dereferenced a device pointer, into '", name,
                           "'; copy the data with cudaMemcpy, or allocate it with cudaMallocManaged\n"};
    for (size_t i = 0; name && i < COUNT_OF(parts); i++)
        if (write(STDERR_FILENO, parts[i], strlen(parts[i])) < 0)
            break;
    raise(signal_number);
}

void host_watch_for_device_pointers(void)
{
    static bool has_tried;
    struct sigaction present, ours = {.sa_sigaction = explain_crash, .sa_flags = SA_SIGINFO | SA_RESETHAND};
    if (!has_tried && sigaction(SIGSEGV, NULL, &present) == 0 && present.sa_handler == SIG_DFL)
        sigaction(SIGSEGV, &ours, NULL);
    has_tried = true;
}
