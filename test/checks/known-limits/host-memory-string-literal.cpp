// The host takes a literal's address, and the device reads through it.
// XFAIL: *
// RUN: %check %s -- %stand-in
#include <Kokkos_Core.hpp>

void spell(Kokkos::View<double *> u) {
  const char *word = "abc";
  Kokkos::parallel_for(3, KOKKOS_LAMBDA(int i) { u(i) = word[i]; });
  // CHECK: :[[@LINE-1]]:{{.*}} [gpu-host-memory]
}
