// A call cannot be hoisted, so the fix on the note captures a copy of the object.
// UNSUPPORTED: pageable-memory-access
// RUN: %{flagged}
// RUN: %{fails}
// RUN: %{fix-notes}
// RUN: %{works}
#include "device_test.h"

struct Parabola {
  int steepness = 2;

  __host__ __device__ int at(int x) const { return steepness * x * x; }

  void sample(int *out) const {
    // FINDING: :[[@LINE+1]]:{{.*}} warning: kernel calls method 'at' through 'this'{{.*}}[gpu-this-capture]
    each<<<1, 8>>>([=] __device__(int i) { out[i] = at(i); });
  }
};

int main() {
  int *out = managed<int>(8);
  Parabola parabola;
  parabola.sample(out);
  // BEFORE: cudaErrorIllegalAddress
  finish();
  return expect(out[7], 98);
}
