// The fix must mark what the called function calls, too.
// RUN: %{flagged}
// RUN: %{fails}
// RUN: %{fix}
// RUN: %{works}
#include "device_test.h"

int twice(int x) { return 2 * x; }
int perimeter(int width, int height) { return twice(width) + twice(height); }

template <class T> __host__ __device__ T fence(T width) {
  // FINDING: :[[@LINE+1]]:{{.*}} warning: device code calls 'perimeter', which has no device marker{{.*}}[gpu-host-call]
  return perimeter(width, 3);
}

__global__ void measure(int *out) { out[threadIdx.x] = fence<int>(threadIdx.x); }

int main() {
  int *out = managed<int>(8);
  measure<<<1, 8>>>(out);
  // BEFORE: wrong result
  finish();
  return expect(out[7], 20);
}
