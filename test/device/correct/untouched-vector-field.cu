// The captured object owns host memory, but device code never touches that field.
// RUN: %{silent}
// RUN: %{works}
#include "device_test.h"
#include <vector>

struct Ramp {
  int slope = 6;
  std::vector<int> history{1, 2, 3};

  void fill(int *out) const {
    each<<<1, 8>>>([=, *this] __device__(int i) { out[i] = i * slope; });
  }
};

int main() {
  int *out = managed<int>(8);
  Ramp ramp;
  ramp.fill(out);
  finish();
  return expect(out[7], 42);
}
