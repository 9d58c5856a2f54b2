// The address of a host function is taken on the host, and called on the device.
// XFAIL: *
// RUN: %check %s -- %stand-in
#include <Kokkos_Core.hpp>

double density(double x) { return 2 * x; }

void fill(Kokkos::View<double *> u, int n) {
  double (*profile)(double) = density;
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { u(i) = profile(i); });
  // CHECK: :[[@LINE-1]]:{{.*}} [gpu-host-{{call|memory}}]
}
