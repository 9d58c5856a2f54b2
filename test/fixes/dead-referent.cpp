// What a reference member was bound to may be gone while a flag is off.
// RUN: %check-fix %s -- %stand-in
#include <Kokkos_Core.hpp>

struct Cooling { double rate, floor; };
struct Table { double step; };
const Table *load() { return new Table; }
struct Gas {
  const Table &table;
  const Cooling &cooling;
  bool cools;

  void optional(Kokkos::View<double *> u) {
    // CHECK: :[[@LINE+2]]:{{.*}} warning:
    // CHECK: note: no automatic fix: what 'cooling.rate' refers to may be gone
    Kokkos::parallel_for(2, KOKKOS_LAMBDA(int i) { if (cools) u(i) -= cooling.rate; });
    // LEFT: :[[@LINE-1]]:{{.*}} warning:
  }

  void perhapsEmpty(Kokkos::View<double *> u, int n) {
    // CHECK: :[[@LINE+2]]:{{.*}} warning:
    // CHECK: note: no automatic fix: what 'table.step' refers to may be gone
    Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { u(i) = table.step; });
    // LEFT: :[[@LINE-1]]:{{.*}} warning:
  }

  void always(Kokkos::View<double *> u) {
    // CHECK: :[[@LINE+1]]:{{.*}} warning:
    Kokkos::parallel_for(2, KOKKOS_LAMBDA(int i) { const double excess = u(i) - cooling.floor; if (excess > 0) u(i) -= cooling.rate; });
    // FIXED: {{^}}    const auto rate = cooling.rate;
  }
};
