// A static member, an unevaluated use and a copy of a local reference need no 'this'.
// RUN: %{silent}
// RUN: %{works}
#include "device_test.h"

struct Spring {
  static constexpr int rest = 100;
  int stiffness = 3;
  char label[4] = {};

  void forces(int *out) const {
    const int &k = stiffness;
    each<<<1, 8>>>([=] __device__(int i) { out[i] = rest + i * k + sizeof(Spring::label); });
  }
};

int main() {
  int *out = managed<int>(8);
  Spring spring;
  spring.forces(out);
  finish();
  return expect(out[7], 125);
}
