#pragma once

// The Khronos bindings, configured as this library was built. Include this before any other OpenCL header.
// They call OpenCL 1.2 only, which every maintained driver has; the C headers still give the names of 3.0.
#define CL_HPP_ENABLE_EXCEPTIONS
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#define CL_HPP_TARGET_OPENCL_VERSION 120
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/opencl.hpp>
