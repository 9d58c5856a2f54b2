// UNSUPPORTED: pageable-memory-access
// RUN: %{flagged}
// RUN: %{fails}
// RUN: %{fix}
// RUN: %{works}
#include "device_test.h"

struct Spring {
  int m_stiffness = 3;

  void forces(int *out) const {
    // FINDING: :[[@LINE+1]]:{{.*}} warning: kernel reads member 'm_stiffness' through 'this'{{.*}}[gpu-this-capture]
    each<<<1, 8>>>([=] __device__(int i) { out[i] = i * m_stiffness; });
  }
};

int main() {
  int *out = managed<int>(8);
  Spring spring;
  spring.forces(out);
  // BEFORE: cudaErrorIllegalAddress
  finish();
  return expect(out[7], 21);
}
