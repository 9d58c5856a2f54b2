// A template's flag may have been computed from a space, so what it guards is trusted.
// XFAIL: *
// RUN: %check %s -- %stand-in
#include <Kokkos_Core.hpp>

template <bool Weighted> void fill(Kokkos::View<double *> u) {
  double table[3] = {};
  const double *weights = table;
  Kokkos::parallel_for(3, KOKKOS_LAMBDA(int i) { u(i) = Weighted ? weights[i] : 1; });
  // CHECK: :[[@LINE-1]]:{{.*}} [gpu-host-memory]
}

template void fill<true>(Kokkos::View<double *>);
