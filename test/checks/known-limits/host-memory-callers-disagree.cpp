// One caller passes device memory and one host memory, which gives no known origin.
// XFAIL: *
// RUN: %check %s -- %stand-in
#include <Kokkos_Core.hpp>

void clear(double *values) {
  Kokkos::parallel_for(3, KOKKOS_LAMBDA(int i) { values[i] = 0; });
  // CHECK: :[[@LINE-1]]:{{.*}} [gpu-host-memory]
}

void both(Kokkos::View<double *> u) {
  double local[3];
  clear(u.data());
  clear(local);
}
