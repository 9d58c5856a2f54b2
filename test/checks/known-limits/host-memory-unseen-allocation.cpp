// Another file allocates the table with 'new'.
// XFAIL: *
// RUN: %check %s -- %stand-in
#include <Kokkos_Core.hpp>

const double *readTable();

void fill(Kokkos::View<double *> u, int n) {
  const double *table = readTable();
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { u(i) = table[i]; });
  // CHECK: :[[@LINE-1]]:{{.*}} [gpu-host-memory]
}
