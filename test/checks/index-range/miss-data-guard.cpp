// The mask may be false in the first cell.
// XFAIL: *
// RUN: %check %s -- %stand-in
#include <Kokkos_Core.hpp>

void spread(Kokkos::View<int *> wet, int n) {
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { if (wet(i)) wet(i - 1) = 1; });
  // CHECK: :[[@LINE-1]]:{{.*}} [gpu-index-range]
}
