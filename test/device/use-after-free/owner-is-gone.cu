// The vector frees its memory at the end of its block, and a kernel then uses the pointer.
// RUN: %{flagged}
// RUN: %{fails-sanitizer}
// RUN: %{remedy}
// RUN: %{works-sanitizer}
#include "device_test.h"
#include <thrust/device_vector.h>

__global__ void copy(const int *from, int *to) { *to = *from; }

int main() {
  int *result = nullptr, got = 0;
  check(cudaMalloc(&result, sizeof(int)));
#ifdef REMEDY
  thrust::device_vector<int> values(1, 42);
  const int *first = thrust::raw_pointer_cast(values.data());
#else
  const int *first = nullptr;
  {
    thrust::device_vector<int> values(1, 42);
    first = thrust::raw_pointer_cast(values.data());
  }
#endif
  // FINDING: :[[@LINE+1]]:{{.*}} warning: this kernel uses the memory of 'values', which has been released [gpu-use-after-free]
  copy<<<1, 1>>>(first, result);
  check(cudaMemcpy(&got, result, sizeof(int), cudaMemcpyDeviceToHost));
  // BEFORE: Invalid __global__ read
  return expect(got, 42);
}
