// Only another file shows that 'heat' has n elements.
// XFAIL: *
// RUN: %check %s -- %stand-in
#include <Kokkos_Core.hpp>

struct Rod {
  explicit Rod(int cells);
  void step() {
    Kokkos::parallel_for(n, KOKKOS_CLASS_LAMBDA(int i) { heat(i) = heat(i + 1); });
    // CHECK: :[[@LINE-1]]:{{.*}} [gpu-index-range]
  }
  int n;
  Kokkos::View<double *> heat;
};
