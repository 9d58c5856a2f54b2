// The base's member and the one that hides it need a copy each.
// UNSUPPORTED: pageable-memory-access
// RUN: %{flagged}
// RUN: %{fails}
// RUN: %{fix}
// RUN: %{works}
#include "device_test.h"

struct Layer {
  int depth = 5;
};

struct Topsoil : Layer {
  int depth = 2;

  void dig(int *out) const {
    // FINDING: :[[@LINE+1]]:{{.*}} warning: kernel reads member 'depth' through 'this'{{.*}}[gpu-this-capture]
    each<<<1, 8>>>([=] __device__(int i) { out[i] = i * Layer::depth + depth; });
  }
};

int main() {
  int *out = managed<int>(8);
  Topsoil soil;
  soil.dig(out);
  // BEFORE: cudaErrorIllegalAddress
  finish();
  return expect(out[7], 37);
}
