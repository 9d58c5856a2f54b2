// The device runs a member's default initialiser, which calls a host function.
// XFAIL: *
// RUN: %check %s -- %stand-in
#include <Kokkos_Core.hpp>

double roomTemperature();
struct Cell {
  double temperature = roomTemperature();
  // CHECK: :[[@LINE-1]]:{{.*}} [gpu-host-call]
};

void fill(Kokkos::View<double *> u) {
  Kokkos::parallel_for(3, KOKKOS_LAMBDA(int i) { u(i) = Cell{}.temperature; });
}
