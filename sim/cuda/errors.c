/* The last error of each thread, the faults that spoil the context, and the errors' names. */
#include <string.h>

#include "sim/cuda/runtime.h"

_Thread_local cudaError_t cuda_last_error;
static cudaError_t unnoticed_fault, sticky_error;

#define ERROR_ROW(name, driver_name, code, text) {name, #name, text},
static const struct error_row {
    cudaError_t error;
    const char *name, *text;
} error_rows[] = {SIMT_CUDA_ERRORS(ERROR_ROW) SIMT_CUDA_RUNTIME_ONLY_ERRORS(ERROR_ROW)};

static const struct error_row *row_of(cudaError_t error)
{
    static const struct error_row unknown = {.name = "unrecognized error code", "unrecognized error code"};
    for (size_t i = 0; i < COUNT_OF(error_rows); i++)
        if (error_rows[i].error == error)
            return &error_rows[i];
    return &unknown;
}

const char *cudaGetErrorName(cudaError_t error)
{
    return row_of(error)->name;
}

const char *cudaGetErrorString(cudaError_t error)
{
    return row_of(error)->text;
}

cudaError_t cudaPeekAtLastError(void)
{
    return cuda_last_error;
}

cudaError_t cudaGetLastError(void)
{
    cudaError_t error = cuda_last_error;
    cuda_last_error = cudaSuccess;
    return error;
}

cudaError_t cuda_check_context(void)
{
    return sticky_error ? cuda_remember(sticky_error) : cudaSuccess;
}

void cuda_note_fault(const struct simt_finding *fault)
{
    static const struct {
        const char *kind;
        cudaError_t error;
    } errors[] = {
        {"out-of-bounds", cudaErrorIllegalAddress},
        {"misaligned", cudaErrorMisalignedAddress},
        {"assertion", cudaErrorAssert},
        {"deadlock", cudaErrorLaunchTimeout},
        {"limit", cudaErrorLaunchTimeout},
    };
    unnoticed_fault = cudaErrorLaunchFailure;
    for (size_t i = 0; i < COUNT_OF(errors); i++)
        if (strcmp(fault->kind, errors[i].kind) == 0)
            unnoticed_fault = errors[i].error;
}

bool cuda_has_faulted(void)
{
    return unnoticed_fault != cudaSuccess;
}

cudaError_t cuda_wait(session_ticket ticket)
{
    session_wait(ticket);
    sticky_error = unnoticed_fault;
    return cuda_check_context();
}

void cuda_forget_fault(void)
{
    unnoticed_fault = sticky_error = cudaSuccess;
}
