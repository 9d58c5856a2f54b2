// cudaMemcpy does not wait for a non-blocking stream.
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
  int *result = nullptr, got = -1;
  cudaStream_t apart;
  check(cudaMalloc(&result, sizeof(int)));
  check(cudaMemset(result, 0, sizeof(int)));
  check(cudaStreamCreateWithFlags(&apart, cudaStreamNonBlocking));
  finish();
  answer<<<1, 1, 0, apart>>>(result);
  // FINDING: :[[@LINE+1]]:{{.*}} warning: this copy reads 'result' while a queued kernel may still be writing it{{.*}}[gpu-missing-sync]
  check(cudaMemcpy(&got, result, sizeof(int), cudaMemcpyDeviceToHost));
  finish();
  // BEFORE: wrong result: 0, not 42
  return expect(got, 42);
}
