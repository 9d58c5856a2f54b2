// The runtime's own launch returns at once, as one with <<<>>> does.
// RUN: %{flagged}
// RUN: %{fails}
// RUN: %{fix-notes}
// RUN: %{works}
#include "device_test.h"

__global__ void answer(int *result, long long cycles) {
  for (const long long start = clock64(); clock64() - start < cycles;) {
  }
  *result = 42;
}

int main() {
  int *pinned = nullptr;
  check(cudaMallocHost(&pinned, sizeof(int)));
  *pinned = 0;
  long long cycles = 400000000;
  void *arguments[] = {&pinned, &cycles};
  check(cudaLaunchKernel(answer, 1, 1, arguments));
  // FINDING: :[[@LINE+1]]:{{.*}} warning: the host reads 'pinned' while a queued kernel may still be writing it{{.*}}[gpu-missing-sync]
  const int got = *pinned;
  finish();
  // BEFORE: wrong result: 0, not 42
  return expect(got, 42);
}
