// Text that this build skips, outside the kernel, makes each copy differ from its original.
// RUN: %check-no-fix %s -- %stand-in
#include <Kokkos_Core.hpp>

using Field = Kokkos::View<double *>;

void shift(Field u, const double &by) {
  Kokkos::parallel_for(1, [&](int i) { u(i) += by; u(i) += by; });
  // CHECK: :[[@LINE-1]]:{{.*}} [gpu-reference-capture]
  // CHECK: note: no automatic fix:
}
void callShift(Field u) {
#ifdef DOUBLE
  shift(u, u(0));
#else
  shift(u, 2.0);
#endif
}

struct Gas { double gamma = 1; };
KOKKOS_FUNCTION double ratio(const Gas &) { return 1; }
#ifdef TUNED
KOKKOS_FUNCTION double ratio(Gas &) { return 2; }
#endif

struct Model {
  double m_sum = 0;
  Gas m_gas;
  void add(Field u) {
    double *out = u.data();
#ifdef IN_PLACE
    out = &m_sum;
#endif
    Kokkos::parallel_for(1, KOKKOS_LAMBDA(int i) { *out += 1; u(i) = m_sum; });
    // CHECK: :[[@LINE-1]]:{{.*}} [gpu-this-capture]
    // CHECK: note: no automatic fix: 'm_sum' may change here
  }
  void fill(Field u) {
    Kokkos::parallel_for(1, KOKKOS_LAMBDA(int i) { u(i) = ratio(m_gas); });
    // CHECK: :[[@LINE-1]]:{{.*}} [gpu-this-capture]
    // CHECK: note: no automatic fix: the kernel may, in another build, hand a function non-const access to 'm_gas'
  }
};
