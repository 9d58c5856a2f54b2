// A copy that let the array decay to a pointer would still fault.
// UNSUPPORTED: pageable-memory-access
// RUN: %{flagged}
// RUN: %{fails}
// RUN: %{fix}
// RUN: %{works}
#include "device_test.h"

struct Stencil {
  int m_weights[3] = {1, 4, 9};

  void apply(int *out) const {
    // FINDING: :[[@LINE+1]]:{{.*}} warning: kernel reads member 'm_weights' through 'this'{{.*}}[gpu-this-capture]
    each<<<1, 8>>>([=] __device__(int i) { out[i] = i * m_weights[i % 3]; });
  }
};

int main() {
  int *out = managed<int>(8);
  Stencil stencil;
  stencil.apply(out);
  // BEFORE: cudaErrorIllegalAddress
  finish();
  return expect(out[5], 45);
}
