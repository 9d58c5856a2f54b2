// nvcc says nothing, and drops the memmove inside.
// NVCC-FLAG: --expt-relaxed-constexpr
// NVCC-FLAG: -std=c++20
// RUN: %{flagged}
// RUN: %{fails}
// RUN: %{remedy}
// RUN: %{works}
#include "device_test.h"
#include <algorithm>

int main() {
  int *out = managed<int>(16);
  for (int i = 0; i < 16; ++i)
    out[i] = i;
#ifdef REMEDY
  each<<<1, 8>>>([=] __device__(int i) { out[8 + i] = out[i]; });
#else
  // FINDING: :[[@LINE+1]]:{{.*}} warning: device code calls 'std::copy'{{.*}}[gpu-host-call]
  each<<<1, 1>>>([=] __device__(int) { std::copy(out, out + 8, out + 8); });
  // BEFORE: wrong result
#endif
  finish();
  return expect(out[15], 7);
}
