// The kernel takes a while, so the host always reads first.
// RUN: %{flagged}
// RUN: %{fails}
// RUN: %{fix-notes}
// RUN: %{works}
#include "device_test.h"

__global__ void answer(int *result) {
  for (const long long start = clock64(); clock64() - start < 400000000;) {
  }
  *result = 42;
}

int main() {
  int *result = nullptr;
  check(cudaMallocHost(&result, sizeof(int)));
  *result = 0;
  answer<<<1, 1>>>(result);
  check(cudaGetLastError());
  // FINDING: :[[@LINE+1]]:{{.*}} warning: the host reads 'result' while a queued kernel may still be writing it [gpu-missing-sync]
  const int got = *result;
  finish();
  // BEFORE: wrong result: 0, not 42
  return expect(got, 42);
}
