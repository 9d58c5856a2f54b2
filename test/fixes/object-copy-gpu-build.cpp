// In a GPU build, KOKKOS_LAMBDA holds the markers as well as the capture list.
// RUN: %check-fix --fix-notes --tool %s -- %cuda %stand-in
#include <Kokkos_Core.hpp>

#undef KOKKOS_LAMBDA
#undef KOKKOS_CLASS_LAMBDA
#define KOKKOS_LAMBDA [=] __host__ __device__
#define KOKKOS_CLASS_LAMBDA [=, *this] __host__ __device__
#define TIMED(...) __VA_ARGS__

struct Gas {
  double gamma, table[300];
  KOKKOS_FUNCTION double pressure(double energy) const { return (gamma - 1) * energy; }

  void update(Kokkos::View<double *> u, int n) {
    Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { u(i) = pressure(u(i)); });
    // CHECK: :[[@LINE-1]]:59: warning: kernel calls method 'pressure' through 'this'{{.*}}[gpu-this-capture]
    // CHECK: :[[@LINE-2]]:29: note: use 'KOKKOS_CLASS_LAMBDA'
    // FIXED: Kokkos::parallel_for(n, KOKKOS_CLASS_LAMBDA(int i) {
    TIMED(Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { u(i) = pressure(u(i)); }));
    // CHECK: :[[@LINE-1]]:65: warning: kernel calls method 'pressure' through 'this'{{.*}}[gpu-this-capture]
    // CHECK: :[[@LINE-2]]:35: note: use 'KOKKOS_CLASS_LAMBDA'
    // FIXED: TIMED(Kokkos::parallel_for(n, KOKKOS_CLASS_LAMBDA(int i) {
  }
};
