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
#ifdef REMEDY
  const auto row = Kokkos::subview(table, 3, Kokkos::ALL);
#else
  // FINDING: :[[@LINE+1]]:{{.*}} warning: this slice is strided in a GPU build{{.*}}[gpu-layout]
  const Kokkos::View<int *> row = Kokkos::subview(table, 3, Kokkos::ALL);
  // BEFORE: View assignment must have compatible layouts
#endif
  int total = 0;
  Kokkos::parallel_reduce(4, KOKKOS_LAMBDA(int k, int &sum) { sum += row(k); }, total);
  return expect(total, 20);
}
