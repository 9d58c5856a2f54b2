// An element whose index comes from the range's own is taken to belong to one thread.
// XFAIL: *
// RUN: %check %s -- %kokkos-pch
#include <Kokkos_Core.hpp>

KOKKOS_FUNCTION int evens(const Kokkos::TeamPolicy<>::member_type &team, Kokkos::View<int *> in) {
  int bins[2] = {};
  // CHECK: :[[@LINE+1]]:{{.*}} warning: team range writes 'bins'
  Kokkos::parallel_for(Kokkos::TeamThreadRange(team, 8), [&](int k) { ++bins[in(k) % 2]; });
  return bins[0];
}
