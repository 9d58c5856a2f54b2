// A copy of rows into pinned memory is queued behind a slow kernel.
// RUN: %{flagged}
// RUN: %{fails}
// RUN: %{fix-notes}
// RUN: %{works}
#include "device_test.h"

__global__ void answer(int *rows) {
  for (const long long start = clock64(); clock64() - start < 400000000;) {
  }
  rows[threadIdx.x] = 42;
}

int main() {
  const size_t row = 4 * sizeof(int);
  int *on_host = nullptr, *on_device = nullptr;
  check(cudaMallocHost(&on_host, 2 * row));
  check(cudaMalloc(&on_device, 2 * row));
  on_host[0] = 0;
  answer<<<1, 8>>>(on_device);
  check(cudaMemcpy2DAsync(on_host, row, on_device, row, row, 2, cudaMemcpyDeviceToHost));
  // FINDING: :[[@LINE+1]]:{{.*}} warning: the host reads 'on_host' while a queued copy may still be writing it{{.*}}[gpu-missing-sync]
  const int got = on_host[0];
  finish();
  // BEFORE: wrong result: 0, not 42
  return expect(got, 42);
}
