// Many stored marks may equal a constant, but what is computed from the index may do so once.
// RUN: %check %s -- %cuda-pch
#include <cuda_runtime.h>

__global__ void byKind(float *sum, const int *kind) {
  // CHECK: :[[@LINE+1]]:{{.*}} warning: threads {{.*}} both update 'sum[0]'
  if (kind[threadIdx.x] == 3) sum[0] += 1;
}

__global__ void byMask(float *sum, const float *mask) {
  const float mark = mask[threadIdx.x];
  // CHECK: :[[@LINE+1]]:{{.*}} warning: threads {{.*}} both update 'sum[0]'
  if (mark == 0.f) sum[0] += 1;
}

__global__ void byBits(float *sum) {
  if (__popc(threadIdx.x) == 0) sum[0] += 1;
}

__global__ void atTheCentre(float *sum) {
  const float radius = threadIdx.x * 0.5f;
  if (radius == 0.f) sum[0] += 1;
}

void run(float *sum, const int *kind, const float *mask) {
  byKind<<<1, 32>>>(sum, kind);
  byMask<<<1, 32>>>(sum, mask);
  byBits<<<1, 32>>>(sum);
  atTheCentre<<<1, 32>>>(sum);
}
