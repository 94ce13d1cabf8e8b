/* The one extension of the host API that this platform has. */
#pragma once

#include <CL/cl.h>

#define cl_khr_icd 1
#define CL_PLATFORM_ICD_SUFFIX_KHR 0x0920
#define CL_PLATFORM_NOT_FOUND_KHR (-1001)
