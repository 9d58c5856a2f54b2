// The copy belongs inside the loop, which has no braces: each launch sees another value.
// UNSUPPORTED: pageable-memory-access
// RUN: %{flagged}
// RUN: %{fails}
// RUN: %{fix}
// RUN: %{works}
#include "device_test.h"

struct Clock {
  int m_tick = 0;

  void advance(int *out) {
    for (m_tick = 1; m_tick <= 4; ++m_tick)
      // FINDING: :[[@LINE+1]]:{{.*}} warning: kernel reads member 'm_tick' through 'this'{{.*}}[gpu-this-capture]
      each<<<1, 8>>>([=] __device__(int i) { out[i] += m_tick; });
  }
};

int main() {
  int *out = managed<int>(8);
  Clock clock;
  clock.advance(out);
  // BEFORE: cudaErrorIllegalAddress
  finish();
  return expect(out[7], 10);
}
