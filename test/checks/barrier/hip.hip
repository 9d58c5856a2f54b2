// RUN: %check %s -- %hip-pch
#include <hip/hip_runtime.h>

__global__ void reverse(int *x, int *sum) {
  __shared__ int s[64];
  s[threadIdx.x] = x[threadIdx.x];
  // CHECK: :[[@LINE+1]]:{{.*}} warning: thread {{.*}} reads 's[63 - threadIdx.x]'{{.*}}[gpu-barrier]
  x[threadIdx.x] = s[63 - threadIdx.x];
  __syncthreads();
  // CHECK: :[[@LINE+1]]:{{.*}} warning: threads {{.*}} both update 'sum[0]'{{.*}}[gpu-data-race]
  sum[0] += s[threadIdx.x];
  atomicAdd(sum + 1, s[0]);
}
void launch(int *x, int *sum) { hipLaunchKernelGGL(reverse, 1, 64, 0, 0, x, sum); }
