// RUN: %{flagged}
// RUN: %{rejected}
// RUN: %{remedy}
// RUN: %{works}
#include "device_test.h"

#ifdef REMEDY
__host__ __device__ int floorHeight(int floor) { return 3 * floor; }
#else
__device__ int floorHeight(int floor) { return 3 * floor; }
#endif

int main() {
  int *out = managed<int>(8);
  // FINDING: :[[@LINE+1]]:{{.*}} warning: host code calls 'floorHeight', which exists only on the device [gpu-host-call]
  const int lobby = floorHeight(1);
  // BEFORE: calling a __device__ function
  each<<<1, 8>>>([=] __device__(int i) { out[i] = floorHeight(i) - lobby; });
  finish();
  return expect(out[7], 18);
}
