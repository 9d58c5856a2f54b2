// A reference that a method returns, and that is only assigned to, lends nothing out.
// RUN: %check-fix %s -- %stand-in
#include <Kokkos_Core.hpp>

struct Vector {
  double x[3] = {};
  double &operator[](int i) { return x[i]; }
  KOKKOS_FUNCTION double along(int i) const { return x[i]; }
};

struct Fall {
  Vector m_gravity;
  Fall() { m_gravity[2] = -9.81; }
  void step(double *speed) {
    // CHECK: :[[@LINE+1]]:{{.*}} warning:
    Kokkos::parallel_for(3, KOKKOS_LAMBDA(int i) { speed[i] += m_gravity.along(i); });
    // FIXED: const auto &gravity = m_gravity;
  }
};
