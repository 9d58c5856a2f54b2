// nvcc says nothing, and turns the built-in function inside into 0.
// NVCC-FLAG: --expt-relaxed-constexpr
// RUN: %{flagged}
// RUN: %{fails}
// RUN: %{remedy}
// RUN: %{works}
#include "device_test.h"
#include <cmath>

int main(int argc, char **) {
  int *out = managed<int>(8);
  const double limit = argc + 9;
#ifdef REMEDY
  each<<<1, 8>>>([=] __device__(int i) { out[i] = i < limit; });
#else
  // FINDING: :[[@LINE+1]]:{{.*}} warning: device code calls 'isless'{{.*}}[gpu-host-call]
  each<<<1, 8>>>([=] __device__(int i) { out[i] = std::isless(1.0 * i, limit); });
  // BEFORE: wrong result
#endif
  finish();
  return expect(out[7], 1);
}
