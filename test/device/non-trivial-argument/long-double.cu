// RUN: %{flagged}
// RUN: %{fails}
// RUN: %{remedy}
// RUN: %{works}
#include "device_test.h"

int main() {
  int *out = managed<int>(8);
#ifdef REMEDY
  double step = 12;
#else
  long double step = 12;
#endif
  // FINDING: :[[@LINE+1]]:{{.*}} warning: captured variable 'step' {{.*}} has another format under nvcc{{.*}}[gpu-non-trivial-argument]
  each<<<1, 8>>>([=] __device__(int i) { out[i] = i * step; });
  // BEFORE: wrong result
  finish();
  return expect(out[7], 84);
}
