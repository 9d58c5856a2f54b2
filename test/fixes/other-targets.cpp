// In another build, a store or a use may be of something else.
// RUN: %check-no-fix %s -- %stand-in
#include <Kokkos_Core.hpp>

using Field = Kokkos::View<double *>;
double gain, tolerance;
int adapt();

#ifdef OTHER
#define STEP m_dt
#define clip(x) (x = 1)
using Work = double &;
#else
#define STEP m_tau
KOKKOS_INLINE_FUNCTION double clip(double x) { return x; }
using Work = double;
#endif

inline void tick(int =
#ifdef OTHER
                     adapt()
#else
                     0
#endif
) {}

struct Solver {
  double m_dt, m_tau;
#ifdef OTHER
  double &m_sub = m_dt;
#else
  double m_sub;
#endif

  void targetByMacro(Field u) {
    // CHECK: :[[@LINE+2]]:{{.*}} warning:
    // CHECK: note: no automatic fix: 'm_dt' may change here
    const auto kernel = KOKKOS_LAMBDA(int i) { u(i) = m_dt; };
    STEP = 1;
    Kokkos::parallel_for(2, kernel);
  }

  void targetIsReference(Field u) {
    // CHECK: :[[@LINE+2]]:{{.*}} warning:
    // CHECK: note: no automatic fix: 'm_dt' may change here
    const auto kernel = KOKKOS_LAMBDA(int i) { u(i) = m_dt; };
    m_sub = 1;
    Kokkos::parallel_for(2, kernel);
  }

  void defaultArgument(Field u) {
    // CHECK: :[[@LINE+2]]:{{.*}} warning:
    // CHECK: note: no automatic fix: 'm_dt' may change here
    const auto kernel = KOKKOS_LAMBDA(int i) { u(i) = m_dt; };
    tick();
    Kokkos::parallel_for(2, kernel);
  }

  void localIsReference(Field u) {
    // CHECK: :[[@LINE+2]]:{{.*}} warning:
    // CHECK: note: no automatic fix: {{.*}}in another build
    Kokkos::parallel_for(2, KOKKOS_LAMBDA(int i) { Work half = m_dt; half /= 2; u(i) = half; });
  }

  void functionIsMacro(Field u) {
    // CHECK: :[[@LINE+2]]:{{.*}} warning:
    // CHECK: note: no automatic fix: a macro of another build may write to 'm_dt'
    Kokkos::parallel_for(2, KOKKOS_LAMBDA(int i) { u(i) = clip(m_dt); });
  }
};

struct Limits {
  double least =
#ifdef OTHER
      tolerance;
#else
      1e-8;
#endif
};
double shifted(double x) { return x + Limits().least; }
void marked(Field u) {
  // CHECK: :[[@LINE+2]]:{{.*}} warning:
  // CHECK: note: no automatic fix: 'shifted' has code for another build
  Kokkos::parallel_for(2, KOKKOS_LAMBDA(int i) { u(i) = shifted(i); });
}
