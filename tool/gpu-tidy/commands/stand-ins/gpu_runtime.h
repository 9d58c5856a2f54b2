// Enough of the CUDA and HIP runtimes to parse kernels and launches where no
// toolkit is installed. Declarations only.
#pragma once

#define __host__ __attribute__((__host__))
#define __device__ __attribute__((__device__))
#define __global__ __attribute__((__global__))
#define __shared__ __attribute__((__shared__))
#define __constant__ __attribute__((__constant__))
#define __forceinline__ inline __attribute__((__always_inline__))
#define __launch_bounds__(...)
#define __align__(bytes) __attribute__((__aligned__(bytes)))
#define __grid_constant__

#ifdef __HIP__
#define __managed__ __attribute__((__managed__))
#define GPU_TIDY_API(name) hip##name
#define hipLaunchKernelGGL(kernel, grid, block, bytes, stream, ...)            \
  kernel<<<grid, block, bytes, stream>>>(__VA_ARGS__)
#define HIP_KERNEL_NAME(...) __VA_ARGS__
#else
#define __CUDACC__ 1
#define __managed__ __device__
#define GPU_TIDY_API(name) cuda##name
#endif

// Clang's own wrappers of the standard headers use these on the device.
#include <stddef.h>
extern "C" {
__device__ void *malloc(size_t);
__device__ void free(void *);
__device__ void *memcpy(void *, const void *, size_t);
__device__ void *memset(void *, int, size_t);
__device__ int printf(const char *, ...);
__device__ void __assert_fail(const char *, const char *, unsigned,
                              const char *);
}
#ifdef __HIP__
__device__ void abort();
#endif

#include "gpu_device_api.h"

#include <math.h>
#include <new>
#include <stdlib.h>
#include <string.h>

#include "gpu_host_api.h"

// Clang turns <<<>>> into a call of one of these.
extern "C" int GPU_TIDY_API(ConfigureCall)(dim3, dim3, size_t = 0,
                                           CUstream_st * = 0);
extern "C" int __cudaPushCallConfiguration(dim3, dim3, size_t = 0,
                                           CUstream_st * = 0);
extern "C" int __hipPushCallConfiguration(dim3, dim3, size_t = 0,
                                          CUstream_st * = 0);
