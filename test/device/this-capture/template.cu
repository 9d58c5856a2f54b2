// One edit must be right for both instantiations.
// UNSUPPORTED: pageable-memory-access
// RUN: %{flagged}
// RUN: %{fails}
// RUN: %{fix}
// RUN: %{works}
#include "device_test.h"

template <class T> struct Scale {
  T factor;
};

template <class T> struct Lens : Scale<T> {
  void magnify(int *out) const {
    // FINDING: :[[@LINE+1]]:{{.*}} warning: kernel reads member 'factor' through 'this'{{.*}}[gpu-this-capture]
    each<<<1, 8>>>([=] __device__(int i) { out[i] = int(out[i] + i * this->factor); });
  }
};

int main() {
  int *out = managed<int>(8);
  Lens<int>{{3}}.magnify(out);
  Lens<double>{{0.5}}.magnify(out);
  // BEFORE: cudaErrorIllegalAddress
  finish();
  return expect(out[6], 21);
}
