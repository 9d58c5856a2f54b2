// UNSUPPORTED: pageable-memory-access
// RUN: %{flagged}
// RUN: %{fails}
// RUN: %{remedy}
// RUN: %{works}
#include "device_test.h"

struct Body {
  int mass = 12;
};
struct Planet : virtual Body {};

__device__ __noinline__ int massOf(const Planet &planet) { return planet.mass; }

int main() {
  int *out = managed<int>(8);
  Planet planet;
#ifdef REMEDY
  const int mass = planet.mass;
  each<<<1, 8>>>([=] __device__(int i) { out[i] = i * mass; });
#else
  // FINDING: :[[@LINE+1]]:{{.*}} warning: captured variable 'planet' {{.*}} but it has a virtual base{{.*}}[gpu-non-trivial-argument]
  each<<<1, 8>>>([=] __device__(int i) { out[i] = i * massOf(planet); });
#endif
  // BEFORE: cudaErrorIllegalAddress
  finish();
  return expect(out[7], 84);
}
