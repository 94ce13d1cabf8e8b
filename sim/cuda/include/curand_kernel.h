/* The states of the kernels' random number generators, for the host to allocate. */
#pragma once

#include "vector_types.h"

typedef struct curandStateXORWOW {
    unsigned long long opaque[6];
} curandStateXORWOW_t, curandState_t, curandState;

typedef struct curandStatePhilox4_32_10 {
    uint4 opaque[4];
} curandStatePhilox4_32_10_t;
