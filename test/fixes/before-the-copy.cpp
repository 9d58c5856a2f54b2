// The copy would be taken too early: before a macro's other statements, or
// before a queued kernel has written the value.
// RUN: %check-no-fix %s -- %stand-in
#include <Kokkos_Core.hpp>

using Field = Kokkos::View<double *>;

#define STEP(...) update(); Kokkos::parallel_for(__VA_ARGS__)
#define PHYSICS(...) __VA_ARGS__

struct Stepper {
  double m_dt;
  void update() { m_dt /= 2; }
  void inBody(Field u) {
    STEP(2, KOKKOS_LAMBDA(int i) { u(i) = m_dt; });
    // CHECK: :[[@LINE-1]]:{{.*}} warning: kernel reads member 'm_dt'
    // CHECK: note: no automatic fix: a macro runs other statements before this one
  }
  void inArgument(Field u) {
    PHYSICS(m_dt = 0.25; Kokkos::parallel_for(2, KOKKOS_LAMBDA(int i) { u(i) = m_dt; });)
    // CHECK: :[[@LINE-1]]:{{.*}} warning: kernel reads member 'm_dt'
    // CHECK: note: no automatic fix: a macro runs other statements before this one
  }
};

struct Clock {
  double m_time;
  void stamp(Field u) {
    Kokkos::parallel_for(1, KOKKOS_LAMBDA(int i) { u(i) = m_time; });
    // CHECK: :[[@LINE-1]]:{{.*}} warning: kernel reads member 'm_time'
    // CHECK: note: no automatic fix: 'm_time' is written by a kernel, which may still be queued
  }
};

void tick(Clock *clock) {
  Kokkos::parallel_for(1, KOKKOS_LAMBDA(int) { clock->m_time += 1; });
}
