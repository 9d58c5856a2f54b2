// A local would lose the alignment.
// RUN: %check-no-fix %s -- %stand-in
#include <Kokkos_Core.hpp>

using Field = Kokkos::View<double *>;
struct Four { double v[4]; };

struct Solver {
  alignas(32) Four m_weights;

  void run(Field u) {
    Kokkos::parallel_for(4, KOKKOS_LAMBDA(int i) { u(i) = m_weights.v[i]; });
    // CHECK: :[[@LINE-1]]:{{.*}} warning:
    // CHECK: note: no automatic fix: a copy would lose the alignment of 'm_weights.v'
  }
};
