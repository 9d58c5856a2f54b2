// Another build may launch a kernel again, or capture for it in another way.
// RUN: %check-no-fix %s -- %stand-in
#include <Kokkos_Core.hpp>
#include <cassert>

using Field = Kokkos::View<double *>;
#ifdef SUBCYCLE
#define EACH_STEP for (int step = 0; step < 2; ++step)
#define KERNEL [this, u]
constexpr int stages = 2;
#else
#define EACH_STEP
#define KERNEL [=]
constexpr int stages = 1;
#endif

template <class Body> void launchCached(Body body) {
#ifdef CACHE
  static
#endif
  Body kept = body;
  Kokkos::parallel_for(2, kept);
}

struct Solver {
#ifdef ENCAPSULATED
private:
#endif
  enum Side { Left, Right };
public:
  Side m_side;
  double m_dt;

  void loopUnderIf(Field u) {
    // CHECK: :[[@LINE+2]]:{{.*}} warning:
    // CHECK: note: no automatic fix: 'm_dt' may change here
    const auto kernel = KOKKOS_LAMBDA(int i) { u(i) += m_dt; };
#ifdef SUBCYCLE
    for (int step = 0; step < 2; ++step)
#endif
    {
      Kokkos::parallel_for(2, kernel);
      m_dt *= 2;
    }
  }

  void loopInMacro(Field u) {
    // CHECK: :[[@LINE+2]]:{{.*}} warning:
    // CHECK: note: no automatic fix: 'm_dt' may change here
    const auto kernel = KOKKOS_LAMBDA(int i) { u(i) += m_dt; };
    EACH_STEP {
      Kokkos::parallel_for(2, kernel);
      m_dt *= 2;
    }
  }

  void discardedLaunch(Field u) {
    // CHECK: :[[@LINE+2]]:{{.*}} warning:
    // CHECK: note: no automatic fix:
    const auto kernel = KOKKOS_LAMBDA(int i) { u(i) += m_dt; };
    Kokkos::parallel_for(2, kernel);
    m_dt *= 2;
    if constexpr (stages > 1)
      Kokkos::parallel_for(2, kernel);
  }

  void keptByWrapper(Field u) {
    // CHECK: :[[@LINE+2]]:{{.*}} warning:
    // CHECK: note: no automatic fix: the kernel may be launched later
    launchCached(KOKKOS_LAMBDA(int i) { u(i) += m_dt; });
  }

  void noCaptureDefault(Field u) {
    // CHECK: :[[@LINE+2]]:{{.*}} warning:
    // CHECK: note: no automatic fix: another build has another capture list
    Kokkos::parallel_for(2, KERNEL(int i) { u(i) = m_dt; });
  }

  void firstUseInAssertion(Field u) {
    Kokkos::parallel_for(2, KOKKOS_LAMBDA(int i) {
      u(i) = 0;
      // CHECK: warning:
      // CHECK: note: no automatic fix: nvcc rejects a first capture under 'if constexpr'
      assert(m_dt > 0);
      if constexpr (sizeof(double) == 8)
        u(i) += m_dt;
    });
  }

  void privateType(Field u) {
    // CHECK: :[[@LINE+2]]:{{.*}} warning:
    // CHECK: note: no automatic fix: 'm_side' has a private, local or unnamed type
    Kokkos::parallel_for(2, KOKKOS_LAMBDA(int i) { u(i) = m_side == 0; });
  }
};
