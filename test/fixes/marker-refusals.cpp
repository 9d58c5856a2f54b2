// RUN: %check-no-fix %s -- %stand-in
#include <Kokkos_Core.hpp>
#include <complex>
#include <cstdlib>

double gravity;

double elsewhere(double x);
double weight(double mass) { return gravity * mass; }
double checked(double x) { return x < 0 ? throw x : x; }
double noise() { return std::rand(); }
#define DEFINE_ONE(name) double name() { return 1; }
DEFINE_ONE(one)

void launch(Kokkos::View<double *> u, int n) {
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) {
    u(i) = elsewhere(i);
    // CHECK: :[[@LINE-1]]:12: warning: device code calls 'elsewhere'{{.*}}[gpu-host-call]
    // CHECK: :[[@LINE-11]]:8: note: no automatic fix: the body of 'elsewhere' is not in this file
    u(i) += weight(i);
    // CHECK: :[[@LINE-1]]:13: warning: device code calls 'weight'{{.*}}[gpu-host-call]
    // CHECK: :[[@LINE-13]]:37: note: no automatic fix: 'weight' uses a variable of the host
    u(i) += checked(i);
    // CHECK: :[[@LINE-1]]:13: warning: device code calls 'checked'{{.*}}[gpu-host-call]
    // CHECK: :[[@LINE-15]]:43: note: no automatic fix: 'checked' uses a feature that the device lacks
    u(i) += noise();
    // CHECK: :[[@LINE-1]]:13: warning: device code calls 'noise'{{.*}}[gpu-host-call]
    // CHECK: :[[@LINE-2]]:13: note: no automatic fix: 'rand' is a library's host function
    u(i) += one();
    // CHECK: :[[@LINE-1]]:13: warning: device code calls 'one'{{.*}}[gpu-host-call]
    // CHECK: :[[@LINE-18]]:12: note: no automatic fix: 'one' is declared by a macro
  });
}

double modulus(double x) { return std::abs(std::complex<double>(x, 1)); }

void measure(Kokkos::View<double *> u, int n) {
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { u(i) = modulus(i); });
  // CHECK: :[[@LINE-1]]:57: warning: device code calls 'modulus'{{.*}}[gpu-host-call]
  // CHECK: :[[@LINE-5]]:40: note: no automatic fix: 'modulus' makes a call that may not work on the device
}
