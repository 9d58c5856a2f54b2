// Another file uses the weights in a kernel.
// XFAIL: *
// RUN: %check %s -- %stand-in
#include <Kokkos_Core.hpp>

void scaleOnDevice(Kokkos::View<double *> u, const double *weights);

void scale(Kokkos::View<double *> u) {
  const double weights[] = {1, 2, 1};
  scaleOnDevice(u, weights);
  // CHECK: :[[@LINE-1]]:{{.*}} [gpu-host-memory]
}
