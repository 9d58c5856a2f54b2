// UNSUPPORTED: pageable-memory-access
// RUN: %{flagged}
// RUN: %{fails}
// RUN: %{remedy}
// RUN: %{works}
#include "device_test.h"

__global__ void square(int *out) { out[threadIdx.x] = threadIdx.x * threadIdx.x; }

int main() {
  int *squares = nullptr, last = 0;
  check(cudaMalloc(&squares, 8 * sizeof(int)));
  square<<<1, 8>>>(squares);
  finish();
#ifdef REMEDY
  check(cudaMemcpy(&last, squares + 7, sizeof last, cudaMemcpyDeviceToHost));
#else
  // BEFORE: killed by SIGSEGV
  // FINDING: :[[@LINE+1]]:{{.*}} warning: code on the host reaches device memory through 'squares'{{.*}}[gpu-host-memory]
  last = squares[7];
#endif
  return expect(last, 49);
}
