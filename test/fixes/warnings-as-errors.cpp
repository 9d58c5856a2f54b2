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

constexpr int points[3] = {2, 3, 4};
void integrate(Kokkos::View<double *> u) {
  // CHECK: :[[@LINE+2]]:{{.*}} warning:
  // CHECK: note: no automatic fix: a copy of 'points' is no constant
  Kokkos::parallel_for(2, KOKKOS_LAMBDA(int i) { for (unsigned q = 0; q < points[0]; ++q) u(i) += points[i]; });
}

extern "C" int printf(const char *, ...);
constexpr char complaint[] = "negative density\n";
void check(Kokkos::View<double *> u) {
  // CHECK: :[[@LINE+2]]:{{.*}} warning:
  // CHECK: note: no automatic fix: a copy of 'complaint' is no constant
  Kokkos::parallel_for(2, KOKKOS_LAMBDA(int i) { if (u(i) < 0) printf(complaint); });
}

void integrateByOwnRule(Kokkos::View<double *> u) {
  constexpr int own[3] = {2, 3, 4};
  // CHECK: :[[@LINE+2]]:{{.*}} warning:
  // CHECK: note: no automatic fix: to GCC a copy of 'own' is no constant
  Kokkos::parallel_for(2, [&](int i) { for (unsigned q = 0; q < *own; ++q) u(i) += own[i]; });
}
