// RUN: %check %s -- %stand-in
// RUN: %check --tool %s -- %stand-in
#include <Kokkos_Core.hpp>

double density(double x);

struct Solver {
  double dt;

  void step(Kokkos::View<double *> u, int n) {
    Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { u(i) = dt; }); // NOLINT
    Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { u(i) = dt; }); // NOLINT(gpu-this-capture)
    // NOLINTNEXTLINE(gpu-*)
    Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { u(i) = dt; });
    // NOLINTBEGIN(gpu-host-call)
    Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { u(i) = density(i); });
    Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { u(i) = dt; });
    // CHECK: :[[@LINE-1]]:59: warning: kernel reads member 'dt' through 'this'{{.*}}[gpu-this-capture]
    // NOLINTEND(gpu-host-call)
  }
};
