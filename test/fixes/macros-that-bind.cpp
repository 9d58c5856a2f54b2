// A macro beside the edit may mean something else in another build, or hold more than the launch.
// RUN: %check-no-fix %s -- %stand-in
#include <Kokkos_Core.hpp>
#include <cstdio>

#ifdef TUNED
#define CAPTURE =
#define CONST
#define LIMITER limitInPlace
#define GPU_STATIC static
#else
#define CAPTURE &
#define CONST const
#define LIMITER limit
#define GPU_STATIC
#endif
#define WITH_FLUXES(...) __VA_ARGS__

KOKKOS_INLINE_FUNCTION double limit(double x) { return x; }
KOKKOS_INLINE_FUNCTION double limitInPlace(double &x) { return x; }
using Field = Kokkos::View<double *>;

struct Solver {
  double m_dt, m_weights[2];
  GPU_STATIC KOKKOS_FUNCTION double square(double x) { return x * x; }

  void byCapture() {
    // CHECK: :[[@LINE+2]]:{{.*}} warning: nvcc rejects a kernel lambda with no device marker
    // CHECK: :[[@LINE+1]]:{{.*}} warning: kernel reads member 'm_dt'
    Kokkos::parallel_for(2, [CAPTURE](int i) { printf("%g", m_dt); });
  }
  void byQualifier(Field u) {
    // CHECK: :[[@LINE+1]]:{{.*}} warning: kernel {{.*}} member 'm_weights'
    Kokkos::parallel_for(2, KOKKOS_LAMBDA(int i) { CONST double *w = m_weights; u(i) = w[i]; });
  }
  void byCallee(Field u) {
    // CHECK: :[[@LINE+1]]:{{.*}} warning: kernel reads member 'm_dt'
    Kokkos::parallel_for(2, KOKKOS_LAMBDA(int i) { u(i) = LIMITER(m_dt); });
  }
  void byBraces(Field u, bool on, int &steps) {
    if (on)
      // CHECK: :[[@LINE+1]]:{{.*}} warning: kernel reads member 'm_dt'
      WITH_FLUXES(Kokkos::parallel_for(2, KOKKOS_LAMBDA(int i) { u(i) = m_dt; }); ++steps;)
  }
  void byStatic(Field u) {
    // CHECK: :[[@LINE+1]]:{{.*}} warning: kernel calls {{.*}}'square'
    Kokkos::parallel_for(2, KOKKOS_LAMBDA(int i) { u(i) = square(i); });
  }
};
