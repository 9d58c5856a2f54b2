// nvcc says nothing, and the kernel jumps to an address in the host's program.
// RUN: %{flagged}
// RUN: %{fails}
// RUN: %{remedy}
// RUN: %{works}
#include "device_test.h"

__host__ __device__ int doubled(int stake) { return 2 * stake; }
__host__ __device__ int tripled(int stake) { return 3 * stake; }

int main(int argc, char **) {
  int *out = managed<int>(8);
#ifdef REMEDY
  each<<<1, 8>>>([=] __device__(int i) { out[i] = (argc > 5 ? tripled : doubled)(i); });
#else
  int (*rule)(int) = argc > 5 ? tripled : doubled;
  // FINDING: :[[@LINE+1]]:{{.*}} warning: device code calls through a pointer that the host took{{.*}}[gpu-host-call]
  each<<<1, 8>>>([=] __device__(int i) { out[i] = rule(i); });
  // BEFORE: {{cudaError|wrong result}}
#endif
  finish();
  return expect(out[7], 14);
}
