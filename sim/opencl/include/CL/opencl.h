#pragma once

#if defined CL_HPP_TARGET_OPENCL_VERSION && CL_HPP_TARGET_OPENCL_VERSION > 120
#error "this is OpenCL 1.2: define CL_HPP_TARGET_OPENCL_VERSION and CL_HPP_MINIMUM_OPENCL_VERSION as 120"
#endif

#include <CL/cl.h>
#include <CL/cl_gl.h>
