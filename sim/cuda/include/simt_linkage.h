/* What the code that simt-cc writes and the runtime library agree on. No program should use it itself. */
#pragma once

#include "driver_types.h"

#ifdef __cplusplus
extern "C" {
#endif

/* simt-cc appends these two to a file's assembly, where every member is one 8-byte word. */
struct __simt_kernel {
    struct __simt_module *module;
    const void *stub; /* the host function that stands for the kernel */
    const char *entry;
    struct cuda_function *loaded; /* NULL at first */
};

struct __simt_module {
    const char *path, *source, *ptx;
    struct __simt_kernel *kernels;
    size_t kernel_count, max_registers;
    struct cuda_module *loaded; /* NULL at first */
};

int __simt_register_module(struct __simt_module *module);
/* `shadow` is the host variable that stands for the device's. */
int __simt_register_variable(struct __simt_module *module, const char *name, const volatile void *shadow);
void *__simt_managed_variable(struct __simt_module *module, const char *name);

/* A launch is a configuration, then a call of the stub. Configurations nest, as an argument may launch. */
void __simt_configure(dim3 grid, dim3 block, size_t shared_bytes, cudaStream_t stream);
void __simt_launch(struct __simt_kernel *kernel, const volatile void *const *arguments, const size_t *sizes);

/* Describes the buffer that this thread allocates next. */
void __simt_name_buffer(const char *name, size_t element_bytes);
void __simt_device_function_called(const char *name) __attribute__((noreturn));

#ifdef __cplusplus
}
#endif
