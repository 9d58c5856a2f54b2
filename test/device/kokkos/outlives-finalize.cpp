// RUN: %{flagged}
// RUN: %{fails}
// RUN: %{fix-notes}
// RUN: %{works}
#include <Kokkos_Core.hpp>

#include "device_test.h"

int main(int argc, char **argv) {
  Kokkos::initialize(argc, argv);
  // FINDING: :[[@LINE+1]]:{{.*}} warning: 'values' outlives 'Kokkos::finalize'{{.*}}[gpu-use-after-free]
  Kokkos::View<int *> values("values", 8);
  const long size = values.size();
  Kokkos::finalize();
  // BEFORE: deallocated after Kokkos::finalize
  return expect(size, 8);
}
