// Only the leaf may be copied: the structs on the way to it own host memory.
// UNSUPPORTED: pageable-memory-access
// RUN: %{flagged}
// RUN: %{fails}
// RUN: %{fix}
// RUN: %{works}
#include "device_test.h"
#include <string>

struct Gas {
  std::string name = "argon";
  int mass = 40;
};
struct Inlet {
  Gas gas;
};

struct Nozzle {
  Inlet inlet;

  void flow(int *out) const {
    // FINDING: :[[@LINE+1]]:{{.*}} warning: kernel reads member 'inlet' through 'this'{{.*}}[gpu-this-capture]
    each<<<1, 8>>>([=] __device__(int i) { out[i] = i * inlet.gas.mass; });
  }
};

int main() {
  int *out = managed<int>(8);
  Nozzle nozzle;
  nozzle.flow(out);
  // BEFORE: cudaErrorIllegalAddress
  finish();
  return expect(out[7], 280);
}
