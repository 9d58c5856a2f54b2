// nvcc only warns about a host call in a host-device lambda, and builds a broken kernel.
// RUN: %{flagged}
// RUN: %{fails}
// RUN: %{fix}
// RUN: %{works}
#include "device_test.h"

struct Carton {
  int rows, columns;
  int eggs() const { return rows * columns; }
};

int main() {
  int *out = managed<int>(8);
  const Carton carton{2, 6};
  // FINDING: :[[@LINE+1]]:{{.*}} warning: device code calls 'Carton::eggs', which has no device marker{{.*}}[gpu-host-call]
  each<<<1, 8>>>([=] __host__ __device__(int i) { out[i] = i * carton.eggs(); });
  // BEFORE: wrong result
  finish();
  return expect(out[7], 84);
}
