// RUN: %{flagged}
// RUN: %{rejected}
// RUN: %{remedy}
// RUN: %{works}
#include "device_test.h"

__host__ __device__ int daysIn(int quarter) {
#ifdef REMEDY
  if (quarter > 3)
    return 0;
#else
  // FINDING: :[[@LINE+2]]:{{.*}} warning: device code cannot throw{{.*}}[gpu-unsupported-construct]
  if (quarter > 3)
    throw quarter;
  // BEFORE: device code does not support exception handling
#endif
  return quarter == 0 ? 90 : 92;
}

int main() {
  int *out = managed<int>(4);
  each<<<1, 4>>>([=] __device__(int i) { out[i] = daysIn(i); });
  finish();
  return expect(out[3], 92);
}
