// A copy on any path between the write and the use counts, whatever its condition.
// XFAIL: *
// RUN: %check %s -- %kokkos-pch
#include <Kokkos_Core.hpp>

double first(Kokkos::View<double *> v, bool verbose) {
  auto h = Kokkos::create_mirror_view(v);
  Kokkos::deep_copy(v, 1.0);
  if (verbose) Kokkos::deep_copy(h, v);
  // CHECK: :[[@LINE+1]]:{{.*}} warning: mirror 'h' is read
  return h(0);
}
