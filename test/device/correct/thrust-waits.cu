// An algorithm of Thrust returns when the work before it is done.
// RUN: %{silent}
// RUN: %{works}
#include "device_test.h"
#include <thrust/execution_policy.h>
#include <thrust/reduce.h>

__global__ void answer(int *result) {
  for (const long long start = clock64(); clock64() - start < 400000000;) {
  }
  *result = 21;
}

int main() {
  int *pinned = nullptr;
  check(cudaMallocHost(&pinned, sizeof(int)));
  *pinned = 0;
  answer<<<1, 1>>>(pinned);
  const int sum = thrust::reduce(thrust::device, pinned, pinned + 1);
  return expect(sum + *pinned, 42);
}
