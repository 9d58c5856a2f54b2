// The kernel writes through the device's name for the host's memory.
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
  int *on_host = nullptr, *on_device = nullptr;
  check(cudaHostAlloc(&on_host, sizeof(int), cudaHostAllocMapped));
  check(cudaHostGetDevicePointer(&on_device, on_host, 0));
  *on_host = 0;
  answer<<<1, 1>>>(on_device);
  // FINDING: :[[@LINE+1]]:{{.*}} warning: the host reads 'on_host' while a queued kernel may still be writing it{{.*}}[gpu-missing-sync]
  const int got = *on_host;
  finish();
  // BEFORE: wrong result: 0, not 42
  return expect(got, 42);
}
