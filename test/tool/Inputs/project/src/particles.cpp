#include "field.h"

struct Particles {
  double m_mass = 1;
  int m_steps = 0, m_history[600] = {};

  void push(Kokkos::View<double *> v) const {
    Kokkos::parallel_for(8, KOKKOS_LAMBDA(int i) {
      v(i) /= m_mass;
    });
  }

  KOKKOS_FUNCTION int steps(int i) const { return m_steps > i ? m_steps - i : 0; }
  void record(Kokkos::View<double *> v) const {
    Kokkos::parallel_for(8, KOKKOS_LAMBDA(int i) { v(i) = steps(i); });
  }
};
