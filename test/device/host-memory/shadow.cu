// UNSUPPORTED: pageable-memory-access
// RUN: %{flagged}
// RUN: %{fails}
// RUN: %{remedy}
// RUN: %{works}
#include "device_test.h"

__device__ int weights[8] = {0, 1, 2, 3, 4, 5, 6, 7};

int main() {
  int *out = managed<int>(8);
#ifdef REMEDY
  int *row = nullptr;
  cudaGetSymbolAddress(reinterpret_cast<void **>(&row), weights);
#else
  int *row = weights;
#endif
  // FINDING: :[[@LINE+1]]:{{.*}} warning: code on the device reaches host memory through 'row'{{.*}}[gpu-host-memory]
  each<<<1, 8>>>([=] __device__(int i) { out[i] = 12 * row[i]; });
  // BEFORE: cudaErrorIllegalAddress
  finish();
  return expect(out[7], 84);
}
