// nvcc takes these constexpr functions, and computes a wrong value.
// RUN: %check %s -- %stand-in
#include <Kokkos_Core.hpp>
#include <cmath>
#include <numeric>

void fill(Kokkos::View<double *> u) {
  Kokkos::parallel_for(4, KOKKOS_LAMBDA(int i) { u(i) = std::gcd(i, 12); });
  // CHECK: :[[@LINE-1]]:{{.*}} warning: device code calls 'std::gcd'
  // CHECK: note: nvcc compiles it to a wrong value with no warning
  Kokkos::parallel_for(4, KOKKOS_LAMBDA(int i) { u(i) = std::isnormal(u(i)); });
  // CHECK: :[[@LINE-1]]:{{.*}} warning: device code calls 'std::isnormal'
  Kokkos::parallel_for(4, KOKKOS_LAMBDA(int i) {
    constexpr int period = std::lcm(4, 6);
    u(i) = std::isfinite(u(i)) + period;
  });
}
