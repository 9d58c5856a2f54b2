// RUN: %{flagged}
// RUN: %{fails}
// RUN: %{fix-notes}
// RUN: %{works}
#include <Kokkos_Core.hpp>

#include "device_test.h"

int downloaded() {
  Kokkos::View<int *> values("values", 8);
  auto mirror = Kokkos::create_mirror_view(values);
  Kokkos::parallel_for(8, KOKKOS_LAMBDA(int i) { values(i) = 3 * i; });
  Kokkos::fence();
  // FINDING: :[[@LINE+1]]:{{.*}} warning: mirror 'mirror' is read while view 'values' holds newer data{{.*}}[gpu-stale-mirror]
  return mirror(7);
}

int uploaded() {
  Kokkos::View<int *> values("values", 8);
  auto mirror = Kokkos::create_mirror_view(values);
  for (int i = 0; i < 8; ++i)
    mirror(i) = 100;
  int total = 0;
  // FINDING: :[[@LINE+1]]:{{.*}} warning: view 'values' is read while mirror 'mirror' holds newer data{{.*}}[gpu-stale-mirror]
  Kokkos::parallel_reduce(8, KOKKOS_LAMBDA(int i, int &sum) { sum += values(i); }, total);
  return total;
}

int main(int argc, char **argv) {
  Kokkos::ScopeGuard kokkos(argc, argv);
  // BEFORE: wrong result: 0, not 821
  return expect(downloaded() + uploaded(), 821);
}
