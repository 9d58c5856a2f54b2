// RUN: %check %s -- %hip-pch
#include <hip/hip_runtime.h>

__global__ void halo(const float *in, float *out, int n) {
  __shared__ float tile[64 + 1];
  const int i = hipBlockIdx_x * hipBlockDim_x + hipThreadIdx_x;
  tile[threadIdx.x + 1] = 0;
  tile[threadIdx.x + 2] = 0;
  // CHECK: :[[@LINE-1]]:{{.*}} warning: index threadIdx.x + 2 is 65 at threadIdx.x = 63, outside 'tile', whose extent is 65;
  if (i > 0 && i < n) out[i] = in[i - 1];
  if (i > 0 && i < n) out[i] = in[i + 1];
  // CHECK: :[[@LINE-1]]:{{.*}} warning: index i + 1 is n at 64 * blockIdx.x + threadIdx.x = n - 1, outside 'in', whose extent is n;
}

void launch(int n) {
  float *in, *out;
  if (hipMalloc(&in, n * sizeof(float)) != hipSuccess) return;
  if (hipMallocManaged(&out, n * sizeof(float)) != hipSuccess) return;
  hipLaunchKernelGGL(halo, dim3((n + 63) / 64), dim3(64), 0, 0, in, out, n);
}
