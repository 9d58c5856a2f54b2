// A row has more cells than a GPU has threads, so the first row is overwritten before the second reads it.
// RUN: %{flagged}
// RUN: %{fails}
// RUN: %{remedy}
// RUN: %{works}
#include "device_test.h"

constexpr int width = 1 << 21, rows = 4;

__global__ void fill(int *u) { u[blockIdx.x * blockDim.x + threadIdx.x] = 1; }

__global__ void smooth(int *to, const int *from) {
  const int i = width + blockIdx.x * blockDim.x + threadIdx.x;
  // FINDING: :[[@LINE+1]]:{{.*}} warning: thread {{.*}} writes 'to[i]'{{.*}} reads it as 'from[i {{[-+]}} width]'{{.*}}[gpu-data-race]
  to[i] = from[i - width] + from[i + width];
}

int main() {
  int *u = deviceOnly<int>(rows * width);
#ifdef REMEDY
  int *next = deviceOnly<int>(rows * width);
#else
  int *next = u;
#endif
  fill<<<rows * width / 256, 256>>>(u);
  smooth<<<(rows - 2) * width / 256, 256>>>(next, u);
  // BEFORE: wrong result
  return expect(fetch(next + width) + fetch(next + 2 * width), 4);
}
