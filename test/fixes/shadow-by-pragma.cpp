// RUN: %check-no-fix %s -- %stand-in
#include <Kokkos_Core.hpp>
#pragma GCC diagnostic error "-Wshadow"

#define STEP m_dt
struct Integrator {
  double m_dt;
  void advance(Kokkos::View<double *> u) {
    Kokkos::parallel_for(4, KOKKOS_LAMBDA(int i) { u(i) += STEP; });
    // CHECK: :[[@LINE-1]]:{{.*}} warning:
    // CHECK: note: no automatic fix: a macro needs the name 'm_dt', and -Wshadow would reject
  }
};
