// The guard lets thread n through, but a grid that fits n exactly has no such thread.
// XFAIL: *
// RUN: %check %s -- %cuda-pch
#include <cuda_runtime.h>

__global__ void clear(float *v, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i <= n) v[i] = 0;
  // CHECK: :[[@LINE-1]]:{{.*}} [gpu-index-range]
}

void launch(int n) {
  float *v;
  cudaMalloc(&v, n * sizeof(float));
  clear<<<(n + 255) / 256, 256>>>(v, n);
}
