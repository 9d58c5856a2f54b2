// RUN: %check-fix --all-notes %s -- %kokkos-pch
#include <Kokkos_Core.hpp>

class Particles {
public:
  void push(double dt) {
    Kokkos::parallel_for("push", m_x.extent(0), KOKKOS_LAMBDA(int i) {
      m_x(i) += dt * m_v(i);
    });
  }
  // CHECK: :[[@LINE-3]]:7: warning: kernel reads member 'm_x' through 'this', a host pointer that is invalid on the device [gpu-this-capture]
  // CHECK: :[[@LINE-5]]:13: note: launched on the device by 'parallel_for' here
  // CHECK: :[[@LINE-5]]:22: note: it also reads member 'm_v' through 'this'
  // FIXED:      void push(double dt) {
  // FIXED-NEXT:   const auto x = m_x;
  // FIXED-NEXT:   const auto v = m_v;
  // FIXED-NEXT:   Kokkos::parallel_for("push", m_x.extent(0), KOKKOS_LAMBDA(int i) {
  // FIXED-NEXT:     x(i) += dt * v(i);

private:
  Kokkos::View<double *> m_x, m_v;
};
