// RUN: %{flagged}
// RUN: %{fails}
// RUN: %{remedy}
// RUN: %{works}
#include <Kokkos_Core.hpp>

#include "device_test.h"

using Mask = Kokkos::View<int ***, Kokkos::LayoutLeft>;

// FINDING: :[[@LINE+1]]:{{.*}} warning: index j - 1 is -1 at j = 0, outside dimension 1 of 'ice', whose extent is 1{{.*}}[gpu-index-range]
KOKKOS_INLINE_FUNCTION int frozen(const Mask &ice, int i, int j, int k) { return ice(i, j, k); }

KOKKOS_INLINE_FUNCTION int frozenToTheSouth(const Mask &ice, int i, int j, int k) {
#ifdef REMEDY
  if (j == 0)
    return 0;
#endif
  return frozen(ice, i, j - 1, k);
}

int main(int argc, char **argv) {
  Kokkos::ScopeGuard kokkos(argc, argv);
  const Mask ice("ice", 8, 1, 4);
  Kokkos::deep_copy(ice, 1);
  int neighbours = 0;
  // From the second layer on, so that row -1 is in the layer below and nothing faults.
  Kokkos::parallel_reduce(
      Kokkos::MDRangePolicy<Kokkos::Rank<3>>({0, 0, 1}, {8, 1, 4}),
      KOKKOS_LAMBDA(int i, int j, int k, int &sum) { sum += frozenToTheSouth(ice, i, j, k); }, neighbours);
  // BEFORE: wrong result: 24, not 0
  return expect(neighbours, 0);
}
