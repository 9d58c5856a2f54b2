// The member points to managed memory, but the object is on the host's heap.
// UNSUPPORTED: pageable-memory-access
// RUN: %{flagged}
// RUN: %{fails}
// RUN: %{fix}
// RUN: %{works}
#include "device_test.h"

class Counter {
public:
  explicit Counter(int *counts) : counts_(counts) {}

  void count() {
    // FINDING: :[[@LINE+1]]:{{.*}} warning: kernel reads member 'counts_' through 'this'{{.*}}[gpu-this-capture]
    each<<<1, 8>>>([this] __device__(int i) { counts_[i] += i; });
  }

private:
  int *counts_;
};

int main() {
  int *out = managed<int>(8);
  Counter *counter = new Counter(out);
  counter->count();
  // BEFORE: cudaErrorIllegalAddress
  finish();
  return expect(out[7], 7);
}
