// The only object of the class is in managed memory, so its 'this' is valid on the device.
// RUN: %{silent}
// RUN: %{works}
#include "device_test.h"
#include <new>

struct Abacus {
  int beads[8] = {};
  int step = 3;

  void slide() {
    each<<<1, 8>>>([this] __device__(int i) { beads[i] = i * step; });
  }
};

int main() {
  Abacus *abacus = new (managed<Abacus>()) Abacus;
  abacus->slide();
  finish();
  return expect(abacus->beads[7], 21);
}
