// RUN: %check-no-fix %s -- %stand-in -Wshadow -Werror
// RUN: %check-no-fix --tool %s -- %stand-in -Werror=shadow
#include <Kokkos_Core.hpp>

#define SCALED(x) (m_gain * (x))
struct Amplifier {
  double m_gain;
  void apply(Kokkos::View<double *> u) {
    Kokkos::parallel_for(4, KOKKOS_LAMBDA(int i) { u(i) = SCALED(i); });
    // CHECK: :[[@LINE-1]]:{{.*}} warning:
    // CHECK: note: no automatic fix: a macro needs the name 'm_gain', and -Wshadow would reject
  }
};
