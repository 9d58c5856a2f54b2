// RUN: %{flagged}
// RUN: %{fails}
// RUN: %{remedy}
// RUN: %{works}
#include <Kokkos_Core.hpp>

#include "device_test.h"

int main(int argc, char **argv) {
  const Kokkos::ScopeGuard guard(argc, argv);
  const Kokkos::View<int *> values("values", 8);
#ifdef REMEDY
  const int *third = values.data() + 2;
#else
  // FINDING: :[[@LINE+1]]:{{.*}} warning: code on the host reaches device memory through 'values'{{.*}}[gpu-host-memory]
  const int *third = &values(2);
#endif
  // BEFORE: attempt to access inaccessible memory space
  return expect(third - values.data(), 2);
}
