// The search may end before it gets to the last iteration.
// XFAIL: *
// RUN: %check %s -- %stand-in
#include <Kokkos_Core.hpp>

void find(Kokkos::View<int *> keys) {
  Kokkos::parallel_for(8, KOKKOS_LAMBDA(int wanted) {
    for (int k = 0; k <= keys.extent(0); ++k)
      if (keys(k) == wanted) break;
    // CHECK: :[[@LINE-1]]:{{.*}} [gpu-index-range]
  });
}
