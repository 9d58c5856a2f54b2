// RUN: %check-no-fix --tool %s -- %stand-in -Wall -Wdeprecated -Werror
#include <Kokkos_Core.hpp>

struct Law {
  double a;
  ~Law() = default;
  KOKKOS_FUNCTION double at(int i) const { return a * i; }
};
struct Gas {
  Law law;
  void fill(Kokkos::View<double *> u) {
    // CHECK: :[[@LINE+2]]:{{.*}} warning:
    // CHECK: note: no automatic fix: 'law' cannot be copied without effects
    Kokkos::parallel_for(2, KOKKOS_LAMBDA(int i) { u(i) = law.at(i); });
  }
};

void heat(Kokkos::View<double *> u, bool on) {
  double rate;
  if (on)
    rate = 2;
  // CHECK: :[[@LINE+2]]:{{.*}} warning:
  // CHECK: note: no automatic fix: 'rate' may have no value yet
  Kokkos::parallel_for(2, [&](int i) { if (on) u(i) = rate; });
}
