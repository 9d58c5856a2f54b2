// A kernel that a macro holds gives one finding, however often it is expanded.
// RUN: %check %s -- %stand-in
#include <Kokkos_Core.hpp>

#define STEP(field) Kokkos::parallel_for(3, KOKKOS_LAMBDA(int i) { field(i) += m_dt; })
#define SCALE(factor) Kokkos::parallel_for(3, KOKKOS_LAMBDA(int i) { u(i) *= factor; })
#define DT m_dt

struct Solver {
  double m_dt, m_dx;

  void expands(Kokkos::View<double *> u, Kokkos::View<double *> v) {
    STEP(u); // NOLINT
    STEP(u);
    // CHECK: :[[@LINE-1]]:{{.*}} warning: kernel reads member 'm_dt'
    STEP(v);
    STEP(u);
  }

  // The member is the caller's choice, or the kernel is its own.
  void differs(Kokkos::View<double *> u) {
    SCALE(m_dt);
    // CHECK: :[[@LINE-1]]:{{.*}} warning: kernel reads member 'm_dt'
    SCALE(m_dx);
    // CHECK: :[[@LINE-1]]:{{.*}} warning: kernel reads member 'm_dx'
    Kokkos::parallel_for(3, KOKKOS_LAMBDA(int i) { u(i) = DT; });
    // CHECK: :[[@LINE-1]]:{{.*}} warning: kernel reads member 'm_dt'
    Kokkos::parallel_for(3, KOKKOS_LAMBDA(int i) { u(i) += DT; });
    // CHECK: :[[@LINE-1]]:{{.*}} warning: kernel reads member 'm_dt'
  }
};
