/* The device code that simt-cc embeds in a program, loaded on first use, and its variables. */
#include <stdio.h>
#include <stdlib.h>

#include "sim/cuda/runtime.h"

static struct __simt_module **modules;
static size_t module_count;

static struct variable {
    struct __simt_module *module;
    const volatile void *shadow;
    const char *name;
} * variables;
static size_t variable_count;

int __simt_register_module(struct __simt_module *module)
{
    SESSION_CALL();
    modules = host_grow(modules, module_count, sizeof(struct __simt_module *));
    modules[module_count++] = module;
    return true;
}

int __simt_register_variable(struct __simt_module *module, const char *name, const volatile void *shadow)
{
    SESSION_CALL();
    variables = host_grow(variables, variable_count, sizeof *variables);
    variables[variable_count++] = (struct variable){module, shadow, name};
    return true;
}

cudaError_t module_load(struct cuda_module *module, const struct simt_source *source)
{
    if (!module->code && !(module->code = simt_module_create(source, tool_log())))
        return REFUSE(cudaErrorInvalidPtx, "the PTX has errors");
    if (!module->image && !(module->image = simt_image_create(cuda_device(), module->code, tool_log())))
        return REFUSE(cudaErrorMemoryAllocation, "the module's variables do not fit");
    simt_log_clear(tool_log());
    return cudaSuccess;
}

static cudaError_t load_embedded(struct __simt_module *embedded)
{
    if (!embedded->loaded) {
        embedded->loaded = lasting_alloc(1, sizeof *embedded->loaded);
        embedded->loaded->max_registers = (uint32_t)embedded->max_registers;
    }
    struct simt_source source = {sizeof source, embedded->path, embedded->source, SIMT_CUDA,
                                 .compiled = embedded->ptx};
    return module_load(embedded->loaded, &source);
}

/* The program holds the addresses of managed variables, so their modules stay. */
void modules_reset(void)
{
    for (size_t i = 0; i < module_count; i++) {
        struct cuda_module *module = modules[i]->loaded;
        if (module && !module->has_managed_variables) {
            simt_image_free(module->image);
            module->image = NULL;
        }
    }
}

cudaError_t function_of_record(struct __simt_kernel *record, struct cuda_function **function)
{
    TRY(load_embedded(record->module));
    if (!record->loaded) {
        struct cuda_module *module = record->module->loaded;
        record->loaded = lasting_alloc(1, sizeof *record->loaded);
        *record->loaded = (struct cuda_function){
            module, .kernel = simt_module_find_kernel(module->code, record->entry, NULL)};
    }
    *function = record->loaded;
    return cudaSuccess;
}

/* Files that share a template share its stub, which uses the record of the first. */
cudaError_t function_of_stub(const void *stub, struct cuda_function **function)
{
    for (size_t i = 0; i < module_count; i++)
        for (size_t k = 0; k < modules[i]->kernel_count; k++)
            if (modules[i]->kernels[k].stub == stub)
                return function_of_record(&modules[i]->kernels[k], function);
    return REFUSE(cudaErrorInvalidResourceHandle, "%p is not a __global__ function", stub);
}

static cudaError_t find_variable(struct __simt_module *module, const char *name, struct simt_span *variable)
{
    TRY(load_embedded(module));
    *variable = simt_image_variable(module->loaded->image, name, tool_log());
    return variable->address ? cudaSuccess
                             : REFUSE(cudaErrorInvalidSymbol, "the device code lacks the variable");
}

cudaError_t variable_of_shadow(const void *shadow, struct simt_span *variable)
{
    for (size_t i = 0; i < variable_count; i++)
        if (variables[i].shadow == shadow)
            return find_variable(variables[i].module, variables[i].name, variable);
    return REFUSE(cudaErrorInvalidSymbol, "the symbol is not a __device__ or __constant__ variable; "
                                          "write its name without '&' or quotes");
}

void *__simt_managed_variable(struct __simt_module *module, const char *name)
{
    SESSION_CALL();
    struct simt_span variable;
    if (find_variable(module, name, &variable))
        exit(STATUS_BAD_INPUT);
    module->loaded->has_managed_variables = true;
    __simt_register_variable(module, name, as_pointer(variable.address));
    return as_pointer(variable.address);
}

void __simt_device_function_called(const char *name)
{
    fprintf(stderr, "simt: error: the host called '%s', which is a __device__ function\n", name);
    exit(STATUS_FINDING);
}

cudaError_t cudaGetSymbolAddress(void **pointer, const void *symbol)
{
    CUDA_CALL();
    REQUIRE(pointer);
    struct simt_span variable;
    TRY(variable_of_shadow(symbol, &variable));
    *pointer = as_pointer(variable.address);
    return cudaSuccess;
}

cudaError_t cudaGetSymbolSize(size_t *bytes, const void *symbol)
{
    CUDA_CALL();
    REQUIRE(bytes);
    struct simt_span variable;
    TRY(variable_of_shadow(symbol, &variable));
    *bytes = variable.bytes;
    return cudaSuccess;
}

/* `usual` is the direction between the variable and the host. */
static cudaError_t find_part(void **part, const void *symbol, size_t offset, enum cudaMemcpyKind kind,
                             enum cudaMemcpyKind usual)
{
    struct simt_span variable;
    TRY(variable_of_shadow(symbol, &variable));
    if (kind != usual && kind != cudaMemcpyDeviceToDevice && kind != cudaMemcpyDefault)
        return REFUSE(cudaErrorInvalidMemcpyDirection, "the direction puts the variable on the host");
    if (offset > variable.bytes)
        return REFUSE(cudaErrorInvalidValue, "the offset %zu is past the end of the variable", offset);
    *part = as_pointer(variable.address + offset);
    return cudaSuccess;
}

cudaError_t cudaMemcpyToSymbol(const void *symbol, const void *from, size_t bytes, size_t offset,
                               enum cudaMemcpyKind kind)
{
    CUDA_CALL();
    void *to;
    TRY(find_part(&to, symbol, offset, kind, cudaMemcpyHostToDevice));
    return cudaMemcpy(to, from, bytes, kind);
}

cudaError_t cudaMemcpyToSymbolAsync(const void *symbol, const void *from, size_t bytes, size_t offset,
                                    enum cudaMemcpyKind kind, cudaStream_t stream)
{
    CUDA_CALL();
    void *to;
    TRY(find_part(&to, symbol, offset, kind, cudaMemcpyHostToDevice));
    return cudaMemcpyAsync(to, from, bytes, kind, stream);
}

cudaError_t cudaMemcpyFromSymbol(void *to, const void *symbol, size_t bytes, size_t offset,
                                 enum cudaMemcpyKind kind)
{
    CUDA_CALL();
    void *from;
    TRY(find_part(&from, symbol, offset, kind, cudaMemcpyDeviceToHost));
    return cudaMemcpy(to, from, bytes, kind);
}

cudaError_t cudaMemcpyFromSymbolAsync(void *to, const void *symbol, size_t bytes, size_t offset,
                                      enum cudaMemcpyKind kind, cudaStream_t stream)
{
    CUDA_CALL();
    void *from;
    TRY(find_part(&from, symbol, offset, kind, cudaMemcpyDeviceToHost));
    return cudaMemcpyAsync(to, from, bytes, kind, stream);
}
