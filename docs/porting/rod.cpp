#include "rod.h"

double power = 4;

static double profile(double x) { return x * (1 - x); }

void Rod::warm() {
  Kokkos::parallel_for(m_grid->cells, KOKKOS_LAMBDA(int i) { m_heat(i) += power * profile(i * m_grid->dx); });
}

void Rod::step() { warm(); }

double Rod::total() const {
  const auto heat = m_heat;
  double sum = 0;
  Kokkos::parallel_for(m_grid->cells, [&](int i) { sum += heat(i); });
  return sum;
}
