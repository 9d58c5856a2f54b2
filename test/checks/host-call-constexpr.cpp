// RUN: %check --option=gpu-host-call.RelaxedConstexpr=false %s -- %stand-in
// RUN: %check --option=gpu-host-call.RelaxedConstexpr=false --tool %s -- %stand-in
// RUN: %check --prefixes=RELAXED %s -- %stand-in
#include <Kokkos_Core.hpp>
#include <algorithm>

constexpr double half(double x) { return x / 2; }
KOKKOS_FUNCTION constexpr double third(double x) { return x / 3; }

void calls(Kokkos::View<double *> u, int n) {
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) {
    u(i) = half(i);
    // CHECK: :[[@LINE-1]]:12: warning: device code calls 'half'{{.*}}[gpu-host-call]
    u(i) = std::max(u(i), 0.0);
    // CHECK: :[[@LINE-1]]:17: warning: device code calls 'std::max'{{.*}}[gpu-host-call]
    u(i) += third(i);
  });
}
