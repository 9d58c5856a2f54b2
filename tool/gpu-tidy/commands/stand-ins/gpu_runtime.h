// Enough of the CUDA and HIP runtimes to parse kernels and launches where no
// toolkit is installed. Declarations only.
#pragma once

#define __host__ __attribute__((host))
#define __device__ __attribute__((device))
#define __global__ __attribute__((global))
#define __shared__ __attribute__((shared))
#define __constant__ __attribute__((constant))
#define __forceinline__ inline __attribute__((always_inline))
#define __launch_bounds__(...)
#define __align__(bytes) __attribute__((aligned(bytes)))
#define __grid_constant__

#ifdef __HIP__
#define __managed__ __attribute__((managed))
#define GPU_TIDY_API(name) hip##name
#define hipLaunchKernelGGL(kernel, grid, block, bytes, stream, ...)            \
  kernel<<<grid, block, bytes, stream>>>(__VA_ARGS__)
#define HIP_KERNEL_NAME(...) __VA_ARGS__
#else
#define __CUDACC__ 1
#define __managed__ __attribute__((device))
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

#include "gpu_device_api.h"

#include <math.h>
#include <new>
#include <stdlib.h>
#include <string.h>

enum GPU_TIDY_API(Error_t) {
  GPU_TIDY_API(Success),
  GPU_TIDY_API(ErrorInvalidValue),
  GPU_TIDY_API(ErrorMemoryAllocation),
  GPU_TIDY_API(ErrorNotReady)
};
enum GPU_TIDY_API(MemcpyKind) {
  GPU_TIDY_API(MemcpyHostToHost),
  GPU_TIDY_API(MemcpyHostToDevice),
  GPU_TIDY_API(MemcpyDeviceToHost),
  GPU_TIDY_API(MemcpyDeviceToDevice),
  GPU_TIDY_API(MemcpyDefault)
};
enum {
  GPU_TIDY_API(HostAllocDefault),
  GPU_TIDY_API(HostAllocMapped),
  GPU_TIDY_API(HostRegisterDefault),
  GPU_TIDY_API(HostRegisterMapped),
  GPU_TIDY_API(MemAttachGlobal),
  GPU_TIDY_API(StreamNonBlocking)
};
typedef struct gpu_tidy_stream *GPU_TIDY_API(Stream_t);
typedef struct gpu_tidy_event *GPU_TIDY_API(Event_t);
typedef GPU_TIDY_API(Error_t) gpu_tidy_error;
typedef GPU_TIDY_API(MemcpyKind) gpu_tidy_direction;

struct GPU_TIDY_API(DeviceProp) {
  char name[256];
  size_t totalGlobalMem, sharedMemPerBlock;
  int major, minor, warpSize, multiProcessorCount, maxThreadsPerBlock;
};

template <class T> gpu_tidy_error GPU_TIDY_API(Malloc)(T **, size_t);
template <class T>
gpu_tidy_error GPU_TIDY_API(MallocAsync)(T **, size_t, gpu_tidy_stream *);
template <class T>
gpu_tidy_error GPU_TIDY_API(MallocManaged)(T **, size_t, unsigned = 0);
template <class T> gpu_tidy_error GPU_TIDY_API(MallocHost)(T **, size_t);
template <class T>
gpu_tidy_error GPU_TIDY_API(HostAlloc)(T **, size_t, unsigned);
template <class T>
gpu_tidy_error GPU_TIDY_API(HostMalloc)(T **, size_t, unsigned = 0);
template <class T>
gpu_tidy_error GPU_TIDY_API(HostGetDevicePointer)(T **, void *, unsigned);
template <class T>
gpu_tidy_error GPU_TIDY_API(MemcpyToSymbol)(const T &, const void *, size_t,
                                            size_t = 0,
                                            gpu_tidy_direction = {});
template <class T>
gpu_tidy_error GPU_TIDY_API(MemcpyFromSymbol)(void *, const T &, size_t,
                                              size_t = 0,
                                              gpu_tidy_direction = {});
template <class T>
gpu_tidy_error GPU_TIDY_API(LaunchKernel)(T *, dim3, dim3, void **, size_t = 0,
                                          gpu_tidy_stream * = 0);
gpu_tidy_error GPU_TIDY_API(HostRegister)(void *, size_t, unsigned);
gpu_tidy_error GPU_TIDY_API(HostUnregister)(void *);
gpu_tidy_error GPU_TIDY_API(Free)(void *);
gpu_tidy_error GPU_TIDY_API(FreeAsync)(void *, gpu_tidy_stream *);
gpu_tidy_error GPU_TIDY_API(FreeHost)(void *);
gpu_tidy_error GPU_TIDY_API(HostFree)(void *);
gpu_tidy_error GPU_TIDY_API(Memcpy)(void *, const void *, size_t,
                                    gpu_tidy_direction);
gpu_tidy_error GPU_TIDY_API(MemcpyAsync)(void *, const void *, size_t,
                                         gpu_tidy_direction,
                                         gpu_tidy_stream * = 0);
gpu_tidy_error GPU_TIDY_API(Memset)(void *, int, size_t);
gpu_tidy_error GPU_TIDY_API(MemsetAsync)(void *, int, size_t,
                                         gpu_tidy_stream * = 0);
gpu_tidy_error GPU_TIDY_API(MemGetInfo)(size_t *, size_t *);
gpu_tidy_error GPU_TIDY_API(DeviceSynchronize)();
gpu_tidy_error GPU_TIDY_API(DeviceReset)();
gpu_tidy_error GPU_TIDY_API(GetLastError)();
gpu_tidy_error GPU_TIDY_API(PeekAtLastError)();
gpu_tidy_error GPU_TIDY_API(GetDevice)(int *);
gpu_tidy_error GPU_TIDY_API(GetDeviceCount)(int *);
gpu_tidy_error GPU_TIDY_API(GetDeviceProperties)(GPU_TIDY_API(DeviceProp) *,
                                                 int);
gpu_tidy_error GPU_TIDY_API(SetDevice)(int);
gpu_tidy_error GPU_TIDY_API(StreamCreate)(gpu_tidy_stream **);
gpu_tidy_error GPU_TIDY_API(StreamCreateWithFlags)(gpu_tidy_stream **,
                                                   unsigned);
gpu_tidy_error GPU_TIDY_API(StreamSynchronize)(gpu_tidy_stream *);
gpu_tidy_error GPU_TIDY_API(StreamDestroy)(gpu_tidy_stream *);
gpu_tidy_error GPU_TIDY_API(EventCreate)(gpu_tidy_event **);
gpu_tidy_error GPU_TIDY_API(EventRecord)(gpu_tidy_event *,
                                         gpu_tidy_stream * = 0);
gpu_tidy_error GPU_TIDY_API(EventSynchronize)(gpu_tidy_event *);
gpu_tidy_error GPU_TIDY_API(EventElapsedTime)(float *, gpu_tidy_event *,
                                              gpu_tidy_event *);
gpu_tidy_error GPU_TIDY_API(EventDestroy)(gpu_tidy_event *);
const char *GPU_TIDY_API(GetErrorString)(gpu_tidy_error);
const char *GPU_TIDY_API(GetErrorName)(gpu_tidy_error);

// Clang turns <<<>>> into a call of one of these.
extern "C" int GPU_TIDY_API(ConfigureCall)(dim3, dim3, size_t = 0,
                                           gpu_tidy_stream * = 0);
extern "C" int __cudaPushCallConfiguration(dim3, dim3, size_t = 0,
                                           gpu_tidy_stream * = 0);
extern "C" int __hipPushCallConfiguration(dim3, dim3, size_t = 0,
                                          gpu_tidy_stream * = 0);
