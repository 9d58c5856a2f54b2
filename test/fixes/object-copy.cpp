// Copying the whole object needs judgement, so only --fix-notes does it.
// RUN: %check-no-fix %s -- %stand-in
// RUN: %check-fix --fix-notes %s -- %stand-in
// RUN: %check-fix --fix-notes --tool %s -- %stand-in
#include <Kokkos_Core.hpp>

struct Gas {
  double gamma, table[300];
  KOKKOS_FUNCTION double pressure(double energy) const { return (gamma - 1) * energy; }

  void update(Kokkos::View<double *> u, int n) {
    Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { u(i) = pressure(u(i)); });
    // CHECK: :[[@LINE-1]]:59: warning: kernel calls method 'pressure' through 'this'{{.*}}[gpu-this-capture]
    // CHECK: :[[@LINE-2]]:59: note: no automatic fix: the kernel calls 'pressure' on the object
    // CHECK: :[[@LINE-3]]:29: note: use 'KOKKOS_CLASS_LAMBDA' to give the kernel a copy of the object, if that is cheap and safe to copy
    // FIXED: Kokkos::parallel_for(n, KOKKOS_CLASS_LAMBDA(int i) {
    Kokkos::parallel_for(n, [=] KOKKOS_FUNCTION(int i) { u(i) = pressure(u(i)); });
    // CHECK: :[[@LINE-1]]:65: warning: kernel calls method 'pressure' through 'this'{{.*}}[gpu-this-capture]
    // CHECK: :[[@LINE-2]]:65: note: no automatic fix: the kernel calls 'pressure' on the object
    // CHECK: :[[@LINE-3]]:29: note: use '[*this]' to give the kernel a copy of the object, if that is cheap and safe to copy
    // FIXED: Kokkos::parallel_for(n, [=, *this] KOKKOS_FUNCTION(int i) {
    Kokkos::parallel_for(n, [u, this] KOKKOS_FUNCTION(int i) { u(i) = pressure(u(i)); });
    // CHECK: :[[@LINE-1]]:71: warning: kernel calls method 'pressure' through 'this'{{.*}}[gpu-this-capture]
    // CHECK: :[[@LINE-2]]:71: note: no automatic fix: the kernel calls 'pressure' on the object
    // CHECK: :[[@LINE-3]]:29: note: use '[*this]' to give the kernel a copy of the object, if that is cheap and safe to copy
    // FIXED: Kokkos::parallel_for(n, [u, *this] KOKKOS_FUNCTION(int i) {
  }
};
