// UNSUPPORTED: pageable-memory-access
// RUN: %{flagged}
// RUN: %{fails}
// RUN: %{remedy}
// RUN: %{works}
#include "device_test.h"

struct Parm {
  int mass;
};

int main() {
  int *out = managed<int>(8);
  const Parm given{12};
  Parm *onDevice = nullptr;
  cudaMalloc(&onDevice, sizeof given);
  cudaMemcpy(onDevice, &given, sizeof given, cudaMemcpyHostToDevice);
#ifdef REMEDY
  each<<<1, 8>>>([=] __device__(int i) { out[i] = i * onDevice->mass; });
#else
  const Parm &parm = *onDevice;
  // FINDING: :[[@LINE+1]]:{{.*}} warning: code on the host reaches device memory through 'parm'{{.*}}[gpu-host-memory]
  each<<<1, 8>>>([=] __device__(int i) { out[i] = i * parm.mass; });
  // BEFORE: killed by SIGSEGV
#endif
  finish();
  return expect(out[7], 84);
}
