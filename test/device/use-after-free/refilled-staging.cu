// Each upload is queued behind a slow kernel, and reads what the host wrote later.
// RUN: %{flagged}
// RUN: %{fails}
// RUN: %{fix-notes}
// RUN: %{works}
#include "device_test.h"

__global__ void add(const int *term, int *sum) {
  for (const long long start = clock64(); clock64() - start < 200000000;) {
  }
  *sum += *term;
}

int main() {
  int *staged = nullptr, *term = nullptr, *sum = nullptr, got = 0;
  check(cudaMallocHost(&staged, sizeof(int)));
  check(cudaMalloc(&term, sizeof(int)));
  check(cudaMalloc(&sum, sizeof(int)));
  check(cudaMemset(sum, 0, sizeof(int)));
  for (int pass = 1; pass <= 4; ++pass) {
    // FINDING: :[[@LINE+1]]:{{.*}} warning: 'staged' is overwritten while a queued copy may still be using it [gpu-use-after-free]
    *staged = pass;
    check(cudaMemcpyAsync(term, staged, sizeof(int), cudaMemcpyHostToDevice));
    add<<<1, 1>>>(term, sum);
  }
  check(cudaMemcpy(&got, sum, sizeof(int), cudaMemcpyDeviceToHost));
  // BEFORE: wrong result
  return expect(got, 10);
}
