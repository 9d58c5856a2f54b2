// A host template may have the name of the kernel that it launches.
// RUN: %check %s -- %cuda-pch
#include <cuda_runtime.h>

int onHost();
template <class T> __global__ void sum(int n, const T *in, T *out) { out[threadIdx.x] = in[n]; }
template <class T> __host__ void sum(long n, const T *in, T *out) { sum<<<1, 32>>>(onHost(), in, out); }

void withHostMemory(float *out) {
  // CHECK: warning: {{.*}}[gpu-host-memory]
  sum<<<1, 32>>>(0, new float[1], out);
}
