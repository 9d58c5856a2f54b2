// This passes every test on a CPU. Three of its kernels are broken on a GPU.
#include "rod.h"

#include <cmath>
#include <utility>

static double bump(double x) { return std::exp(-100 * (x - 0.5) * (x - 0.5)); }

Rod::Rod(int cells, double diffusivity)
    : m_cells(cells), m_diffusivity(diffusivity), m_temperature("temperature", cells),
      m_next("next", cells) {}

void Rod::heatMiddle() {
  auto temperature = m_temperature;
  const double dx = 1.0 / (m_cells - 1);
  Kokkos::parallel_for("heat", m_cells, KOKKOS_LAMBDA(int i) { temperature(i) = bump(i * dx); });
}

void Rod::addHeat(const std::vector<double> &perCell) {
  auto temperature = m_temperature;
  const double *heat = perCell.data();
  Kokkos::parallel_for("add", m_cells, KOKKOS_LAMBDA(int i) { temperature(i) += heat[i]; });
}

void Rod::step(double dt) {
  const double rate = m_diffusivity * dt * (m_cells - 1) * (m_cells - 1);
  const Kokkos::RangePolicy<> interior(1, m_cells - 1);
  Kokkos::parallel_for(
      "step", interior, KOKKOS_LAMBDA(int i) {
        const double neighbours = m_temperature(i - 1) + m_temperature(i + 1);
        m_next(i) = (1 - 2 * rate) * m_temperature(i) + rate * neighbours;
      });
  std::swap(m_temperature, m_next);
}

double Rod::totalHeat() const {
  auto temperature = m_temperature;
  double total = 0;
  Kokkos::parallel_reduce(
      "total", m_cells, KOKKOS_LAMBDA(int i, double &sum) { sum += temperature(i); }, total);
  return total / (m_cells - 1);
}
