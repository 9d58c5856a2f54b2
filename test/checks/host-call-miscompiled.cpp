// nvcc takes these constexpr functions, and computes a wrong value.
// RUN: %check %s -- %stand-in -std=c++20
#include <Kokkos_Core.hpp>
#include <algorithm>
#include <cmath>
#include <complex>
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

// These run a built-in function that nvcc drops.
void shift(Kokkos::View<double *> u) {
  Kokkos::parallel_for(4, KOKKOS_LAMBDA(int i) {
    double from[2] = {1. * i, 2}, to[2];
    std::copy(from, from + 2, to);
    // CHECK: :[[@LINE-1]]:{{.*}} warning: device code calls 'std::copy'
    // CHECK: note: it is constexpr, but nvcc compiles it to a wrong result
    const std::complex<double> wave(to[0], to[1]);
    u(i) = (wave * wave).real();
    // CHECK: :[[@LINE-1]]:{{.*}} warning: device code calls 'std::operator*'
    std::complex<double> level = std::conj(wave);
    level = to[0];
    // CHECK: :[[@LINE-1]]:{{.*}} warning: device code calls 'std::complex{{.*}}::operator='
  });
  Kokkos::parallel_for(4, KOKKOS_LAMBDA(int i) {
    const int from[2] = {i, 2};
    double to[2];
    std::copy(from, from + 2, to);
    std::reverse(to, to + 2);
    u(i) = std::accumulate(to, to + 2, 0.);
  });
}
