// Any store to the stale one counts as overwriting all of it.
// XFAIL: *
// RUN: %check %s -- %kokkos-pch
#include <Kokkos_Core.hpp>

double second(Kokkos::View<double *> v) {
  auto h = Kokkos::create_mirror_view(v);
  Kokkos::deep_copy(v, 1.0);
  h(0) = 2;
  // CHECK: :[[@LINE+1]]:{{.*}} warning: mirror 'h' is read
  return h(1);
}
