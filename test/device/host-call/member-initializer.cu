// The implicit constructor runs on the device, and nvcc only warns about the host call in it.
// RUN: %{flagged}
// RUN: %{fails}
// RUN: %{fix}
// RUN: %{works}
#include "device_test.h"

int dozen() { return 12; }

struct Carton {
  // FINDING: :[[@LINE+1]]:{{.*}} warning: device code calls 'dozen', which has no device marker{{.*}}[gpu-host-call]
  int eggs = dozen();
};

int main() {
  int *out = managed<int>(8);
  each<<<1, 8>>>([=] __host__ __device__(int i) {
    Carton carton;
    out[i] = i * carton.eggs;
  });
  // BEFORE: {{wrong result|cudaError}}
  finish();
  return expect(out[7], 84);
}
