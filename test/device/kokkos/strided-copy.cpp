// RUN: %{flagged}
// RUN: %{fails}
// RUN: %{remedy}
// RUN: %{works}
#include <Kokkos_Core.hpp>

#include "device_test.h"

int main(int argc, char **argv) {
  Kokkos::ScopeGuard kokkos(argc, argv);
  const Kokkos::View<int **> table("table", 8, 4);
  Kokkos::deep_copy(table, 5);
  const Kokkos::View<int *, Kokkos::HostSpace> line("line", 4);
#ifdef REMEDY
  const Kokkos::View<int *> packed("packed", 4);
  Kokkos::deep_copy(packed, Kokkos::subview(table, 3, Kokkos::ALL));
  Kokkos::deep_copy(line, packed);
#else
  // FINDING: :[[@LINE+1]]:{{.*}} warning: 'deep_copy' cannot copy between host and device a slice{{.*}}[gpu-layout]
  Kokkos::deep_copy(line, Kokkos::subview(table, 3, Kokkos::ALL));
  // BEFORE: no available copy mechanism
#endif
  return expect(line(3), 5);
}
